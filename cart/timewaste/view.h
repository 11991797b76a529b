/* Draws the board, its panel and the cursor. */
#ifndef VIEW_H
#define VIEW_H

#include "bios.h"

/* A marked cell shows as any one shape, or as what it holds. */
#define OWN_SHAPE 0xFF
void view_marked_as(uint8_t shape);

/* Call when the score or the number of pieces has changed. It works out the panel's digits, and how
 * much a frame has time for. */
void view_plan(void);

void view_board(void);

/* Four corners, or a diamond while a piece is held. */
void view_cursor(uint8_t row, uint8_t column, uint8_t is_holding);

/* The way from this cell back to the piece that is being moved, if there is one. */
void view_path(uint8_t row, uint8_t column);

/* The rays of a blast, which grow with its age in frames. */
void view_blast(uint8_t row, uint8_t column, uint8_t age);

#endif
