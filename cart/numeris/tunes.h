/* Numeris OCT's music and sounds. */
#ifndef TUNES_H
#define TUNES_H

#include "bios.h"

extern const uint8_t shift_sound[], land_sound[], carry_sound[], thin_sound[];
extern const uint8_t title_tune[], title_bass[], award_tune[], overflow_tune[], overflow_rumble[];

/* A column's new height, as a step of a scale. */
void play_height(uint8_t height);

#endif
