#include "play.h"

#include "draw.h"
#include "frame.h"
#include "input.h"
#include "menu.h"
#include "numeris_music.h"
#include "sound.h"
#include "view.h"
#include "well.h"

#define RESTING 0x50
/* Hundredths of a row a frame. */
#define SOFT_DROP 34
#define HARD_DROP 100
#define FRAMES_PER_BLOCK_ADDED 4
#define FRAMES_OF_STRIKE 14
#define FRAMES_OF_FLIGHT 16
#define FRAMES_TO_THE_EDGE 11
#define FRAMES_OF_AWARD 60
#define FRAMES_PER_BLOCK_THINNED 6

/* A column's new height is heard as a step of this scale. */
static const uint8_t major_scale[] = {0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17};

static uint8_t is_over;

static void draw_pause(void)
{
    menu_begin_pause();
    menu_item(TEXT("QUIT"));
}

/* Every frame of the game starts here, so a pause can come in mid-carry. Returns whether the game
 * goes on. */
static uint8_t next_frame(void)
{
    if (is_over)
        return 0;
    frame_next();
    if (buttons_pressed & BUTTON_1) {
        music_stop();
        is_over = menu_run(2, 0, draw_pause);
        frame_next();
    }
    return !is_over;
}

static void drop_block(void)
{
    uint8_t is_dropped = 0;
    uint8_t has_landed = 0;

    block_begin();
    while (!has_landed && next_frame()) {
        uint8_t hurry = stick_leaning & (1 << STICK_DOWN) ? SOFT_DROP : 0;
        is_dropped |= buttons_pressed;
        if (is_dropped)
            hurry = HARD_DROP;
        else if ((stick_pushed == STICK_LEFT || stick_pushed == STICK_RIGHT) &&
                 block_shift(stick_pushed == STICK_RIGHT))
            sound_effect(sound_shift);
        has_landed = block_fall(hurry);

        view_well(NO_COLUMN, RESTING);
        Intensity_a(BRIGHT);
        view_block(ROW_Y(block.row), COLUMN_X(block.column), block.value);
        view_next();
        if (!block_is_resting())
            view_target();
    }
    sound_effect(sound_land);
}

/* The value unrolls into the column a block at a time. Eight or more stay up for a moment, struck
 * through. */
static void add_to_column(uint8_t column, uint8_t value)
{
    uint8_t before = well.heights[column];
    uint8_t added, frame;

    for (added = 0; added < value && !is_over; added++) {
        sound_effect_at(sound_height, major_scale[well.heights[column]++]);
        for (frame = 0; frame < FRAMES_PER_BLOCK_ADDED && next_frame(); frame++) {
            view_well(column, RESTING);
            view_sum(before, value);
        }
    }
    for (frame = 0; frame < FRAMES_OF_STRIKE && well.heights[column] >= BASE && next_frame();
         frame++) {
        view_well(column, RESTING);
        view_sum(before, value);
        view_strike(column);
    }
}

/* The eight blocks have become a 1, which hops to the top of the column on the left, or out of the
 * well. */
static void fly_carry(uint8_t column)
{
    uint8_t from_row = (uint8_t)(well.heights[column] + BASE / 2);
    uint8_t to_row = column ? well.heights[(uint8_t)(column - 1)] : from_row;
    uint8_t frames = column ? FRAMES_OF_FLIGHT : FRAMES_TO_THE_EDGE;
    int8_t y = ROW_Y(from_row);
    uint8_t frame;

    sound_effect(sound_carry);
    for (frame = 1; frame <= frames && next_frame(); frame++) {
        /* A row is 16 steps and the flight 16 frames. The second term rises and falls back, and
         * adds up to 0. */
        y += (int8_t)((int8_t)(to_row - from_row) +
                      (int8_t)(FRAMES_OF_FLIGHT + 1 - (uint8_t)(frame << 1)) / 2);
        view_well(NO_COLUMN, RESTING);
        Intensity_a(BRIGHT);
        view_block(y, (int8_t)(COLUMN_X(column) - (int8_t)(frame + (frame >> 1))), 1);
    }
}

static void add_block(void)
{
    uint8_t column = block.column;

    add_to_column(column, block.value);
    while (!is_over && well.heights[column] >= BASE) {
        well.heights[column] -= BASE;
        fly_carry(column);
        if (column)
            add_to_column(--column, 1);
        else
            is_over = 1;
    }
}

static void thin_columns(void)
{
    uint8_t targets[COLUMNS];
    uint8_t column, frame, is_thinning;

    for (column = 0; column < COLUMNS; column++)
        targets[column] = well_thinned_height();
    do {
        is_thinning = 0;
        for (column = 0; column < COLUMNS; column++) {
            if (well.heights[column] > targets[column]) {
                well.heights[column]--;
                is_thinning = 1;
                sound_effect(sound_thin);
            }
        }
        for (frame = 0; frame < FRAMES_PER_BLOCK_THINNED && next_frame(); frame++)
            view_well(NO_COLUMN, RESTING);
    } while (is_thinning);
}

static void celebrate(uint8_t hundreds)
{
    uint8_t frame;

    well_add_score(hundreds);
    music_play(tune_award);
    for (frame = 0; frame < FRAMES_OF_AWARD && next_frame(); frame++) {
        view_well(NO_COLUMN, (uint8_t)(BRIGHT - (uint8_t)(frame_pulse(0) << 2)));
        view_award((int8_t)(ROW_Y(8) + (int8_t)(frame >> 1)), hundreds);
    }
    thin_columns();
}

void play(void)
{
    is_over = 0;
    well_begin();
    while (!is_over) {
        drop_block();
        add_block();
        if (!is_over && well_award())
            celebrate(well_award());
    }
}
