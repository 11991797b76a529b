#include "well.h"

#include "random.h"

#define FIRST_COLUMN 4
#define FIRST_ROW 9
#define WHOLE_ROW 100
/* Six digits are all that the BIOS's high score has. */
#define MOST_HUNDREDS 9999

Well well;
Block block;

static uint8_t fallen;

static uint8_t one_to_four(void)
{
    return (uint8_t)(random_below(LARGEST_VALUE) + 1);
}

void well_begin(void)
{
    uint8_t column;
    for (column = 0; column < COLUMNS; column++)
        well.heights[column] = 0;
    well.hundreds = 0;
    random_stir();
    well.next_value = one_to_four();
}

void block_begin(void)
{
    block.value = well.next_value;
    block.column = FIRST_COLUMN;
    block.row = FIRST_ROW;
    fallen = 0;
    random_stir();
    well.next_value = one_to_four();
}

uint8_t block_shift(uint8_t rightwards)
{
    uint8_t column = (uint8_t)(rightwards ? block.column + 1 : block.column - 1);
    if (column >= COLUMNS || well.heights[column] > block.row)
        return 0;
    block.column = column;
    return 1;
}

/* In hundredths of a row a frame: a row takes 2/3, 1/2, 1/3 and 1/6 of a second. */
static uint8_t gravity(void)
{
    if (well.hundreds >= 80)
        return 12;
    if (well.hundreds >= 40)
        return 6;
    return well.hundreds >= 10 ? 4 : 3;
}

uint8_t block_is_resting(void)
{
    /* CMOC 0.1.98 loses the index if a byte is compared with the element directly. */
    uint8_t height = well.heights[block.column];
    return block.row == height;
}

uint8_t block_fall(uint8_t hurry)
{
    uint8_t speed = gravity();
    fallen += hurry > speed ? hurry : speed;
    if (fallen < WHOLE_ROW)
        return 0;
    fallen -= WHOLE_ROW;
    if (block_is_resting())
        return 1;
    block.row--;
    return 0;
}

uint8_t well_award(void)
{
    uint8_t column;
    for (column = 1; column < COLUMNS; column++) {
        if (well.heights[column] != well.heights[0])
            return 0;
    }
    switch (well.heights[0]) {
    case 5:
        return 1;
    case 6:
        return 2;
    case 7:
        return 5;
    }
    return 0;
}

void well_add_score(uint8_t hundreds)
{
    well.hundreds += hundreds;
    if (well.hundreds > MOST_HUNDREDS)
        well.hundreds = MOST_HUNDREDS;
}

uint8_t well_thinned_height(void)
{
    return one_to_four();
}
