/* Draws the maze. A move takes effect at once, and what moved glides after it. */
#ifndef VIEW_H
#define VIEW_H

#include "bios.h"

/* Call when the maze is a new one. */
void view_begin(void);

/* The tile in `cell` has just come there by moving this way, or none has if that is NO_CELL. So has
 * the player, if `with_player`. */
void view_glide(uint8_t way, uint8_t cell, uint8_t with_player);
/* The player has walked out, and glides on through the gap. */
void view_leave(void);

void view_maze(void);
/* Diamonds taken of those there are, and tile moves. Call it after view_maze. */
void view_counts(void);

/* Three stars in a row, of which these many are lit. */
void view_stars(int8_t y, uint8_t lit);

#endif
