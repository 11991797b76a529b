/* The screens. Each runs its own frames, and returns when it is over. */
#ifndef SCREENS_H
#define SCREENS_H

#include "bios.h"

/* How a round ended, or what the pause menu chose. */
enum { SOLVED, TIME_UP, QUIT, NEW_DEAL, RESUME };

/* What the options menu has set. */
extern uint8_t chosen_mode, chosen_level;

/* These return whether the player went on, rather than leaving the screen alone. */
uint8_t title_screen(void);
uint8_t options_screen(void);

/* Shows the loaded level sorted, scrambles it, and lets it be played. */
uint8_t play_screen(void);
uint8_t pause_screen(void);

/* `points` have just gone into the score. */
void solved_screen(uint8_t points, uint8_t earned_life);
void time_up_screen(void);
void final_screen(uint8_t is_victory, uint8_t is_record);

#endif
