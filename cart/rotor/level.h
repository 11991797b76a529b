/* The level being played, read in place from the table that the build makes of the level files. */
#ifndef LEVEL_H
#define LEVEL_H

#include "pack.h"

#define MAX_CELLS 16
#define MAX_ROTORS 16
#define MAX_ROTOR_SIZE 6
#define LEVELS_PER_CHAPTER 6

/* Board steps: 128 to the side of the screen, y up. */
typedef struct {
    int8_t y, x;
} Point;

typedef struct {
    uint8_t size;
    Point centre;
    /* The beam scale at which the way to a number reaches only to the rotor's corner. A small
     * rotor's figure is twice its size, for half the scale and so less time: then this is odd. */
    uint8_t corner_scale;
    /* The rotors that the stick leads to, a nibble each: up and down, then left and right. */
    uint8_t neighbours[2];
    /* A bit for each rotor that its numbers swing across. Rotors 8 apart share a bit. */
    uint8_t in_the_way;
    /* Clockwise. The table holds only `size` of them. */
    uint8_t cells[MAX_ROTOR_SIZE];
} Rotor;

/* The table goes on with the cells, their marks, the rotors, the seeds, the name, the lesson and
 * the coach. */
typedef struct {
    uint8_t cell_count, rotor_count, deal_count;
    uint8_t seed_bytes;
    uint8_t seconds, par, scramble_turns;
    /* Mixed into each seed. */
    uint8_t salt;
    /* The most turns that earn three stars. */
    uint8_t three_star_turns;
    /* Where its style of numerals starts among the figures. */
    uint8_t first_numeral;
    /* The board is too busy to outline its resting rotors. */
    uint8_t has_plain_rotors;
} LevelHeader;

typedef struct {
    uint8_t index;
    LevelHeader facts;
    const Point *cells;
    /* For each cell, the middle of its mark: the small number that says what belongs there. */
    const Point *marks;
    const uint8_t *seeds;
    const char *name;
    /* It is empty if it starts with TEXT_END. */
    const char *lesson;
    const uint8_t *coach;
    const Rotor *rotors[MAX_ROTORS];
} Level;

extern Level level;

/* The boards of the tutorial, which every pack has. */
enum { TUTORIAL_ROW, TUTORIAL_ROOFS };
extern const Pack tutorial;

void level_load(const Pack *table, uint8_t index);

/* The rotor that a push of the stick selects. */
uint8_t level_neighbour(uint8_t rotor, uint8_t way);

#endif
