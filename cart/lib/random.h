/* Chance, from the timing of the player's input and never from power-on RAM. */
#ifndef RANDOM_H
#define RANDOM_H

#include "bios.h"

/* Call when the player has just acted. */
void random_stir(void);

/* From 0 to one less than `limit`. */
uint8_t random_below(uint8_t limit);

#endif
