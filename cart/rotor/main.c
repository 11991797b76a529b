/* ROTOR, after Peer Johannsen's design: the way from one screen to the next. */
#include "coach.h"
#include "frame.h"
#include "game.h"
#include "input.h"
#include "records.h"
#include "round.h"
#include "screens.h"
#include "view.h"

/* clang-format off */
#pragma vx_copyright "2026"
#pragma vx_music vx_music_13
#pragma vx_title_size -8, 80
#ifdef TRIAL_LEVELS
#pragma vx_title_pos 32, -72
#pragma vx_title "ROTOR TRIAL"
#else
#pragma vx_title_pos 32, -78
#pragma vx_title "ROTOR REMAKE"
#endif
/* clang-format on */

/* The demo goes through the early levels in steps of this. */
#define DEMO_STRIDE 5
#define DEMO_LEVELS (LEVEL_COUNT < 24 ? LEVEL_COUNT : 24)

static void load_level(uint8_t index)
{
    frame_next();
    view_load_level(index);
}

static void note_turns(void)
{
    if (!coach.has_helped)
        records_offer_turns(level.index, round.turns);
}

/* Deals the loaded level until it is solved or the game ends. Returns whether it was solved. */
static uint8_t play_arcade_level(void)
{
    uint8_t outcome;

    game_enter_level();
    while ((outcome = play_screen()) == TIME_UP) {
        game_lose_life();
        time_up_screen();
        if (!game.lives)
            return 0;
    }
    if (outcome == QUIT)
        return 0;
    note_turns();
    solved_screen(round.seconds_left, game_solve_level(round.seconds_left));
    return 1;
}

static void play_arcade(void)
{
    uint8_t index;
    for (index = chosen_level; index < LEVEL_COUNT; index++) {
        load_level(index);
        if (!play_arcade_level())
            break;
    }
    frame_next();
    final_screen(index == LEVEL_COUNT, records_offer_score(game.score));
}

static void play_training(void)
{
    uint8_t outcome;

    load_level(chosen_level);
    while ((outcome = play_screen()) == NEW_DEAL) {
    }
    if (outcome == SOLVED) {
        note_turns();
        solved_screen(0, 0);
    } else if (outcome == TIME_UP) {
        time_up_screen();
    }
}

/* Returns whether a button ended it. */
static uint8_t play_demo(void)
{
    static uint8_t demo_level;

    demo_level = (uint8_t)(demo_level + DEMO_STRIDE) % (uint8_t)DEMO_LEVELS;
    game_begin(MODE_DEMO);
    coach.is_on = 1;
    load_level(demo_level);
    if (play_screen() == QUIT)
        return 1;
    solved_screen(0, 0);
    return buttons_pressed;
}

int main(void)
{
    input_open(0);
    records_open();
    for (;;) {
        if (!title_screen() && !play_demo())
            continue;
        while (options_screen()) {
            game_begin(chosen_mode);
            coach.is_on = 0;
            if (chosen_mode == MODE_ARCADE)
                play_arcade();
            else
                play_training();
        }
    }
    return 0;
}
