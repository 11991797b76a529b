/* Scrambles. Each of a level's seeds is proved to end exactly par turns from sorted. */
#ifndef DEAL_H
#define DEAL_H

#include "bios.h"

/* Picks one of the level's deals by `chance`, but never the same twice running. */
void deal_begin(uint16_t chance);

/* The scramble's next turn, or NO_TURN when it is over. */
uint8_t deal_next_turn(void);

#endif
