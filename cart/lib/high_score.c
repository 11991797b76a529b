#include "high_score.h"

#include "draw.h"

#define SCORE_DIGITS 6

void high_score_offer_text(const char *digits)
{
    /* The BIOS wants six characters, padded on the left: write after some spaces, and count back
     * from the end. */
    char line[2 * SCORE_DIGITS];
    char *end = text_append(text_append(line, TEXT("     ")), digits);
    New_High_Score(end - SCORE_DIGITS, BIOS_HIGH_SCORE);
}

void high_score_offer(uint16_t score)
{
    char digits[SCORE_DIGITS];
    text_append_number(digits, score);
    high_score_offer_text(digits);
}

char *high_score_append(char *line)
{
    const char *digit;
    for (digit = BIOS_HIGH_SCORE; digit != BIOS_HIGH_SCORE + SCORE_DIGITS; digit++) {
        if (*digit != ' ')
            *line++ = *digit;
    }
    *line = TEXT_END;
    return line;
}
