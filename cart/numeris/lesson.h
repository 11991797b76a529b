/* The tutorial: four blocks, each with one place to go. Left alone, the title plays it too. */
#ifndef LESSON_H
#define LESSON_H

#include "bios.h"

/* A flag of page_lesson, or 0 in a real game. */
extern uint8_t lesson_caption;
extern uint8_t lesson_is_demo;

void lesson_run_all(uint8_t is_demo);

/* In a lesson, a block does not fall by itself until it is over its column. */
uint8_t lesson_holds_block(void);

/* Puts the demonstration's input in place of the player's. Returns 0 if the player has acted. */
uint8_t lesson_steer(void);

#endif
