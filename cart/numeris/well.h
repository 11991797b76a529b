/* The rules: six columns that are the digits of an octal number, and the block that falls into
 * them. */
#ifndef WELL_H
#define WELL_H

#include "bios.h"

#define COLUMNS 6
#define BASE 8
#define LARGEST_VALUE 4
#define LOWEST_SCORING 5

typedef struct {
    /* Leftmost first. Over 7 only until the carry. */
    uint8_t heights[COLUMNS];
    /* The score, which is always a multiple of 100. */
    uint16_t hundreds;
    uint8_t next_value;
} Well;

typedef struct {
    uint8_t value, column, row;
} Block;

extern Well well;
extern Block block;

void well_begin(void);

/* The next block appears. */
void block_begin(void);
/* A column that stands higher than the block is in its way. Returns whether it moved. */
uint8_t block_shift(uint8_t rightwards);
/* Whether it is right on top of its column. It lands when it would fall further. */
uint8_t block_is_resting(void);
/* Runs gravity for a frame, or at least `hurry` hundredths of a row. Returns whether the block has
 * landed. */
uint8_t block_fall(uint8_t hurry);

/* The hundreds that the columns have earned by standing level, or 0. */
uint8_t well_award(void);
void well_add_score(uint8_t hundreds);
/* The height that a column drops to after scoring. */
uint8_t well_thinned_height(void);

#endif
