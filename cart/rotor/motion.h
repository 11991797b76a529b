/* The board as it is shown: turns wait in a queue, and swing their numbers round one turn at a
 * time. */
#ifndef MOTION_H
#define MOTION_H

#include "board.h"

#define NO_ROTOR 0xFF
#define RIPPLE_FRAMES 12
#define IN_FLIGHT 0xFF

typedef struct {
    /* The board before the turn in progress, and where each cell's number has got to. */
    uint8_t board[MAX_CELLS];
    Point spots[MAX_CELLS];
    uint8_t turning_rotor;
    uint8_t turns_queued;
    /* A bit for each rotor that has shrunk out of the numbers' way, and how far those have grown
     * back, in 256ths. */
    uint8_t giving_way, regrowth;
    /* By cell: the frames for which a ring still spreads round its number, or IN_FLIGHT. */
    uint8_t ripples[MAX_CELLS];
    uint8_t has_ripples;
} Motion;

extern Motion motion;

/* Shows this board at rest, at once. */
void motion_show(const uint8_t *board);

void motion_queue(uint8_t turn);

/* Moves on by a frame. A turn takes 8, or 4 when others wait, or 3 in the scramble. Only in play
 * is a number greeted when it comes home. */
enum { MOTION_PLAY, MOTION_SILENT, MOTION_SCRAMBLE };
void motion_advance(uint8_t manner);

/* Starts a ring round a cell's number. */
void motion_ripple(uint8_t cell);

/* Greets a cell's number with a ring and a note. */
void motion_greet(uint8_t cell);

/* Plays an effect so many steps up the scale that all of the music is in. */
void motion_chime(const uint8_t *sound, uint8_t steps);

#endif
