/* What the save chip keeps: each level's high score and the active level, and the game that the
 * boss key put away. */
#ifndef RECORDS_H
#define RECORDS_H

#include "bios.h"

void records_open(void);

uint8_t records_active_level(void);
void records_set_active_level(uint8_t level);

uint16_t records_high_score(uint8_t level);
/* Takes the score of a game that has ended. Returns whether it is a new record. */
uint8_t records_close_game(void);

void records_suspend_game(void);
uint8_t records_has_game(void);
/* Whether it will outlast power-off. */
uint8_t records_can_keep_game(void);
void records_restore_game(void);

void records_toggle_music(void);

#endif
