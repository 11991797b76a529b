/* Draws the well. */
#ifndef VIEW_H
#define VIEW_H

#include "bios.h"

#define NO_COLUMN 0xFF

/* Page steps. */
#define COLUMN_PITCH 24
#define ROW_PITCH 16
#define COLUMN_X(column) ((int8_t)((uint8_t)((uint8_t)(column)*COLUMN_PITCH) - 84))
#define ROW_Y(row) ((int8_t)((uint8_t)((uint8_t)(row)*ROW_PITCH) - 88))

/* The columns with their digits, the fatal edge, the heights that score, and the score. `lit` may
 * be NO_COLUMN. */
void view_well(uint8_t lit, uint8_t intensity);

/* Straight after view_well. */
void view_next(void);

/* A block with its value, by its bottom left corner. */
void view_block(int8_t y, int8_t x, uint8_t value);

/* Where the falling block will land. */
void view_target(void);

/* One column's addition, in octal. */
void view_sum(uint8_t height, uint8_t value);

/* Strikes through the eight blocks that are about to become one. */
void view_strike(uint8_t column);

/* The points just won, in place of the well, after `age` frames. */
void view_award(uint8_t hundreds, uint8_t age);

#endif
