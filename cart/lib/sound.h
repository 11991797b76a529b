/* Three voices, each playing one tune at a time.
 *
 * A tune is a volume (0 to 255), how much of it a note loses each frame, then pairs of a note and
 * its frames, then TUNE_END. */
#ifndef SOUND_H
#define SOUND_H

#include "bios.h"

enum { VOICE_LEAD, VOICE_BASS, VOICE_EFFECTS, VOICES };

/* From G2 to G7. */
enum { C_, C_SHARP, D_, D_SHARP, E_, F_, F_SHARP, G_, G_SHARP, A_, A_SHARP, B_ };
#define NOTE(name, octave) (12 * (octave) + (name)-31)
/* From 1, a hiss, to 31, a rumble. */
#define NOISE(period) (0x40 + (period))
#define REST 0x80
#define TUNE_END 0xFF

void sound_play(uint8_t voice, const uint8_t *tune);
void sound_effect(const uint8_t *tune);
void sound_stop(void);
void sound_advance(void);

#endif
