/* The board as it is shown: turns wait in a queue, and swing their numbers round one turn at a
 * time. */
#ifndef MOTION_H
#define MOTION_H

#include "board.h"

#define NO_ROTOR 0xFF

typedef struct {
    /* The board before the turn in progress, and where the number of each of its cells has got to.
     */
    uint8_t board[MAX_CELLS];
    Point spots[MAX_CELLS];
    uint8_t turning_rotor;
    uint8_t turns_queued;
    /* The spots have moved since the view last cleared this. */
    uint8_t has_swung;
} Motion;

extern Motion motion;

/* Drops the turns that are queued. */
void motion_stop(void);

/* Shows this board at rest, at once. */
void motion_show(const uint8_t *board);

void motion_queue(uint8_t turn);

/* Moves on by a frame. A turn takes 8, or 4 when hurried or when others wait. */
void motion_advance(uint8_t hurried);

uint8_t motion_is_still(void);

#endif
