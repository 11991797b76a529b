/* The board and its geometry: paths, lines and blasts. */
#ifndef BOARD_H
#define BOARD_H

#include "bios.h"

#define SIDE 9
#define CELLS 81
#define SHORTEST_LINE 5

/* Walls surround the cells, so that no search needs to know of edges. */
#define ROW_STEP 10
#define FIRST_CELL 11
#define LAST_CELL 99
#define BOARD_BYTES 111
#define NO_CELL 0
#define CELL_AT(row, column) ((uint8_t)(FIRST_CELL + (uint8_t)((row)*ROW_STEP) + (column)))

/* A cell is a kind and flags. The kinds from 1 to 22 are the shapes. */
enum { EMPTY = 0, JOKER = 23, BOMB = 24, WALL = 31, KIND = 31, MARKED = 0x40, FRAMED = 0x80 };

extern uint8_t board[BOARD_BYTES];

/* The cells that have MARKED set. */
extern uint8_t marked[CELLS];
extern uint8_t marked_count;

/* Whoever uses the board sets this first. It is called every few hundred cycles, so that the
 * picture can go on. */
extern Drawer board_pause;

void board_clear(void);

/* One of the cells that hold from `least` to `most`, flags included, or NO_CELL. */
uint8_t board_random_cell(uint8_t least, uint8_t most);

uint8_t board_is_movable(uint8_t cell);
uint8_t board_has_move(void);
/* Deals the pieces that can move, and the gaps, out again. */
void board_shuffle(void);

/* Finds the shortest way to every empty cell that a piece can reach, nearest first. Each call of
 * board_search_on takes a few hundred cycles, and returns 0 when all are found. */
void board_begin_search(uint8_t from);
uint8_t board_search_on(void);
/* By cell: the one before it on that way, or NO_CELL if it has not been reached. */
extern uint8_t board_way_back[BOARD_BYTES];

void board_mark(uint8_t cell);
/* Marks every line through this cell. */
void board_mark_lines(uint8_t cell);
/* Marks the pieces in this cell and the eight around it. */
void board_mark_blast(uint8_t cell);
/* Ends all marks, and either keeps the pieces or removes them. */
void board_unmark(uint8_t keep);

#endif
