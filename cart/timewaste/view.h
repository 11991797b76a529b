/* Draws the board, the score and the cursor. */
#ifndef VIEW_H
#define VIEW_H

#include "bios.h"

/* What a marked cell can show, besides a kind of piece. */
enum { SMALL_SPARK = 25, MIDDLE_SPARK, LARGE_SPARK, OWN_SHAPE = 0xFF };

void view_marked_as(uint8_t shape);

/* Works out the score's digits, which the frame may have no time for when it draws. */
void view_update_score(void);

void view_board(void);

/* A square, or a diamond while a piece is held. */
void view_cursor(uint8_t row, uint8_t column, uint8_t is_holding);

/* The front of a blast, which grows with its age in frames. */
void view_blast(uint8_t row, uint8_t column, uint8_t age);

#endif
