#include "game.h"

#define FIRST_LIVES 3
#define ADVANCE 100
#define LEVELS_PER_LIFE 4

Game game;

/* A turn at a score of 0 costs nothing, so it must give nothing back. */
static uint16_t score_before_turn;

void game_begin(void)
{
    game.mode = MODE_ARCADE;
    game.lives = FIRST_LIVES;
    game.levels_solved = 0;
    game.score = 0;
}

void game_enter_level(void)
{
    game.score += ADVANCE;
}

void game_charge_turn(void)
{
    score_before_turn = game.score;
    if (game.score && game.mode == MODE_ARCADE)
        game.score--;
}

void game_refund_turn(void)
{
    game.score = score_before_turn;
}

uint8_t game_solve_level(uint8_t seconds_left)
{
    game.score += seconds_left;
    if (++game.levels_solved % LEVELS_PER_LIFE)
        return 0;
    game.lives++;
    return 1;
}
