/* What a turn does to the numbers. A board is the number in each cell, both counted from 0. */
#ifndef BOARD_H
#define BOARD_H

#include "level.h"

/* A turn is its rotor's index times two, plus one if clockwise. */
#define TURN(rotor, clockwise) ((uint8_t)((uint8_t)((rotor) << 1) | (clockwise)))
#define TURN_ROTOR(turn) ((uint8_t)((turn) >> 1))
#define TURN_IS_CLOCKWISE(turn) ((uint8_t)((turn)&1))
#define TURN_REVERSED(turn) ((uint8_t)((turn) ^ 1))
#define NO_TURN 0xFF

void board_sort(uint8_t *board);
void board_turn(uint8_t *board, uint8_t turn);
uint8_t board_is_sorted(const uint8_t *board);

#endif
