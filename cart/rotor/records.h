/* The high score and the fewest turns for each level, kept in the save chip if there is one. */
#ifndef RECORDS_H
#define RECORDS_H

#include "bios.h"

/* Also passes the saved high score to the BIOS. */
void records_open(void);

/* Returns whether it beats the saved one. */
uint8_t records_offer_score(uint16_t score);
void records_offer_turns(uint8_t level_index, uint16_t turns);

/* 0 for a level not yet solved. */
uint8_t records_best_turns(uint8_t level_index);

#endif
