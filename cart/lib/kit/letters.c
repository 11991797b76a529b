/* In place of ../letters.c, which trusts its text: users' may hold any character. */
#include "letters.h"

#include "draw.h"
#include "font_art.h"

#define LETTERS_PER_ZEROING 3

/* Null for a character that the font lacks. Its colon follows its digits, as in ASCII. */
static const void *figure_of(uint8_t sign)
{
    if (sign >= 'A' && sign <= 'Z')
        return art_letter[(uint8_t)(sign - 'A')];
    if (sign >= 'a' && sign <= 'z')
        return art_letter[(uint8_t)(sign - 'a')];
    if (sign >= '0' && sign <= ':')
        return art_digit[(uint8_t)(sign - '0')];
    return 0;
}

void draw_letters(int8_t y, int8_t x, uint8_t size, const char *text)
{
    uint8_t scale = LETTER_SCALE(size);
    uint8_t letters_to_zeroing = 0;

    for (; *text && (uint8_t)*text != (uint8_t)TEXT_END; text++, x += (int8_t)size) {
        const void *figure = figure_of((uint8_t)*text);

        if (!figure) {
            letters_to_zeroing = 0;
            continue;
        }
        if (!letters_to_zeroing) {
            draw_from(y, x, scale);
            letters_to_zeroing = LETTERS_PER_ZEROING;
        }
        letters_to_zeroing--;
        Draw_VLp(figure);
    }
}
