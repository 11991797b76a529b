/* ROTOR's music and sounds. */
#ifndef TUNES_H
#define TUNES_H

#include "bios.h"

extern const uint8_t select_sound[], clockwise_sound[], counter_clockwise_sound[], undo_sound[];
extern const uint8_t scramble_sound[], start_sound[], hurry_sound[], count_sound[];
extern const uint8_t solved_tune[], par_tune[], par_bass[], life_tune[], time_up_tune[];
extern const uint8_t title_tune[], title_bass[], game_over_tune[];

#endif
