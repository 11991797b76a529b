/* Numeris OCT, designed by Yprit: the title, the result and the high score. */
#include "ending.h"
#include "font_art.h"
#include "frame.h"
#include "high_score.h"
#include "input.h"
#include "lesson.h"
#include "letters.h"
#include "menu.h"
#include "numeris_music.h"
#include "page.h"
#include "play.h"
#include "records.h"
#include "service.h"
#include "sound.h"
#include "well.h"

/* clang-format off */
#pragma vx_copyright "2026"
#pragma vx_music vx_music_13
#pragma vx_title_size -8, 80
#pragma vx_title_pos 32, -72
#pragma vx_title "NUMERIS OCT"
/* clang-format on */

#define FRAMES_BEFORE_DEMO (12 * FRAMES_PER_SECOND)
#define FRAMES_OF_RESULT (20 * FRAMES_PER_SECOND)
/* The bit of the title's frame by which the credit and the best score take turns. */
#define TURN_OF_BEST 128
#define RANKS 5
#define BURST_Y (-24)
#define BURST_X 70

enum { ITEM_PLAY, ITEM_TUTORIAL, ITEM_HELP, LEFT_ALONE };

/* The hundreds that earn each rank after the first. The last three also speed the game up. */
static const uint8_t rank_hundreds[RANKS - 1] = {3, 10, 40, 80};

/* A score can be too large for a page's number, so it is kept as text. */
static char line[sizeof "BEST 999900"];
static uint8_t line_length;

static void write_score(uint16_t hundreds)
{
    char *end = text_append_number(line, hundreds);
    if (hundreds)
        end = text_append(end, TEXT("00"));
    line_length = (uint8_t)(end - line);
}

static void draw_line(int8_t y, uint8_t size)
{
    uint8_t width = (uint8_t)((uint8_t)(line_length * size) - (size >> 2));
    draw_light(BRIGHT);
    draw_letters(y, (int8_t)(0 - (width >> 1)), size, line);
}

/* A frame has no time for both the credit and the best score, so they take turns. */
static uint8_t run_title(void)
{
    uint16_t idle_frames = 0;

    write_score(records.best_hundreds);
    high_score_offer_text(line);
    line_length = (uint8_t)(high_score_append(text_append(line, TEXT("BEST "))) - line);

    menu_chosen = ITEM_PLAY;
    menu_count = 0;
    input_await_release();
    frame_begin_transition();
    for (frame_next(); !buttons_pressed; frame_next()) {
        uint8_t shows_best = records.best_hundreds && (idle_frames & TURN_OF_BEST);

        menu_follow_stick();
        page_draw(page_title, shows_best);
        if (shows_best)
            draw_line(-104, SMALL_LETTERS);

        if (stick_leaning)
            idle_frames = 0;
        if (++idle_frames == FRAMES_BEFORE_DEMO)
            return LEFT_ALONE;
    }
    sound_effect(sound_menu_choose);
    input_await_release();
    return menu_chosen;
}

/* Left and right of the rank in turn, where there are no words. */
static void draw_firework(uint8_t frame)
{
    draw_from(BURST_Y, frame & 32 ? BURST_X : -BURST_X, frame & 31);
    Draw_VLp(art_burst);
}

static void show_result(uint16_t best_before)
{
    uint8_t rank, flags = RESULT_BIT;
    uint16_t frame;

    frame_next();
    for (rank = 0; rank < RANKS - 1 && well.hundreds >= rank_hundreds[rank]; rank++)
        flags <<= 1;
    write_score(well.hundreds);
    if (well.hundreds > best_before) {
        flags |= RESULT_RECORD;
        high_score_offer_text(line);
    } else if (rank < RANKS - 1) {
        flags |= RESULT_NEXT;
        page_set(NUMBER_NEXT, (uint16_t)rank_hundreds[rank] * 100);
    }

    music_play(flags & RESULT_RECORD ? tune_jackpot : tune_overflow);
    frame_begin_transition();
    for (frame = 0; frame < FRAMES_OF_RESULT && !ending_is_dismissed(frame); frame++) {
        frame_next();
        page_draw(page_result, flags);
        draw_line(22, HUGE_LETTERS);
        if (flags & RESULT_RECORD)
            draw_firework((uint8_t)frame);
    }
}

int main(void)
{
    service_offer();
    input_open(0);
    records_open();
    for (;;) {
        uint8_t item;

        music_play(tune_title);
        item = run_title();
        frame_begin_transition();
        if (item == ITEM_PLAY) {
            uint16_t best_before = records.best_hundreds;
            play();
            show_result(best_before);
        } else if (item == ITEM_HELP) {
            play_show_help();
        } else {
            lesson_run_all(item == LEFT_ALONE);
        }
    }
    return 0;
}
