/* The fast drawing of the board. The bodies are in cells.asm. */
#ifndef CELLS_H
#define CELLS_H

#include "bios.h"

/* A marked cell shows the shape ((2 * its kind) & mask | as) / 2. */
extern uint8_t cells_marked_mask, cells_marked_as;

/* The shapes of the score's digits. */
#define SCORE_DIGITS 4
#define SHAPE_OF_ZERO 28
extern uint8_t cells_score[SCORE_DIGITS];

/* Takes up to 25,100 cycles, for a full board. */
void cells_draw(void);

#endif
