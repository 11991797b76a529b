/* Playing one level. */
#ifndef PLAY_H
#define PLAY_H

#include "maze.h"

/* Each returns whether the player walked out, rather than quit. `maze` then holds the result. */
uint8_t play_level(const Plan *plan);
uint8_t play_tutorial(void);

/* The tutorial plays itself, until it ends or a button is pressed. */
void play_demonstration(void);

#endif
