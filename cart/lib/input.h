/* The controllers, as presses and pushes. */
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
/* One bit for each way that it leans. */
extern uint8_t stick_leaning;
/* The same as `stick_pushed`, for the second controller. */
extern uint8_t second_stick_pushed;

/* The second stick costs 448 cycles a frame to read, so a game that has no use for it switches it
 * off. */
void input_open(uint8_t with_second_stick);
void input_read(void);

/* Whether this frame's press made both of these buttons be held. */
uint8_t input_chord(uint8_t both);

/* Hides the buttons until all are let go, so that the press that closed one screen does nothing on
 * the next. */
void input_await_release(void);

#endif
