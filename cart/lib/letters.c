#include "letters.h"

#include "draw.h"
#include "font_art.h"

#define LETTERS_PER_ZEROING 3

void draw_letters(int8_t y, int8_t x, uint8_t size, const char *text)
{
    uint8_t scale = LETTER_SCALE(size);
    uint8_t letters_to_zeroing = 0;
    uint8_t sign;

    for (; (sign = (uint8_t)*text++) < (uint8_t)TEXT_END; x += (int8_t)size) {
        if (sign == ' ') {
            letters_to_zeroing = 0;
            continue;
        }
        if (!letters_to_zeroing) {
            draw_from(y, x, scale);
            letters_to_zeroing = LETTERS_PER_ZEROING;
        }
        letters_to_zeroing--;
        Draw_VLp(sign >= 'A' ? art_letter[(uint8_t)(sign - 'A')] : art_digit[sign & 15]);
    }
}
