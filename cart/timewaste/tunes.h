/* TimeWaste's music and sounds. Beside the board there is time for only one voice. */
#ifndef TUNES_H
#define TUNES_H

#include "bios.h"

extern const uint8_t pick_sound[], step_sound[], refusal_sound[], arrival_sound[];
extern const uint8_t line_sound[], long_line_sound[], blast_sound[], purchase_sound[];
extern const uint8_t title_tune[], title_bass[], record_tune[], full_tune[];

#endif
