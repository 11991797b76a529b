/* Pages: the words, numbers, figures and menus of a screen, laid out in the game's pages.toml.
 * xtask/rom/src/pages.rs has an example and the keys. */
#ifndef PAGE_H
#define PAGE_H

#include "draw.h"
#include "pages.h"

extern Readout page_numbers[NUMBERS];

/* Gives one of the pages' numbers its value. */
void page_set(uint8_t number, uint16_t value);

/* `flags` decides which items with a `when` or an `unless` are shown. */
void page_draw(const uint8_t *page, uint8_t flags);

/* Brings a page on, and shows it until a button is pressed. Meanwhile the stick moves among its
 * choices, from `chosen` on. Returns the place of the last among those that were shown. */
uint8_t page_run(const uint8_t *page, uint8_t flags, uint8_t chosen);

#endif
