#include "tunes.h"

#include "sound.h"

/* clang-format off */
const uint8_t shift_sound[] = {0x90, 0x30, NOTE(A_, 5), 2, TUNE_END};
const uint8_t land_sound[] = {0xD0, 0x28, NOISE(24), 5, TUNE_END};
const uint8_t carry_sound[] = {
    0xC0, 0x08, NOTE(C_, 5), 3, NOTE(G_, 5), 3, NOTE(C_, 6), 8, TUNE_END,
};
const uint8_t thin_sound[] = {0xA0, 0x30, NOISE(6), 3, TUNE_END};

const uint8_t award_tune[] = {
    0xE0, 0x06, NOTE(C_, 5), 5, NOTE(E_, 5), 5, NOTE(G_, 5), 5,
    NOTE(C_, 6), 10, NOTE(G_, 5), 5, NOTE(C_, 6), 30, TUNE_END,
};
const uint8_t overflow_tune[] = {
    0xD0, 0x04, NOTE(C_, 5), 14, NOTE(G_SHARP, 4), 14, NOTE(F_, 4), 14, NOTE(C_, 4), 50, TUNE_END,
};
const uint8_t overflow_rumble[] = {0xF0, 0x04, NOISE(31), 60, TUNE_END};

/* Counts to seven, and carries. */
const uint8_t title_tune[] = {
    0xC0, 0x0C,
    NOTE(C_, 4), 7, NOTE(D_, 4), 7, NOTE(E_, 4), 7, NOTE(F_, 4), 7,
    NOTE(G_, 4), 7, NOTE(A_, 4), 7, NOTE(B_, 4), 14,
    NOTE(C_, 5), 7, NOTE(G_, 4), 7, NOTE(E_, 5), 7, NOTE(G_, 4), 7, NOTE(C_, 6), 28, TUNE_END,
};
const uint8_t title_bass[] = {
    0xC0, 0x04, NOTE(C_, 3), 28, NOTE(G_, 2), 28, NOTE(C_, 3), 56, TUNE_END,
};

#define STEP(name, octave) {0xC0, 0x18, NOTE(name, octave), 7, TUNE_END}
static const uint8_t height_sounds[][5] = {
    STEP(C_, 4), STEP(D_, 4), STEP(E_, 4), STEP(F_, 4), STEP(G_, 4), STEP(A_, 4),
    STEP(B_, 4), STEP(C_, 5), STEP(D_, 5), STEP(E_, 5), STEP(F_, 5),
};
/* clang-format on */

void play_height(uint8_t height)
{
    sound_play(VOICE_LEAD, height_sounds[(uint8_t)(height - 1)]);
}
