/* What the save chip keeps: the best scores and stars, and the music's switch. */
#ifndef RECORDS_H
#define RECORDS_H

#include "bios.h"

/* No pack has more. */
#define MOST_LEVELS 12

typedef struct {
    uint16_t best_game;
    uint16_t best_scores[MOST_LEVELS];
    uint8_t best_stars[MOST_LEVELS];
    uint8_t music_is_off;
    uint8_t unused;
} Records;

extern Records records;

void records_open(void);

/* Each returns whether the score is the best so far. */
uint8_t records_offer_level(uint8_t level, uint16_t score, uint8_t stars);
uint8_t records_offer_game(uint16_t score);

void records_toggle_music(void);

#endif
