/* The coach: from any position, the next turn towards placing the next number. */
#ifndef COACH_H
#define COACH_H

#include "bios.h"

typedef struct {
    uint8_t is_on;
    /* Whether it has been on in this round, which then earns one star at most. */
    uint8_t has_helped;
} Coach;

typedef struct {
    /* NO_TURN while the coach has yet to think. */
    uint8_t turn;
    /* The number that it is bringing home, and how many turns that will take, or 0 if unknown. */
    uint8_t number, turns_left;
    /* Where the turn is in the level's table: a byte, and which of its two turns. */
    const uint8_t *byte;
    uint8_t is_second;
} Advice;

extern Coach coach;
extern Advice advice;

/* Drops its advice: the board has changed some other way. */
void coach_forget(void);

/* Follows a turn of the player's, and goes back on the last one followed. */
void coach_follow(uint8_t turn);
void coach_step_back(void);

/* Finds advice where there is none. That can take an eighth of a frame. */
void coach_think(const uint8_t *board);

#endif
