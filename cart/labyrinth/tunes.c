#include "tunes.h"

#include "sound.h"

/* clang-format off */
const uint8_t step_sound[] = {0x90, 0x38, NOISE(14), 2, TUNE_END};
const uint8_t bump_sound[] = {0xC0, 0x28, NOTE(A_, 2), 4, TUNE_END};
const uint8_t slide_sound[] = {0xC0, 0x08, NOISE(31), 3, NOISE(24), 3, NOISE(28), 2, TUNE_END};
const uint8_t diamond_sound[] = {0xC0, 0x10, NOTE(E_, 6), 3, NOTE(B_, 6), 9, TUNE_END};
const uint8_t star_sound[] = {0xD0, 0x0A, NOTE(A_, 5), 2, NOTE(E_, 6), 16, TUNE_END};

const uint8_t exit_tune[] = {
    0xD0, 0x08, NOTE(A_, 4), 5, NOTE(C_SHARP, 5), 5, NOTE(E_, 5), 5, NOTE(A_, 5), 20, TUNE_END,
};
const uint8_t title_tune[] = {
    0xC0, 0x08,
    NOTE(A_, 4), 12, NOTE(C_, 5), 6, NOTE(B_, 4), 6, NOTE(E_, 4), 12, NOTE(F_, 4), 12,
    NOTE(A_, 4), 12, NOTE(D_, 5), 6, NOTE(C_, 5), 6, NOTE(G_SHARP, 4), 12, NOTE(B_, 4), 12,
    NOTE(A_, 4), 36, TUNE_END,
};
const uint8_t title_bass[] = {
    0xC0, 0x05, NOTE(A_, 2), 24, NOTE(C_, 3), 24,
    NOTE(D_, 3), 24, NOTE(E_, 3), 24, NOTE(A_, 2), 40, TUNE_END,
};
/* clang-format on */
