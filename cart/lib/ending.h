/* The end of a level or a game. */
#ifndef ENDING_H
#define ENDING_H

#include "bios.h"

/* Whether a button has dismissed a result that has been up for this many frames. A press in the
 * first half second was meant for the game, and does not. */
uint8_t ending_is_dismissed(uint16_t frame);

/* Two bursts, which cost 3,700 cycles at most. */
void ending_fireworks(uint8_t frame);

#endif
