/* One attempt at one deal. A turn counts here the moment that it is pressed; the picture catches
 * up. */
#ifndef ROUND_H
#define ROUND_H

#include "board.h"

/* The last of the clock, which the music and the picture make urgent. */
#define SECONDS_OF_HURRY 10

typedef struct {
    uint8_t board[MAX_CELLS];
    uint8_t is_sorted;
    uint8_t active_rotor;
    uint8_t seconds_left;
    uint16_t turns;
} Round;

extern Round round;

/* A sorted board and a full clock, ready for the scramble. */
void round_begin(void);

/* Makes the board as it stands the one to solve, with nothing to undo. */
void round_settle(void);

/* Whether a turn can still be made. */
uint8_t round_is_open(void);

void round_turn(uint8_t turn);

/* Reverses the last turn not yet undone, and uncounts it. Returns the reverse, or NO_TURN. */
uint8_t round_undo(void);

/* Runs the clock for a frame. Returns whether a second has just gone. */
uint8_t round_tick(void);

#endif
