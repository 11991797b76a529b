#include "tunes.h"

#include "sound.h"

/* clang-format off */
const uint8_t pick_sound[] = {0xB0, 0x20, NOTE(D_, 5), 2, NOTE(A_, 5), 4, TUNE_END};
const uint8_t step_sound[] = {0x90, 0x48, NOISE(8), 2, TUNE_END};
const uint8_t refusal_sound[] = {0xC0, 0x10, NOTE(D_, 3), 5, NOTE(G_SHARP, 2), 8, TUNE_END};
const uint8_t arrival_sound[] = {
    0xA0, 0x28, NOTE(A_, 4), 3, NOTE(F_, 4), 3, NOTE(D_, 4), 4, TUNE_END,
};
const uint8_t line_sound[] = {
    0xD0, 0x0C, NOTE(D_, 5), 3, NOTE(E_, 5), 3,
    NOTE(F_SHARP, 5), 3, NOTE(A_, 5), 3, NOTE(D_, 6), 14, TUNE_END,
};
const uint8_t long_line_sound[] = {
    0xE0, 0x08, NOTE(D_, 5), 3, NOTE(F_SHARP, 5), 3,
    NOTE(A_, 5), 3, NOTE(D_, 6), 3, NOTE(F_SHARP, 6), 3,
    NOTE(A_, 6), 3, NOTE(D_, 7), 20, TUNE_END,
};
const uint8_t blast_sound[] = {0xF0, 0x08, NOISE(12), 3, NOISE(31), 28, TUNE_END};
const uint8_t purchase_sound[] = {0xC0, 0x10, NOTE(B_, 5), 3, NOTE(E_, 6), 10, TUNE_END};

/* A clock ticks, and loses interest. */
const uint8_t title_tune[] = {
    0xC0, 0x14,
    NOTE(A_, 5), 12, NOTE(D_, 5), 12, NOTE(A_, 5), 12,
    NOTE(D_, 5), 12, NOTE(B_, 5), 6, NOTE(A_, 5), 6,
    NOTE(G_, 5), 6, NOTE(F_SHARP, 5), 6, NOTE(E_, 5), 12,
    NOTE(A_, 4), 12, NOTE(D_, 5), 24, TUNE_END,
};
const uint8_t title_bass[] = {
    0xC0, 0x05, NOTE(D_, 3), 48, NOTE(G_, 3), 24, NOTE(A_, 3), 24, NOTE(D_, 3), 36, TUNE_END,
};
const uint8_t record_tune[] = {
    0xE0, 0x06, NOTE(A_, 4), 6, NOTE(D_, 5), 6, NOTE(F_SHARP, 5), 6,
    NOTE(A_, 5), 12, NOTE(G_, 5), 6, NOTE(D_, 6), 32, TUNE_END,
};
const uint8_t full_tune[] = {
    0xD0, 0x05, NOTE(A_, 4), 14, NOTE(F_, 4), 14, NOTE(E_, 4), 14, NOTE(D_, 4), 44, TUNE_END,
};
/* clang-format on */
