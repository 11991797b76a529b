/* The first controller, as presses and pushes. */
#ifndef INPUT_H
#define INPUT_H

#include "bios.h"

enum { BUTTON_1 = 1, BUTTON_2 = 2, BUTTON_3 = 4, BUTTON_4 = 8 };
enum { STICK_UP, STICK_DOWN, STICK_LEFT, STICK_RIGHT, STICK_NONE };

extern uint8_t buttons_held;
/* Those that went down in this frame. */
extern uint8_t buttons_pressed;
/* The way that the stick was pushed in this frame. A held stick repeats. */
extern uint8_t stick_pushed;

/* Switches off the second stick, which costs 448 cycles a frame to read. */
void input_open(void);
void input_read(void);

/* Whether this frame's press made both of these buttons be held. */
uint8_t input_chord(uint8_t both);

/* Hides the buttons until all are let go, so that the press that closed one screen does nothing on the next. */
void input_await_release(void);

#endif
