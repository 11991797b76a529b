/* Labyrinth's music and sounds. */
#ifndef TUNES_H
#define TUNES_H

#include "bios.h"

extern const uint8_t step_sound[], bump_sound[], slide_sound[], diamond_sound[], star_sound[];
extern const uint8_t title_tune[], title_bass[], exit_tune[];

#endif
