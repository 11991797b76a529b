/* The 50 Hz heartbeat that every screen's loop starts with. */
#ifndef FRAME_H
#define FRAME_H

#include "bios.h"

#define FRAMES_PER_SECOND 50

/* Frames since power-on. Read when the player acts, it is the games' only source of chance. */
extern uint16_t frame_count;

/* Gives the rest of this frame to the save chip, waits for the next, then reads the controls and
 * plays sound. */
void frame_next(void);

/* A level from 0 to 15 and back, over 32 frames. */
uint8_t frame_pulse(uint8_t phase);

#endif
