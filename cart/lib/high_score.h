/* The BIOS's high score, which survives a reset, and which some flash cartridges keep. */
#ifndef HIGH_SCORE_H
#define HIGH_SCORE_H

#include "bios.h"

/* Replaces it if this score is higher. */
void high_score_offer(uint16_t score);
/* The same for a score of up to six digits, as text. */
void high_score_offer_text(const char *digits);

/* Adds its digits, six at most, to a line of text. */
char *high_score_append(char *line);

#endif
