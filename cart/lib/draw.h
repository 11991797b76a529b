/* Figures, numbers and text. Everything starts from a zeroed beam, so that nothing drifts. */
#ifndef DRAW_H
#define DRAW_H

#include "bios.h"

/* Pattern bytes of a figure, which is a list for Draw_VLp. */
enum { PEN_UP = 0, PEN_DOWN = -1, FIGURE_END = 1 };

/* Intensities. A console shows little below 0x30. */
enum { FAINT = 0x32, DIM = 0x3A, NORMAL = 0x68, BRIGHT = 0x7F };

/* A vector is its parts times about (scale + 3) units long. At this scale a signed byte reaches the
 * top of the screen; the sides are at 101. Scales from a multiple of 7 to 3 past it draw best: at
 * the others the BIOS blanks the beam just before a line ends. */
#define PAGE_SCALE 160

/* A line of text's pitch, in page steps. A digit of the stroke font is this wide at DIGIT_SCALE. */
enum { SMALL_TEXT = 7, PLAIN_TEXT = 9, LARGE_TEXT = 13 };
#define DIGIT_SCALE 10
#define DIGIT_PITCH 9

/* The BIOS ends text with this byte. It misprints text of fewer than 3 characters. */
#define TEXT_END '\x80'
#define TEXT(literal) literal "\x80"

/* A number's digits, worked out only when it changes. */
typedef struct {
    uint16_t value;
    uint8_t length;
    uint8_t digits[5];
} Readout;

/* So many 256ths of a signed length. The 6809 multiplies only unsigned bytes, so this shifts the
 * length up by 128 and takes that share off again. */
#define SHARE(length, share)                                                                       \
    ((int8_t)((uint8_t)((uint16_t)(uint8_t)((length) ^ 0x80) * (uint16_t)(share) >> 8) -           \
              (uint8_t)((share) >> 1)))

/* Sets the intensity, less what a transition takes off. */
void draw_light(uint8_t intensity);
void draw_pulsing_light(void);

/* Moves the beam to a point of the page, ready to draw at `scale`. */
void draw_from(int8_t y, int8_t x, uint8_t scale);

/* Draws art that has a `size`, with its origin at a point of the page. */
void draw_figure(int8_t y, int8_t x, const int8_t *figure);

void readout_set(Readout *readout, uint16_t value);
/* The page steps that it takes up at DIGIT_SCALE. */
uint8_t readout_width(const Readout *readout);
/* Writes on from where the beam is, which is the first digit's bottom left corner. */
void readout_draw(const Readout *readout);

/* Centres a line with its top at y. It costs 1,400 cycles, and 250 for each character. Returns what
 * follows it. */
const char *draw_text(int8_t y, uint8_t pitch, const char *text);
void draw_text_from(int8_t y, int8_t x, uint8_t pitch, const char *text);

/* The time for a line of so many bytes, for frame_has_time. */
#define TEXT_TIME(bytes) ((uint8_t)((uint8_t)(bytes) + 9))

/* These add to a line of text in RAM, end it, and return where to add more. */
char *text_append(char *line, const char *text);
char *text_append_number(char *line, uint16_t value);

#endif
