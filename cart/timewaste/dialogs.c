#include "dialogs.h"

#include "ending.h"
#include "frame.h"
#include "game.h"
#include "input.h"
#include "menu.h"
#include "pack.h"
#include "page.h"
#include "records.h"
#include "save.h"
#include "sound.h"

#define FRAMES_BEFORE_DEMO (12 * FRAMES_PER_SECOND)
#define FRAMES_OF_RESULT (20 * FRAMES_PER_SECOND)
#define NAME_Y 40
#define NAME_X (-69)
#define RANKS 5

enum { OPTION_SHUFFLE, OPTION_HURRY, OPTION_DONE };

/* The score that earns each rank after the first. */
static const uint16_t rank_scores[RANKS - 1] = {50, 150, 400, 1000};

uint8_t dialog_chosen_options;

static const char *level_name;

/* As page_run, with this game's buttons, the title's patience, and the level card's name. */
static uint8_t run(const uint8_t *page, uint8_t flags, uint8_t chosen)
{
    uint16_t idle_frames = 0;
    uint8_t pressed;

    menu_chosen = chosen;
    menu_count = 0;
    input_await_release();
    frame_begin_transition();
    for (frame_next(); !buttons_pressed; frame_next()) {
        if (stick_leaning)
            idle_frames = 0;
        if (page == page_title) {
            if (++idle_frames == FRAMES_BEFORE_DEMO)
                return LEFT_ALONE;

            /* The credit waits for a save, which needs its time. */
            flags = records_has_game();
            if (save_is_busy())
                flags |= TITLE_SAVING;
        }

        if (page == page_level) {
            if (stick_pushed == STICK_LEFT || stick_pushed == STICK_RIGHT)
                return SIDEWAYS;
            draw_light(BRIGHT);
            draw_text_from(NAME_Y, NAME_X, LARGE_TEXT, level_name);
        }

        menu_follow_stick();
        page_draw(page, flags);
    }

    pressed = buttons_pressed;
    input_await_release();
    if (pressed & BUTTON_2)
        return BOSS_CAME;
    sound_effect(sound_menu_choose);
    return pressed & BUTTON_4 || page == page_title ? menu_chosen : CANCELLED;
}

uint8_t dialog_title(void)
{
    frame_next();
    page_set(NUMBER_LEVEL, (uint8_t)(records_active_level() + 1));
    return run(page_title, 0, TITLE_PLAY);
}

uint8_t dialog_pause(uint8_t chosen)
{
    return run(page_pause, music_is_off, chosen);
}

uint8_t dialog_shop(void)
{
    uint8_t ware, flags = 0;

    frame_next();

    /* A ware's number on the page, and its flag, are at the ware's own place. */
    for (ware = WARES; ware--;) {
        uint16_t price = game_price(ware);
        page_set(ware, price);
        flags = (uint8_t)((uint8_t)(flags << 1) | (price != 0));
    }
    page_set(NUMBER_SCORE, game.score);

    ware = WARE_BOMB;
    while ((ware = run(page_shop, flags, ware)) < WARES && game_price(ware) > game.score)
        flags |= SHOP_TOO_DEAR;
    return ware;
}

uint8_t dialog_level(uint8_t index)
{
    for (;;) {
        const Level *level = level_at(index);
        uint8_t outcome;

        level_name = level->name;
        page_set(NUMBER_LEVEL, (uint8_t)(index + 1));
        page_set(NUMBER_FIRST, level->kinds);
        page_set(NUMBER_THIRD, level->framed_percent);
        page_set(NUMBER_SCORE, records_high_score(index));

        outcome = run(page_level, 0, index);
        if (outcome != SIDEWAYS)
            return outcome;
        sound_effect(sound_menu_move);
        if (stick_pushed == STICK_LEFT)
            index = (uint8_t)((index ? index : pack.level_count) - 1);
        else if (++index == pack.level_count)
            index = 0;
    }
}

uint8_t dialog_end_game(void)
{
    return run(page_end_game, 0, KEEP_GAME);
}

uint8_t dialog_statistics(void)
{
    page_set(NUMBER_FIRST, game.moves);
    page_set(NUMBER_SECOND, game.pieces_cleared);
    page_set(NUMBER_THIRD, game.best_haul);
    return run(page_statistics, 0, CANCELLED);
}

void dialog_options(void)
{
    uint8_t item = OPTION_SHUFFLE;

    for (;;) {
        uint8_t flags = dialog_chosen_options;
        if (flags)
            flags |= OPTIONS_UNRANKED;

        item = run(page_options, flags, item);
        if (item >= OPTION_DONE)
            return;
        dialog_chosen_options ^= item == OPTION_HURRY ? WITH_HURRY : WITH_SHUFFLE;
    }
}

uint8_t dialog_help(void)
{
    uint8_t outcome = run(page_help_lines, 0, 0);
    if (outcome < CANCELLED)
        outcome = run(page_help_pieces, 0, 0);
    if (outcome < CANCELLED)
        outcome = run(page_help_buttons, save_has_chip(), 0);
    return outcome;
}

/* The screen is dark for as long as it is unsafe to switch off. */
void dialog_boss(void)
{
    music_stop();
    input_await_release();
    while (!buttons_pressed) {
        frame_next();
        if (!save_is_busy())
            page_draw(page_boss, records_has_game() && records_can_keep_game());
    }
    input_await_release();
}

void dialog_result(uint8_t is_record)
{
    uint8_t rank, flags = RESULT_IDLER;
    uint16_t frame;

    for (rank = 0; rank < RANKS - 1 && game.score >= rank_scores[rank]; rank++)
        flags <<= 1;
    page_set(NUMBER_SCORE, game.score);
    if (is_record) {
        flags |= RESULT_RECORD;
    } else if (rank < RANKS - 1) {
        flags |= RESULT_NEXT;
        page_set(NUMBER_FIRST, rank_scores[rank]);
    }

    frame_begin_transition();
    for (frame = 0; frame < FRAMES_OF_RESULT && !ending_is_dismissed(frame); frame++) {
        frame_next();
        page_draw(page_result, flags);
    }
}
