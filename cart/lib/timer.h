/* The timer that Wait_Recal starts for each frame. */
#ifndef TIMER_H
#define TIMER_H

#include "bios.h"

/* Whether this many cycles, a multiple of 256, are left of the frame. The timer runs on after it
 * ends, so its count alone may be high again: the flag that it has ended is tested too. */
#define FRAME_HAS_TIME(cycles)                                                                     \
    (BYTE_AT(0xD009) >= (uint8_t)((cycles) / 256) && !(BYTE_AT(0xD00D) & 0x20))

#endif
