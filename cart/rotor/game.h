/* The mode, and arcade's score and lives. */
#ifndef GAME_H
#define GAME_H

#include "bios.h"

enum { MODE_ARCADE, MODE_TRAINING, MODE_DEMO };

typedef struct {
    uint8_t mode;
    uint8_t lives;
    uint8_t levels_solved;
    uint16_t score;
} Game;

extern Game game;

void game_begin(uint8_t mode);
void game_enter_level(void);
void game_charge_turn(void);
/* Takes back the last charge. */
void game_refund_turn(void);
/* Returns whether that earned a life. */
uint8_t game_solve_level(uint8_t seconds_left);
void game_lose_life(void);

#endif
