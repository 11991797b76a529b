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
    /* It has been dropped or has landed, and can no longer be steered. */
    uint8_t is_released;
} Block;

extern Well well;
extern Block block;

/* The hundreds that each height scores, from LOWEST_SCORING up. */
extern const uint8_t well_awards[];

void well_begin(void);

/* The next block appears. */
void block_begin(void);
/* `step` is -1 for left or 1 for right. A column that stands higher than the block is in its way.
 * Returns whether it moved. Once the block is released, this moves the place where the next will
 * appear. */
uint8_t block_shift(int8_t step);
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
