/* The high score, each level's fewest turns and the music's switch, kept in the save chip if there
 * is one. A level's stars follow from its turns. */
#ifndef RECORDS_H
#define RECORDS_H

#include "bios.h"

/* In place of a count: solved, but with the coach or in very many turns. It earns one star. */
#define TURNS_UNCOUNTED 255

/* Also passes the saved high score to the BIOS. */
void records_open(void);

/* Whether the score that was offered last beat the saved one. */
extern uint8_t records_score_is_new;

void records_offer_score(uint16_t score);
void records_offer_turns(uint8_t level_index, uint8_t turns);
void records_toggle_music(void);

/* 0 for a level not yet solved. */
uint8_t records_best_turns(uint8_t level_index);

/* The most turns that earn two stars, from those that earn three. */
#define TWO_STAR_TURNS(turns) ((uint8_t)((turns) + (uint8_t)((turns) >> 1) + 2))

/* The stars that these turns earn on a level, those that it has, and those of all levels. */
uint8_t records_grade(uint8_t level_index, uint8_t turns);
uint8_t records_stars(uint8_t level_index);
uint8_t records_all_stars(void);

#endif
