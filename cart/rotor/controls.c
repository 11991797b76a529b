#include "controls.h"

#include "coach.h"
#include "frame.h"
#include "game.h"
#include "input.h"
#include "motion.h"
#include "rotor_music.h"
#include "round.h"
#include "sound.h"

#define CLOCKWISE_BUTTONS (BUTTON_2 | BUTTON_4)
#define UNDO_CHORD (BUTTON_2 | BUTTON_3)
/* A power of two. */
#define FRAMES_PER_DEMO_MOVE 16

/* The button that made the last turn, for as long as it stays down. */
static uint8_t turning_button;
/* A frame has time for one turn, so of two buttons pressed together one waits for the next. */
static uint8_t waiting_buttons;

void controls_begin(void)
{
    waiting_buttons = 0;
    turning_button = 0;
}

static void select_rotor(uint8_t rotor)
{
    if (rotor != round.active_rotor)
        sound_effect(sound_select);
    round.active_rotor = rotor;
}

static void make_turn(uint8_t turn)
{
    round_turn(turn);
    game_charge_turn();
    coach_follow(turn);
    motion_queue(turn);
    sound_effect(TURN_IS_CLOCKWISE(turn) ? sound_clockwise : sound_counter_clockwise);
}

static void undo(void)
{
    uint8_t turn = round_undo();
    if (turn == NO_TURN)
        return;
    coach_step_back();
    motion_queue(turn);
    sound_effect(sound_undo);
}

/* Two buttons never go down together, so the first has usually made a turn by now. */
static void take_back_start_of(uint8_t chord)
{
    if (turning_button & chord) {
        undo();
        game_refund_turn();
    }
    turning_button = waiting_buttons = 0;
}

uint8_t controls_follow_player(void)
{
    uint8_t button = BUTTON_1;

    turning_button &= buttons_held;
    if (stick_pushed != STICK_NONE)
        select_rotor(level_neighbour(round.active_rotor, stick_pushed));

    waiting_buttons |= buttons_pressed;
    if (!waiting_buttons || !round.seconds_left)
        return 0;

    if (input_chord(PAUSE_CHORD)) {
        take_back_start_of(PAUSE_CHORD);
        return 1;
    }
    if (game.mode != MODE_ARCADE && input_chord(UNDO_CHORD)) {
        take_back_start_of(UNDO_CHORD);
        undo();
        return 0;
    }

    /* The lowest button goes first. */
    while (!(waiting_buttons & button))
        button <<= 1;
    waiting_buttons ^= button;
    if (!round.is_sorted) {
        make_turn(TURN(round.active_rotor, (button & CLOCKWISE_BUTTONS) != 0));
        turning_button = button;
    }
    return 0;
}

void controls_follow_coach(void)
{
    if (((uint8_t)frame_count & (FRAMES_PER_DEMO_MOVE - 1)) || advice.turn == NO_TURN ||
        !round_is_open())
        return;
    if (round.active_rotor == TURN_ROTOR(advice.turn))
        make_turn(advice.turn);
    else
        select_rotor(TURN_ROTOR(advice.turn));
}

uint8_t controls_await_chord(void)
{
    return turning_button;
}
