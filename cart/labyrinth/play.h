/* One level, and the screen that rates it. */
#ifndef PLAY_H
#define PLAY_H

#include "bios.h"

/* Returns whether the player walked out, rather than quit. `maze` then holds the result. */
uint8_t play(uint8_t level);

void show_result(void);

#endif
