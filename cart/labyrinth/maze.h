/* The rules: walking, sliding, undoing, diamonds, stars and score. */
#ifndef MAZE_H
#define MAZE_H

#include "bios.h"

/* Cells go row by row. Those before the first row, between two rows and after the last are OUTSIDE,
 * so that a step needs no test for the edge. */
#define SIDE 4
#define ROW (SIDE + 1)
#define FIRST_CELL ROW
#define PLAN_CELLS (SIDE * ROW - 1)
#define CELLS (FIRST_CELL + PLAN_CELLS + ROW)

/* A room has a bit for each way of the stick that has a path. */
enum { OUTSIDE = 0, PATHS = 0x0F, DIAMOND = 0x10, WITHIN_REACH = 0x20, SOLID = 0x40, HOLE = 0x80 };

/* A level, as xtask/tables writes it. Its name and its lesson follow it. */
typedef struct {
    uint8_t player, hole;
    uint8_t exit_cell, exit_way;
    uint8_t diamonds, par;
    uint8_t tiles[PLAN_CELLS];
    /* The rest is for the picture. */
    uint8_t detail;
    int8_t top, left;
    int8_t wall[18];
    /* Where the name starts in the stroke font, or 0 if that lacks one of its characters. */
    int8_t name_x;
} Plan;

typedef struct {
    const Plan *plan;
    uint8_t player, hole;
    uint8_t diamonds_taken;
    uint16_t slides;
    uint8_t tiles[CELLS];
} Maze;

extern Maze maze;

/* By the way of the stick: what a step adds to a cell. */
extern const int8_t maze_steps[];

enum { BLOCKED, WALKED, TOOK_DIAMOND, WALKED_OUT };

void maze_begin(const Plan *plan);

/* Returns one of the above. */
uint8_t maze_walk(uint8_t way);

/* Moves a tile this way, into the hole. Returns whether there is such a tile. */
uint8_t maze_slide(uint8_t way);

/* Goes a step back towards just before the last slide: first each diamond since then is put back,
 * and then the tile. Returns one of these, or else the way that the tile has gone back. */
enum { DIAMOND_PUT_BACK = 4, NOTHING_TO_UNDO };
uint8_t maze_undo(void);

/* Finds the rooms that are WITHIN_REACH of the player. A call tries one room, since a frame has
 * time for no more. It starts again after each slide. */
void maze_explore(void);

/* For walking out now with so many diamonds. */
uint8_t maze_stars(uint8_t diamonds);
uint16_t maze_score(uint8_t diamonds);

#endif
