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
 * `chosen`. `draw` draws the whole screen, with one call of menu_begin and then one of menu_item
 * for each item. */
uint8_t menu_run(uint8_t count, uint8_t chosen, Drawer draw);

void menu_begin(int8_t top);
void menu_item(const char *text);
/* In place of menu_begin: the heading of a pause, and RESUME as the first item. */
void menu_begin_pause(void);

/* One line of a page. A frame has time for five lines of 16 characters, or four of 20. */
#define PAGE_LINE(literal) "|" literal "\x80"

/* Shows lines of text until a button is pressed. The first is the heading. */
void menu_show_page(const char *lines);

#endif
