#include "round.h"

#include "frame.h"
#include "game.h"

#define TRAINING_SECONDS 240
/* How far back undo reaches. A power of two. */
#define HISTORY 64

Round round;

static uint8_t frames_to_next_second;
static uint8_t history[HISTORY];
static uint8_t turns_remembered;

void round_begin(void)
{
    board_sort(round.board);
    round.seconds_left =
        game.mode == MODE_TRAINING ? (uint8_t)TRAINING_SECONDS : level.facts.seconds;
    round.turns = 0;
    frames_to_next_second = FRAMES_PER_SECOND;
}

void round_settle(void)
{
    round.is_sorted = board_is_sorted(round.board);
    round.active_rotor = 0;
    turns_remembered = 0;
}

uint8_t round_is_open(void)
{
    return round.seconds_left && !round.is_sorted;
}

static void apply(uint8_t turn)
{
    board_turn(round.board, turn);
    round.is_sorted = board_is_sorted(round.board);
}

void round_turn(uint8_t turn)
{
    apply(turn);
    history[(uint8_t)round.turns & (HISTORY - 1)] = turn;
    round.turns++;
    if (turns_remembered < HISTORY)
        turns_remembered++;
}

uint8_t round_undo(void)
{
    uint8_t turn;
    if (!turns_remembered)
        return NO_TURN;
    turns_remembered--;
    round.turns--;
    turn = TURN_REVERSED(history[(uint8_t)round.turns & (HISTORY - 1)]);
    apply(turn);
    return turn;
}

uint8_t round_tick(void)
{
    if (!round_is_open() || --frames_to_next_second)
        return 0;
    frames_to_next_second = FRAMES_PER_SECOND;
    round.seconds_left--;
    return 1;
}
