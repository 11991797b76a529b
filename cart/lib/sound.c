#include "sound.h"

enum { PSG_NOISE_PERIOD = 6, PSG_MIXER = 7, PSG_VOLUME = 8 };

typedef struct {
    /* Null while silent. */
    const uint8_t *next_note;
    uint8_t first_volume, fade;
    uint8_t volume, frames_left;
} Voice;

static const uint8_t silence[] = {0, 0, TUNE_END};
static const uint8_t voice_bits[VOICES] = {1, 2, 4};

static Voice voices[VOICES];
static uint8_t noisy_voices;

void sound_play(uint8_t index, const uint8_t *tune)
{
    Voice *voice = &voices[index];
    voice->first_volume = tune[0];
    voice->fade = tune[1];
    voice->next_note = tune + 2;
    voice->frames_left = 1;
}

void sound_effect(const uint8_t *tune)
{
    sound_play(VOICE_EFFECTS, tune);
}

void sound_stop(void)
{
    uint8_t index;
    for (index = 0; index < VOICES; index++)
        sound_play(index, silence);
}

static void set_pitch(uint8_t index, uint8_t note)
{
    noisy_voices |= voice_bits[index];
    if (note >= NOISE(0)) {
        Sound_Byte(PSG_NOISE_PERIOD, note & 31);
    } else {
        const uint8_t *period = BIOS_NOTES + (uint8_t)(note << 1);
        Sound_Byte((uint8_t)(index << 1), period[1]);
        Sound_Byte((uint8_t)((index << 1) + 1), period[0]);
        noisy_voices ^= voice_bits[index];
    }
    /* A set bit mutes. Bit 6 stays clear, or the buttons would stop working. */
    Sound_Byte(PSG_MIXER, (uint8_t)(noisy_voices | (uint8_t)((noisy_voices ^ 7) << 3)));
}

static void start_note(Voice *voice, uint8_t index)
{
    uint8_t note = *voice->next_note;
    voice->volume = 0;
    if (note == TUNE_END) {
        voice->next_note = 0;
        return;
    }
    voice->frames_left = voice->next_note[1];
    voice->next_note += 2;
    if (note != REST) {
        voice->volume = voice->first_volume;
        set_pitch(index, note);
    }
}

void sound_advance(void)
{
    Voice *voice = voices;
    uint8_t index;
    for (index = 0; index < VOICES; index++, voice++) {
        if (!voice->next_note)
            continue;
        if (!--voice->frames_left)
            start_note(voice, index);
        else if (voice->volume > voice->fade)
            voice->volume -= voice->fade;
        else
            voice->volume = 0;
        Sound_Byte((uint8_t)(PSG_VOLUME + index), voice->volume >> 4);
    }
}
