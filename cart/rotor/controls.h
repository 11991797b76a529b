/* From the controller to moves. */
#ifndef CONTROLS_H
#define CONTROLS_H

#include "input.h"

#define PAUSE_CHORD (BUTTON_1 | BUTTON_4)

void controls_begin(void);

/* Acts on this frame's input. Returns whether the player asked to pause. */
uint8_t controls_follow_player(void);

/* Plays the coach's advice, at a pace to watch. */
void controls_follow_coach(void);

/* Whether the button that made the last turn is still down, and so may yet turn out to begin a
 * chord. */
uint8_t controls_await_chord(void);

#endif
