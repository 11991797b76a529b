#include "view.h"

#include "board.h"
#include "cells.h"
#include "draw.h"
#include "game.h"
#include "timewaste_art.h"

#define CURSOR_SCALE 22

/* Of the cells' centres, in page steps. */
static const int8_t places[SIDE] = {-80, -60, -40, -20, 0, 20, 40, 60, 80};

void view_marked_as(uint8_t shape)
{
    cells_marked_mask = shape == OWN_SHAPE ? 2 * KIND : 0;
    cells_marked_as = shape == OWN_SHAPE ? 0 : (uint8_t)(shape << 1);
}

void view_update_score(void)
{
    Readout score;
    uint8_t place = SCORE_DIGITS;

    score.length = 0;
    score.value = 0;
    readout_set(&score, game.score);
    while (place--)
        cells_score[place] =
            (uint8_t)(score.length ? SHAPE_OF_ZERO + score.digits[--score.length] : SHAPE_OF_ZERO);
}

void view_board(void)
{
    Intensity_a(NORMAL);
    cells_draw();
}

void view_cursor(uint8_t row, uint8_t column, uint8_t is_holding)
{
    int8_t y = (int8_t)(0 - places[row]), x = places[column];

    Intensity_a(BRIGHT);
    if (is_holding) {
        draw_from(y, (int8_t)(x - 12), CURSOR_SCALE);
        Draw_VLp(art_holding);
    } else {
        draw_from((int8_t)(y - 9), (int8_t)(x - 9), CURSOR_SCALE);
        Draw_VLp(art_cursor);
    }
}

void view_blast(uint8_t row, uint8_t column, uint8_t age)
{
    /* The diamond's left corner is half a page step out for each cycle of its sides' ramps. */
    uint8_t cycles = (uint8_t)((age << 1) + 12);

    Intensity_a((uint8_t)(BRIGHT - (uint8_t)(age << 1)));
    draw_from((int8_t)(0 - places[row]), (int8_t)(places[column] - (int8_t)(cycles >> 1)),
              (uint8_t)(cycles - 3));
    Draw_VLp(art_holding);
}
