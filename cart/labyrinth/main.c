/* Labyrinth: the title, and the ways to play that it offers. */
#include "cards.h"
#include "frame.h"
#include "high_score.h"
#include "input.h"
#include "labyrinth_music.h"
#include "menu.h"
#include "pack.h"
#include "page.h"
#include "play.h"
#include "records.h"
#include "service.h"
#include "sound.h"

/* clang-format off */
#pragma vx_copyright "2026"
#pragma vx_music vx_music_13
#pragma vx_title_size -8, 80
#pragma vx_title_pos 32, -60
#pragma vx_title "LABYRINTH"
/* clang-format on */

#define FRAMES_BEFORE_ATTRACTING (15 * FRAMES_PER_SECOND)
/* The bit of `frames_idle` that changes every two and a half seconds. */
#define TURN_OF_PICTURE 0x80
#define LARGEST_TOTAL 0xFFFF

enum { ITEM_PLAY, ITEM_LEVELS, ITEM_TUTORIAL, ITEM_HELP, ITEMS };

static char best_line[sizeof "BEST 999999"];
static uint16_t frames_idle;

/* The frame has no time for all of it, so the best score takes turns with the picture or the
 * author. */
static void draw_title(void)
{
    uint8_t shows_best = best_line[sizeof "BEST"] != '0' && !(frames_idle & TURN_OF_PICTURE);

    if (pack.identity) {
        draw_light(BRIGHT);
        draw_text(68, PLAIN_TEXT, pack.title);
        if (!shows_best && *pack.author != TEXT_END)
            draw_text(36, SMALL_TEXT, pack.author);
    } else {
        page_draw(page_title, shows_best ? TITLE_BEST : 0);
    }
    if (shows_best)
        draw_text(36, PLAIN_TEXT, best_line);
    page_draw(page_menu, pack.identity ? MENU_OF_PACK : 0);

    if (stick_pushed != STICK_NONE)
        frames_idle = 0;
    /* Time ends the menu as a button would. */
    if (++frames_idle == FRAMES_BEFORE_ATTRACTING)
        buttons_pressed = BUTTON_1;
}

/* Returns whether the player walked out. */
static uint8_t play_from_card(uint8_t level)
{
    show_level_card(level);
    return play_level((const Plan *)PACK_LEVEL(&pack, level));
}

static void record_level(uint8_t level)
{
    uint8_t diamonds = maze.diamonds_taken;
    show_result(records_offer_level(level, maze_score(diamonds), maze_stars(diamonds)));
}

static void play_game(void)
{
    uint16_t total = 0;
    uint8_t level, flags = ENDING_PAID;

    if (!pack.identity && !records.best_stars[0])
        show_story(0);

    for (level = 0; level < pack.level_count; level++) {
        uint16_t score;

        if (!play_from_card(level)) {
            /* The rent stays unpaid, but a record stands. */
            flags &= ENDING_RECORD;
            break;
        }
        score = maze_score(maze.diamonds_taken);
        total += score;
        if (total < score)
            total = LARGEST_TOTAL;

        /* The player may switch off before the game ends. */
        if (records_offer_game(total))
            flags |= ENDING_RECORD;
        record_level(level);
    }
    if (level)
        show_ending(total, flags);
}

static void draw_chosen_level(void)
{
    if (menu_chosen == pack.level_count)
        page_draw(page_back, 0);
    else
        draw_level_card(menu_chosen, LEVEL_CHOOSING);
}

static void select_levels(void)
{
    uint8_t level = 0;

    for (;;) {
        music_play(tune_theme);
        frame_begin_transition();
        level = menu_run((uint8_t)(pack.level_count + 1), level, draw_chosen_level);
        if (level == pack.level_count)
            return;
        if (play_from_card(level))
            record_level(level++);
    }
}

int main(void)
{
    service_offer();
    input_open(1);
    records_open();

    for (;;) {
        uint8_t choice;

        frame_next();
        high_score_append(text_append(best_line, TEXT("BEST ")));
        music_play(tune_theme);
        frames_idle = 0;
        frame_begin_transition();
        choice = menu_run(pack.identity ? ITEM_HELP : ITEMS, ITEM_PLAY, draw_title);

        if (frames_idle == FRAMES_BEFORE_ATTRACTING) {
            if (!show_story(1))
                play_demonstration();
        } else if (choice == ITEM_PLAY) {
            play_game();
        } else if (choice == ITEM_LEVELS) {
            select_levels();
        } else if (choice == ITEM_HELP) {
            show_help();
        } else if (play_tutorial()) {
            show_result(0);
        }
    }
    return 0;
}
