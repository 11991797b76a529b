#include "view.h"

#include "draw.h"
#include "font_art.h"
#include "numeris_art.h"
#include "well.h"

/* The art's step makes a page step of each unit at this scale. */
#define BLOCK_SCALE 23
#define TALLEST 11
#define RUNG_BYTES 6
#define HEADER_Y 104
#define DIGITS_Y (-108)
#define SCORE_X (-90)
#define SUM_X 34
#define NEXT_X 68

/* By height: the scale at which art_side is as long as the column. */
static const uint8_t side_scales[TALLEST + 1] = {0,   17,  38,  59,  79,  100,
                                                 120, 141, 161, 182, 202, 223};

static Readout score;

static void draw_column(uint8_t column)
{
    uint8_t height = well.heights[column];
    if (!height) {
        draw_from(ROW_Y(0), COLUMN_X(column), BLOCK_SCALE);
        Draw_VLp(art_ladder + TALLEST * RUNG_BYTES);
        return;
    }
    draw_from(ROW_Y(0), COLUMN_X(column), side_scales[height]);
    Draw_VLp(art_side);
    BEAM_SCALE = BLOCK_SCALE;
    Draw_VLp(art_ladder + (uint8_t)((uint8_t)(TALLEST - height) * RUNG_BYTES));
    BEAM_SCALE = side_scales[height];
    Draw_VLp(art_side);
}

/* A column that is about to carry shows its last octal digit. */
static void draw_digits(void)
{
    uint8_t column;
    /* In pairs: a longer run of small vectors would creep out from under the columns on some
     * consoles. */
    for (column = 0; column < COLUMNS; column += 2) {
        const uint8_t *pair = &well.heights[column];
        draw_from(DIGITS_Y, (int8_t)(COLUMN_X(column) + 7), DIGIT_SCALE);
        Draw_VLp(art_digit[pair[0] & (BASE - 1)]);
        Draw_VLp(art_digit_gap);
        Draw_VLp(art_digit[pair[1] & (BASE - 1)]);
    }
}

static void draw_score(void)
{
    readout_set(&score, well.hundreds);
    draw_from(HEADER_Y, SCORE_X, DIGIT_SCALE);
    readout_draw(&score);
    if (well.hundreds) {
        draw_from(HEADER_Y, (int8_t)(SCORE_X + (int8_t)readout_width(&score)), DIGIT_SCALE);
        Draw_VLp(art_digit[0]);
        Draw_VLp(art_digit[0]);
    }
}

void view_well(uint8_t lit, uint8_t intensity)
{
    uint8_t column;

    Intensity_a(intensity);
    for (column = 0; column < COLUMNS; column++) {
        if (column == lit)
            Intensity_a(BRIGHT);
        draw_column(column);
        if (column == lit)
            Intensity_a(intensity);
    }
    Intensity_a(NORMAL);
    draw_digits();
    draw_score();
}

void view_next(void)
{
    Intensity_a(DIM);
    view_block(ROW_Y(9), NEXT_X, well.next_value);
}

void view_block(int8_t y, int8_t x, uint8_t value)
{
    draw_from(y, x, BLOCK_SCALE);
    Draw_VLp(art_block);
    BEAM_SCALE = DIGIT_SCALE;
    Draw_VLp(art_digit[value]);
}

void view_target(void)
{
    Intensity_a(DIM);
    draw_from(ROW_Y(well.heights[block.column]), COLUMN_X(block.column), BLOCK_SCALE);
    Draw_VLp(art_target);
}

void view_sum(uint8_t height, uint8_t value)
{
    uint8_t total = (uint8_t)(height + value);

    Intensity_a(BRIGHT);
    draw_from(HEADER_Y, SUM_X, DIGIT_SCALE);
    Draw_VLp(art_digit[height]);
    Draw_VLp(art_plus);
    Draw_VLp(art_digit[value]);
    draw_from(HEADER_Y, SUM_X + 3 * DIGIT_PITCH, DIGIT_SCALE);
    Draw_VLp(art_equals);
    if (total >= BASE)
        Draw_VLp(art_digit[1]);
    Draw_VLp(art_digit[total & (BASE - 1)]);
}

void view_strike(uint8_t column)
{
    draw_from(ROW_Y(well.heights[column] - BASE), COLUMN_X(column), side_scales[BASE]);
    Draw_VLp(art_strike);
}

void view_award(int8_t y, uint8_t hundreds)
{
    Intensity_a(BRIGHT);
    draw_from(y, -42, DIGIT_SCALE + 11);
    Draw_VLp(art_plus);
    Draw_VLp(art_digit[hundreds]);
    Draw_VLp(art_digit[0]);
    Draw_VLp(art_digit[0]);
}
