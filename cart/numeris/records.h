/* What the save chip keeps: the best score, and the music's switch. */
#ifndef RECORDS_H
#define RECORDS_H

#include "save.h"

typedef struct {
    uint16_t best_hundreds;
    uint8_t music_is_off;
    uint8_t unused[SAVE_ROW - 3];
} Records;

extern Records records;

void records_open(void);

/* Keeps the score if it is the best so far. */
void records_offer(uint16_t hundreds);

void records_toggle_music(void);

#endif
