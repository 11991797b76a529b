#include "play.h"

#include "ending.h"
#include "frame.h"
#include "input.h"
#include "lesson.h"
#include "numeris_music.h"
#include "page.h"
#include "records.h"
#include "sound.h"
#include "view.h"
#include "well.h"

#define RESTING 0x58
/* Hundredths of a row a frame. */
#define SOFT_DROP 34
#define HARD_DROP 100
#define FRAMES_PER_BLOCK_ADDED 4
#define FRAMES_OF_STRIKE 14
#define FRAMES_OF_FLIGHT 16
#define FRAMES_TO_THE_EDGE 11
#define FRAMES_OF_GLOW 32
#define FRAMES_OF_RINGS 24
#define FRAMES_OF_RINGS_PER_HUNDRED 22
#define HUNDREDS_OF_HASTE 40
#define JACKPOT 5
#define FRAMES_PER_BLOCK_THINNED 6

/* A column's new height is heard as a step of this scale. */
static const uint8_t major_scale[] = {0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17};

enum { PAUSE_RESUME, PAUSE_QUIT, PAUSE_HELP, PAUSE_MUSIC };

/* By the player's choice, or by a carry out of the well. */
static uint8_t has_quit, has_overflowed;

void play_show_help(void)
{
    page_run(page_help_score, 0, 0);
    page_run(page_help_carry, 0, 0);
    page_run(page_help_controls, 0, 0);
}

static void pause(void)
{
    uint8_t item = PAUSE_RESUME;

    for (;;) {
        item = page_run(page_pause, music_is_off, item);

        /* The button that pauses also resumes, wherever the stick is. */
        if (BIOS_BUTTONS_HELD & BUTTON_1)
            return;
        if (item == PAUSE_HELP)
            play_show_help();
        else if (item == PAUSE_MUSIC)
            records_toggle_music();
        else
            break;
    }
    has_quit = item == PAUSE_QUIT;
}

/* Every frame of the game starts here, so a pause can come in mid-carry. Returns whether the game
 * goes on. */
static uint8_t next_frame(void)
{
    if (has_quit)
        return 0;
    frame_next();
    if (lesson_is_demo)
        has_quit = !lesson_steer();
    else if (buttons_pressed & BUTTON_1)
        pause();

    if ((stick_pushed == STICK_LEFT || stick_pushed == STICK_RIGHT) &&
        block_shift(stick_pushed == STICK_RIGHT ? 1 : -1))
        sound_effect(sound_shift);
    if (lesson_caption && !has_quit)
        page_draw(page_lesson, lesson_caption);
    return !has_quit;
}

/* The music hurries once the blocks fall twice as fast. */
static void play_music(void)
{
    music_play(well.hundreds >= HUNDREDS_OF_HASTE ? tune_faster : tune_play);
}

static void drop_block(void)
{
    uint8_t has_landed = 0;

    while (!has_landed && next_frame()) {
        uint8_t hurry = stick_leaning & (1 << STICK_DOWN) ? SOFT_DROP : 0;
        block.is_released |= buttons_pressed;
        if (block.is_released)
            hurry = HARD_DROP;
        if (hurry || !lesson_holds_block())
            has_landed = block_fall(hurry);

        view_well(NO_COLUMN, RESTING);
        if (!lesson_caption)
            view_next();
        view_block(ROW_Y(block.row), COLUMN_X(block.column), block.value);
        if (!block_is_resting())
            view_target();
    }
    block.is_released = 1;
    sound_effect(sound_land);
}

/* The value unrolls into the column a block at a time. Eight or more stay up for a moment, struck
 * through. */
static void add_to_column(uint8_t column, uint8_t value)
{
    uint8_t before = well.heights[column];
    uint8_t added, frame;

    for (added = 0; added < value && !has_quit; added++) {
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
        view_block(y, (int8_t)(COLUMN_X(column) - (int8_t)(frame + (frame >> 1))), 1);
    }
}

static void add_block(void)
{
    uint8_t column = block.column;

    add_to_column(column, block.value);
    while (!has_quit && well.heights[column] >= BASE) {
        well.heights[column] -= BASE;
        fly_carry(column);
        if (column)
            add_to_column(--column, 1);
        else
            has_overflowed = 1;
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

/* The rectangle glows, then bursts into rings for longer the more it is worth. */
static void celebrate(uint8_t hundreds)
{
    uint8_t frames = (uint8_t)(FRAMES_OF_RINGS + (uint8_t)(hundreds * FRAMES_OF_RINGS_PER_HUNDRED));
    uint8_t frame;

    well_add_score(hundreds);
    if (!lesson_caption)
        records_offer(well.hundreds);
    music_play(hundreds == JACKPOT ? tune_jackpot : tune_award);
    for (frame = 0; frame < FRAMES_OF_GLOW && next_frame(); frame++)
        view_well(NO_COLUMN, frame & 4 ? RESTING : BRIGHT);
    for (frame = 0; frame < frames && next_frame(); frame++) {
        view_award(hundreds, frame);
        if (hundreds == JACKPOT)
            ending_fireworks(frame);
    }
    thin_columns();
}

void play_begin(void)
{
    has_quit = has_overflowed = 0;
    well_begin();
}

uint8_t play_block(void)
{
    play_music();
    drop_block();
    add_block();
    if (!has_quit && !has_overflowed) {
        uint8_t hundreds = well_award();
        if (hundreds)
            celebrate(hundreds);
    }
    return !has_quit;
}

uint8_t play_wait(uint8_t frames)
{
    while (frames-- && next_frame())
        view_well(NO_COLUMN, RESTING);
    return !has_quit;
}

void play(void)
{
    play_begin();
    do {
        block_begin();
    } while (play_block() && !has_overflowed);
}
