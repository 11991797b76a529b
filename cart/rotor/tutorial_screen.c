/* The tutorial, which teaches by playing and has no clock, and the pages of help. */
#include "coach.h"
#include "controls.h"
#include "frame.h"
#include "game.h"
#include "input.h"
#include "motion.h"
#include "page.h"
#include "rotor_music.h"
#include "round.h"
#include "round_picture.h"
#include "screens.h"
#include "sound.h"
#include "view.h"

#define FRAMES_OF_PRAISE 45
#define MOST_TURNS 3
#define TURNS_BEFORE_COACH 2

enum { READ, SOLVE, SOLVE_WITH_COACH };

/* Its words are those of the flag at the same place in the page. */
typedef struct {
    uint8_t board, task;
    /* What leads to its position from the last step's. */
    uint8_t turns[MOST_TURNS];
} Step;

static const Step steps[] = {
    {TUTORIAL_ROW, READ, {NO_TURN, NO_TURN, NO_TURN}},
    {TUTORIAL_ROW, READ, {TURN(0, 1), NO_TURN, NO_TURN}},
    {TUTORIAL_ROW, READ, {NO_TURN, NO_TURN, NO_TURN}},
    {TUTORIAL_ROW, SOLVE, {NO_TURN, NO_TURN, NO_TURN}},
    {TUTORIAL_ROW, SOLVE, {TURN(1, 1), NO_TURN, NO_TURN}},
    {TUTORIAL_ROOFS, READ, {NO_TURN, NO_TURN, NO_TURN}},
    {TUTORIAL_ROOFS, SOLVE, {TURN(0, 1), NO_TURN, NO_TURN}},
    {TUTORIAL_ROOFS, SOLVE_WITH_COACH, {TURN(1, 0), TURN(0, 0), TURN(1, 1)}},
};

static void set_up(const Step *step)
{
    const uint8_t *turn;

    if (step == steps || step->board != level.index) {
        view_load_level(&tutorial, step->board);
        round_begin();
    }
    for (turn = step->turns; turn != step->turns + MOST_TURNS && *turn != NO_TURN; turn++) {
        board_turn(round.board, *turn);
        motion_queue(*turn);
    }

    round.turns = 0;
    round_settle();
    coach.is_on = step->task == SOLVE_WITH_COACH;
    coach_forget();
    controls_begin();
    round_picture_begin();
}

/* Returns whether the player goes on. The chord for a pause leaves. */
static uint8_t teach(uint8_t task, uint8_t words)
{
    uint8_t frames_sorted = 0;

    for (;;) {
        frame_next();
        if (frames_sorted == FRAMES_OF_PRAISE)
            return 1;
        if (task == READ) {
            if (buttons_pressed)
                return !input_chord(PAUSE_CHORD);
            page_draw(page_next, 0);
        } else if (controls_follow_player()) {
            return 0;
        } else {
            frames_sorted = round.is_sorted ? (uint8_t)(frames_sorted + 1) : (uint8_t)0;
        }

        /* Whoever has turned this often has lost the way that the words describe. */
        if ((uint8_t)round.turns >= TURNS_BEFORE_COACH)
            coach.is_on = 1;

        motion_advance(MOTION_PLAY);
        page_draw(frames_sorted ? page_praise : page_tutorial, words);
        round_picture_draw();
    }
}

void tutorial_screen(void)
{
    const Step *step = steps;
    uint8_t words;

    game.mode = MODE_TUTORIAL;
    music_play(tune_chapter_1);

    /* There are eight steps, so the last shifts the flag out. */
    for (words = 1; words; words <<= 1, step++) {
        set_up(step);
        if (!teach(step->task, words))
            return;
    }
    music_play(tune_solved);
    page_run(page_help_coach, 0, 0);
}

void help_screen(void)
{
    page_run(page_help_goal, 0, 0);
    page_run(page_help_keys, 0, 0);
    page_run(page_help_score, 0, 0);
    page_run(page_help_stars, 0, 0);
    page_run(page_help_coach, 0, 0);
}
