/* A list to choose from with the stick. */
#ifndef MENU_H
#define MENU_H

#include "bios.h"

extern const uint8_t menu_move_sound[];
extern const uint8_t menu_choose_sound[];

/* The item that is chosen after this frame's push, wrapping at the ends. */
uint8_t menu_follow_stick(uint8_t chosen, uint8_t count);

/* To draw a menu, begin it and then give each item in turn. */
void menu_begin(int8_t top, uint8_t chosen);
void menu_item(const char *text);

#endif
