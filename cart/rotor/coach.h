/* The coach: from any position, the next turn towards placing the next number. */
#ifndef COACH_H
#define COACH_H

#include "bios.h"

typedef struct {
    uint8_t is_on;
    /* Whether it has been on in this round, which then sets no record. */
    uint8_t has_helped;
    /* Its advice, or NO_TURN, and the number that this is for. */
    uint8_t turn, number;
} Coach;

extern Coach coach;

/* Drops the sequence that it was in: the board has changed some other way. */
void coach_forget(void);

/* Follows a turn of the player's, and goes back on the last one followed. */
void coach_follow(uint8_t turn);
void coach_step_back(void);

/* Brings the advice up to date. */
void coach_advise(const uint8_t *board);

#endif
