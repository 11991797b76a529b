/* The screens. Each runs its own frames, and returns at the start of one, with nothing drawn in it.
 * That leaves the next screen time to get ready. */
#ifndef SCREENS_H
#define SCREENS_H

#include "bios.h"

/* How many frames the screen has been up. */
extern uint16_t screen_frame;

/* The chord for a pause came between two rounds, so the next starts paused. */
extern uint8_t screen_wants_pause;

/* frame_next, with an eye on that chord. */
void screen_next_frame(void);

/* Brings a screen on, and calls `draw` in each frame, for this long or until a button is pressed.
 * Returns whether one was. The stick works the screen's menu, if its page has one. */
uint8_t screen_run(uint16_t frames, Drawer draw);

/* The same for what follows play. A press in the first half second was meant for the game. */
uint8_t screen_run_after_play(uint16_t frames, Drawer draw);

/* What the options and the map have set. */
extern uint8_t chosen_mode, chosen_level;

/* Moves `chosen_level` one up or down, and round. */
void step_chosen_level(uint8_t upwards);

/* Returns what was chosen, or TITLE_LEFT_ALONE. */
enum { TITLE_PLAY, TITLE_MAP, TITLE_TUTORIAL, TITLE_HELP, TITLE_LEFT_ALONE };
uint8_t title_screen(void);

/* These return whether the player went on, rather than leaving the screen alone. */
uint8_t options_screen(void);
uint8_t map_screen(void);

/* The map for a moment, at the start of a chapter. */
void chapter_screen(uint8_t level_index);

void tutorial_screen(void);
void help_screen(void);

/* How a round ended. */
enum { SOLVED, TIME_UP, QUIT, NEW_DEAL };

/* Introduces the loaded level and scrambles it. Returns whether a button cut that short. */
uint8_t opening_screen(void);

/* The opening, and then play. */
uint8_t play_screen(void);

/* Settles a solved round's records, and in arcade mode its score. Returns whether a button cut it
 * short. */
uint8_t result_screen(void);
void time_up_screen(void);

/* Returns whether the player goes on from the loaded level. */
uint8_t game_over_screen(void);
void victory_screen(void);

#endif
