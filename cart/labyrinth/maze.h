/* The rules: walking, sliding, diamonds, stars and score. */
#ifndef MAZE_H
#define MAZE_H

#include "bios.h"
#include "maze_table.h"

/* Cells go row by row, SIDE to a row, whatever the level's size. */
#define SIDE 4
#define NO_CELL 0xFF

/* A tile has a bit for each way of the stick that has a path. A solid one is 0. */
enum { PATHS = 0x0F, DIAMOND = 0x10, HOLE = 0x80 };

/* The table's first level is the tutorial. */
#define TUTORIAL 0

/* As in the table that the build makes of the level files. */
typedef struct {
    uint8_t columns, rows;
    uint8_t player, hole;
    uint8_t exit_cell, exit_way;
    uint8_t diamonds;
    uint8_t tiles[SIDE * SIDE];
    char name[11];
} Plan;

typedef struct {
    Plan plan;
    uint8_t diamonds_taken;
    uint16_t tile_moves;
} Maze;

extern Maze maze;

enum { BLOCKED, WALKED, TOOK_DIAMOND, WALKED_OUT };

const Plan *maze_plan(uint8_t level);
void maze_begin(uint8_t level);

/* Returns one of the above. */
uint8_t maze_walk(uint8_t way);

/* Moves a tile this way, into the hole. Returns its new cell, or NO_CELL if there is no such tile.
 */
uint8_t maze_slide(uint8_t way);

uint8_t maze_stars(void);
uint16_t maze_score(void);

#endif
