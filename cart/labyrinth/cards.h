/* The screens that tell the player something, and wait. */
#ifndef CARDS_H
#define CARDS_H

#include "maze.h"

/* A button turns to the next card, or with `can_stop` ends the story. Returns whether one did. */
uint8_t show_story(uint8_t can_stop);
void show_help(void);

/* A level's name, with its lesson and par, or with LEVEL_CHOOSING its records. */
void draw_level_card(uint8_t level, uint8_t flags);
void show_level_card(uint8_t level);

/* For the maze that has just been left. */
void show_result(uint8_t is_record);
/* `flags` are those of the ending's page. */
void show_ending(uint16_t total, uint8_t flags);

#endif
