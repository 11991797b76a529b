/* The timer that Wait_Recal starts for each frame. */
#ifndef TIMER_H
#define TIMER_H

#include "bios.h"

/* In 256s of cycles. The timer runs on after it ends, so this alone may be high again. */
#define FRAME_TIME_LEFT BYTE_AT(0xD009)
#define FRAME_HAS_ENDED (BYTE_AT(0xD00D) & 0x20)

/* Whether this many cycles, a multiple of 256, are left of the frame. */
#define FRAME_HAS_TIME(cycles) (FRAME_TIME_LEFT >= (uint8_t)((cycles) / 256) && !FRAME_HAS_ENDED)

/* Real CMOC's code is so much slower that its busy frames are late anyway. They may run over by
 * this much, in 256s of cycles, before they leave out what is drawn only if there is time. */
#ifdef __VXCC__
#define FRAME_OVERTIME 0
#else
#define FRAME_OVERTIME 56
#endif

#endif
