/* Blocks falling, adding up and scoring, with their animations and the pause. */
#ifndef PLAY_H
#define PLAY_H

#include "bios.h"

/* One game, from an empty well until it overflows or the player quits. */
void play(void);

/* Its steps, for the lessons. The last two return 0 if the player has quit. */
void play_begin(void);
uint8_t play_block(void);
uint8_t play_wait(uint8_t frames);

void play_show_help(void);

#endif
