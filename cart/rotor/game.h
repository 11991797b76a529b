/* The mode, and arcade's score and lives. */
#ifndef GAME_H
#define GAME_H

#include "bios.h"

enum { MODE_ARCADE, MODE_TRAINING, MODE_DEMO, MODE_TUTORIAL };

typedef struct {
    uint8_t mode;
    uint8_t lives;
    uint8_t levels_solved;
    uint16_t score;
} Game;

extern Game game;

/* Starts an arcade game. The other modes leave its score and lives alone, so one may be set for a
 * round in the middle of it. */
void game_begin(void);

void game_enter_level(void);
void game_charge_turn(void);
/* Takes back the last charge. */
void game_refund_turn(void);
/* Returns whether that earned a life. */
uint8_t game_solve_level(uint8_t seconds_left);

#endif
