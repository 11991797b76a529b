#include "tunes.h"

#include "sound.h"

/* Laid out by the bar. */
/* clang-format off */
const uint8_t select_sound[] = {0x90, 0x30, NOTE(E_, 6), 2, TUNE_END};
const uint8_t clockwise_sound[] = {
    0xC0, 0x18, NOTE(G_, 4), 2, NOTE(B_, 4), 2, NOTE(D_, 5), 4, TUNE_END,
};
const uint8_t counter_clockwise_sound[] = {
    0xC0, 0x18, NOTE(D_, 5), 2, NOTE(B_, 4), 2, NOTE(G_, 4), 4, TUNE_END,
};
const uint8_t undo_sound[] = {0xB0, 0x18, NOTE(D_, 4), 3, NOTE(G_, 3), 5, TUNE_END};
const uint8_t scramble_sound[] = {0xB0, 0x38, NOISE(9), 3, TUNE_END};
const uint8_t start_sound[] = {0xD0, 0x0C, NOTE(G_, 5), 12, TUNE_END};
const uint8_t hurry_sound[] = {0xC0, 0x20, NOTE(C_, 6), 5, TUNE_END};
const uint8_t count_sound[] = {0x90, 0x40, NOTE(G_, 6), 1, TUNE_END};

const uint8_t solved_tune[] = {
    0xD0, 0x08, NOTE(G_, 4), 5, NOTE(B_, 4), 5, NOTE(D_, 5), 5, NOTE(G_, 5), 24, TUNE_END,
};
const uint8_t par_tune[] = {
    0xE0, 0x06,
    NOTE(G_, 4), 4, NOTE(B_, 4), 4, NOTE(D_, 5), 4, NOTE(G_, 5), 12,
    NOTE(A_, 4), 4, NOTE(C_, 5), 4, NOTE(F_, 5), 4, NOTE(A_, 5), 12,
    NOTE(B_, 5), 36, TUNE_END,
};
const uint8_t par_bass[] = {
    0xC0, 0x05, NOTE(G_, 3), 24, NOTE(F_, 3), 24, NOTE(G_, 3), 36, TUNE_END,
};
const uint8_t life_tune[] = {
    0xD0, 0x0A, NOTE(D_, 5), 4, NOTE(A_, 5), 4,
    NOTE(D_, 6), 4, NOTE(A_, 5), 4, NOTE(D_, 6), 20, TUNE_END,
};
const uint8_t time_up_tune[] = {
    0xE0, 0x05, NOTE(D_, 4), 10, NOTE(C_SHARP, 4), 10, NOTE(C_, 4), 10, NOTE(G_, 3), 40, TUNE_END,
};
const uint8_t game_over_tune[] = {
    0xD0, 0x04, NOTE(G_, 4), 20, NOTE(D_SHARP, 4), 20, NOTE(D_, 4), 20, NOTE(G_, 3), 50, TUNE_END,
};

/* One figure of four notes, turned a place each bar, until it is back in order. */
const uint8_t title_tune[] = {
    0xC0, 0x0A,
    NOTE(B_, 4), 9, NOTE(D_, 5), 9, NOTE(E_, 5), 9, NOTE(G_, 4), 9,
    NOTE(D_, 5), 9, NOTE(E_, 5), 9, NOTE(G_, 4), 9, NOTE(B_, 4), 9,
    NOTE(E_, 5), 9, NOTE(G_, 4), 9, NOTE(B_, 4), 9, NOTE(D_, 5), 9,
    NOTE(G_, 4), 9, NOTE(B_, 4), 9, NOTE(D_, 5), 9, NOTE(E_, 5), 9,
    NOTE(G_, 5), 36, TUNE_END,
};
const uint8_t title_bass[] = {
    0xC0, 0x04, NOTE(G_, 3), 36, NOTE(E_, 3), 36,
    NOTE(C_, 3), 36, NOTE(D_, 3), 36, NOTE(G_, 2), 48, TUNE_END,
};
/* clang-format on */
