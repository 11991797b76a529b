/* The board on the screen: the cursor, moves and their animations. */
#ifndef PLAY_H
#define PLAY_H

#include "bios.h"

/* Why play has stopped. */
enum { PLAY_BOARD_FULL, PLAY_MENU, PLAY_SHOP, PLAY_BOSS };

/* Call once, before anything uses the board. */
void play_open(void);

/* Gets ready to play: on an empty board, or on one that was saved. */
void play_deal(void);
void play_continue(void);

/* Runs until there is a reason to stop, and returns that. A move under way is finished first. */
uint8_t play(void);

void play_buy(uint8_t ware);

#endif
