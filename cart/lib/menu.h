/* A list to choose from with the stick. */
#ifndef MENU_H
#define MENU_H

#include "bios.h"
#include "menu_music.h"

/* The item that the stick is on, and how many there are. */
extern uint8_t menu_chosen, menu_count;

/* Moves `menu_chosen` as this frame's push of the stick says. */
void menu_follow_stick(void);

/* Runs frames until a button picks one of `count` items, and returns that. The stick starts on
 * `chosen`. `draw` draws the whole screen. */
uint8_t menu_run(uint8_t count, uint8_t chosen, Drawer draw);

#endif
