#include "draw.h"

#include "font_art.h"
#include "frame.h"

static const uint16_t powers_of_ten[] = {10000, 1000, 100, 0};

/* By the frames that a transition has left: the picture's height, in 256ths. */
static const uint8_t unfolding[TRANSITION_FRAMES + 2] = {0, 252, 244, 230, 208, 176, 132, 76, 76};

void draw_light(uint8_t intensity)
{
    if (frame_transition)
        intensity -= (uint8_t)((uint16_t)intensity * (uint16_t)frame_transition >> 4);
    Intensity_a(intensity);
}

void draw_pulsing_light(void)
{
    draw_light((uint8_t)(BRIGHT - (uint8_t)(frame_pulse(0) * 3)));
}

void draw_from(int8_t y, int8_t x, uint8_t scale)
{
    if (frame_transition)
        y = SHARE(y, unfolding[frame_transition]);
    Reset0Ref();
    BEAM_SCALE = PAGE_SCALE;
    Moveto_d(y, x);
    BEAM_SCALE = scale;
}

void draw_figure(int8_t y, int8_t x, const int8_t *figure)
{
    /* Each part is its length, its start, its scale and its list. */
    do {
        draw_from((int8_t)(y + figure[1]), (int8_t)(x + figure[2]), (uint8_t)figure[3]);
        Draw_VLp(figure + 4);
        figure += (uint8_t)*figure;
    } while (*figure);
}

/* Most numbers are small, and their last two digits can be found in bytes. */
static void find_digits(Readout *readout, uint16_t value)
{
    uint8_t *digit;
    uint8_t units, tens = 0;

    readout->value = value;
    digit = readout->digits;
    if (value >= 100) {
        const uint16_t *power = powers_of_ten;
        while (value < *power)
            power++;
        for (; *power; power++) {
            uint16_t step = *power;
            uint8_t count = 0;
            for (; value >= step; value -= step)
                count++;
            *digit++ = count;
        }
    }
    for (units = (uint8_t)value; units >= 10; units -= 10)
        tens++;
    if (tens || digit != readout->digits)
        *digit++ = tens;
    *digit++ = units;
    readout->length = (uint8_t)(digit - readout->digits);
}

void readout_set(Readout *readout, uint16_t value)
{
    if (readout->value != value || !readout->length)
        find_digits(readout, value);
}

uint8_t readout_width(const Readout *readout)
{
    return (uint8_t)(readout->length * DIGIT_PITCH);
}

void readout_draw(const Readout *readout)
{
    const uint8_t *digit = readout->digits;
    uint8_t left = readout->length;
    do {
        Draw_VLp(art_digit[*digit++]);
    } while (--left);
}

void draw_text_from(int8_t y, int8_t x, uint8_t pitch, const char *text)
{
    BIOS_TEXT_HEIGHT = (int8_t)(1 - (int8_t)pitch);
    BIOS_TEXT_WIDTH = (uint8_t)(pitch * 9);
    draw_from(y, x, PAGE_SCALE);
    Print_Str(text);
}

const char *draw_text(int8_t y, uint8_t pitch, const char *text)
{
    /* The BIOS leaves some room before the first character, which counts as one more. */
    uint8_t span = 1;
    const char *sign;
    for (sign = text; *sign != TEXT_END; sign++)
        span++;

    draw_text_from(y, (int8_t) - (int8_t)((uint8_t)(span * pitch) >> 1), pitch, text);
    return sign + 1;
}

char *text_append(char *line, const char *text)
{
    while ((*line = *text++) != TEXT_END)
        line++;
    return line;
}

char *text_append_number(char *line, uint16_t value)
{
    Readout number;
    uint8_t place;
    find_digits(&number, value);
    for (place = 0; place < number.length; place++)
        *line++ = (char)('0' + number.digits[place]);
    *line = TEXT_END;
    return line;
}
