#include "round_picture.h"

#include "coach.h"
#include "frame.h"
#include "game.h"
#include "hud.h"
#include "motion.h"
#include "page.h"
#include "round.h"
#include "view.h"

#define FRAMES_OF_MEASURING 4
/* After so long without a turn, the keys for help come before the other extras. */
#define FRAMES_OF_PONDERING (5 * FRAMES_PER_SECOND)
/* What a turn and a note add to the frames that were measured. Like every time here, it is in 256s
 * of cycles. */
#define MARGIN 2

static uint8_t frames_to_measure, spare_time;
static uint8_t frames_since_turn;

void round_picture_begin(void)
{
    frames_to_measure = FRAMES_OF_MEASURING;
    spare_time = frames_since_turn = 0;
}

static void draw_coach(void)
{
    if (!motion.turns_queued && round_is_open()) {
        /* A frame has time to think or to show, but on a busy board not for both. */
        if (advice.turn == NO_TURN)
            coach_think(round.board);
        else if (frame_has_time(CYCLES(3100)))
            view_advice(advice.turn, advice.number);
    }

    if (advice.turns_left && game.mode != MODE_TUTORIAL)
        hud_promise();
}

/* Keeps the most that any of the first frames had left. */
static void measure(void)
{
    if (!frames_to_measure)
        return;
    frames_to_measure--;
    if (frame_has_time(spare_time))
        spare_time = frame_time_left();
}

static void draw_what_fits(void)
{
    const Rotor *active = level.rotors[round.active_rotor];
    uint8_t time = TIME_FOR_MARKS(view_cells);

    view_ripples();
    if (spare_time >= time) {
        view_all_marks();
    } else {
        view_marks(active->cells, active->size);
        time = TIME_FOR_MARKS(MAX_ROTOR_SIZE);
    }

    time += MARGIN;
    if (spare_time > time && game.mode != MODE_TUTORIAL)
        hud_extras((uint8_t)(spare_time - time), frames_since_turn == FRAMES_OF_PONDERING);
}

void round_picture_draw(void)
{
    if (motion.turns_queued)
        frames_since_turn = 0;
    else if (frames_since_turn < FRAMES_OF_PONDERING)
        frames_since_turn++;

    view_numbers();
    view_rotors(round.active_rotor);
    if (game.mode != MODE_TUTORIAL)
        hud_header();
    if (game.mode == MODE_DEMO)
        page_draw(page_demo, 0);
    if (coach.is_on)
        draw_coach();

    /* Training is played for turns, so there they are no extra. */
    if (game.mode == MODE_TRAINING && frame_has_time(CYCLES(2500)))
        hud_turns();

    measure();
    if (frame_has_time(CYCLES(1000)))
        draw_what_fits();
}
