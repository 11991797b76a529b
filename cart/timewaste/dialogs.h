/* The screens of text. Button 4 chooses, 1 and 3 cancel, and 2 is the boss key. */
#ifndef DIALOGS_H
#define DIALOGS_H

#include "bios.h"

/* What a dialog returns in place of a choice. Only the title is ever left alone. */
enum { SIDEWAYS = 0xFC, LEFT_ALONE, CANCELLED, BOSS_CAME };

enum { TITLE_PLAY, TITLE_LEVEL, TITLE_OPTIONS, TITLE_HELP };
enum {
    PAUSE_RESUME,
    PAUSE_STATISTICS,
    PAUSE_NEW_GAME,
    PAUSE_LEVEL,
    PAUSE_QUIT,
    PAUSE_HELP,
    PAUSE_MUSIC
};
enum { KEEP_GAME, END_GAME };

/* Those of game.h that the next game will have. */
extern uint8_t dialog_chosen_options;

uint8_t dialog_title(void);
uint8_t dialog_pause(uint8_t chosen);
/* Returns a ware that the score can pay for. */
uint8_t dialog_shop(void);
/* Returns a level. */
uint8_t dialog_level(uint8_t level);
/* Asks before a game is given up. */
uint8_t dialog_end_game(void);

void dialog_options(void);

/* These have no choice to return. */
uint8_t dialog_statistics(void);
uint8_t dialog_help(void);

/* A silent and all but blank screen, until a button is pressed. */
void dialog_boss(void);

/* The score, and the rank that it earns. */
void dialog_result(uint8_t is_record);

#endif
