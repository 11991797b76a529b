/* Music in three voices, and effects over it.
 *
 * Tunes and effects are written as notes in a file NAME.music.toml, which the build compiles to
 * NAME_music.h: see docs/music.md. This player owns the sound chip, so do not also call the BIOS's
 * Do_Sound. */
#ifndef SOUND_H
#define SOUND_H

#include "bios.h"

/* Read it, and change it with music_toggle. Before the first music_play it may also be set. */
extern uint8_t music_is_off;

/* Starts a `tune_X` in place of the one that is playing. Asking for the looping piece that is
 * already playing changes nothing. */
void music_play(const uint8_t *tune);
/* An effect plays on. */
void music_stop(void);
/* Off silences looping pieces, but not fanfares or effects. On starts the current piece again. */
void music_toggle(void);

/* Plays a `sound_X` in place of any other. It borrows the channel of the music's third voice, which
 * comes back with its next note. */
void sound_effect(const uint8_t *sound);
/* The same, transposed up. Its highest note must stay at or below A7. */
void sound_effect_at(const uint8_t *sound, uint8_t semitones);

/* Once a frame. frame_next calls it. */
void sound_advance(void);

#endif
