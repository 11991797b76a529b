/* The title's demonstration: two moves, made by a script, with a caption for each step. */
#ifndef DEMO_H
#define DEMO_H

#include "bios.h"

extern uint8_t demo_is_running;

/* Runs to its end, or until the player does anything. */
void demo_run(void);

/* Each frame of it: the first puts the script's input in place of the player's. */
void demo_steer(void);
void demo_draw(void);

#endif
