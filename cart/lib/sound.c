/* Plays what xtask/rom/src/music/encode.rs writes, which describes the bytes. */
#include "sound.h"

enum { PSG_NOISE_PERIOD = 6, PSG_MIXER = 7, PSG_VOLUME = 8 };
/* The BIOS's copy of the chip's registers. */
#define PSG_SHADOW ((const uint8_t *)0xC800)

#define ADDRESS_AT(bytes) (*(const uint8_t *const *)(bytes))

/* A tune's first byte. */
enum { TUNE_LOOPS = 0x80, TUNE_STEP = 0x7F };
/* A voice's order list. */
enum { ORDER_BASE = 0x3F, ORDER_PHRASE = 0x40, ORDER_INSTRUMENT = 0x80, ORDER_JUMP, ORDER_STOP };
/* The low bits of a phrase's events. Lower values are pitches. */
enum { EVENT_REST = 28, EVENT_DRUM, EVENT_HOLD, EVENT_END, EVENT_KIND = 0x1F };
/* An envelope's bytes. Lower values are frames and a volume. */
enum { BEND_UP = 0xF0, BEND_NONE, BEND_DOWN, BEND_AGAIN };
#define FRAMES_PER_BEND 2
#define BENDS_PER_WAVE 4

enum { MUSIC_VOICES = 3, SHARED_CHANNEL = 2 };

typedef struct {
    /* Until the next event, and the envelope's next byte. 0 is never. */
    uint8_t event_wait, envelope_wait;
    uint8_t base_note;
    const uint8_t *event, *envelope, *instrument, *order;
} Voice;

static const uint8_t steps_by_length[] = {1, 2, 3, 4, 6, 8, 12, 16};
/* By channel: its two bits of the mixer, where a set bit mutes. */
static const uint8_t mixer_bits[] = {0x09, 0x12, 0x24};
enum { MUTE_TONE = 0x07, MUTE_NOISE = 0x38 };

static const uint8_t empty_phrase[] = {EVENT_END};
static const uint8_t empty_order[] = {ORDER_STOP};
static const uint8_t silent_envelope[] = {0};

uint8_t music_is_off;

static const uint8_t *current_tune;
static Voice melody, bass, third, effect;

static void set_register(uint8_t psg_register, uint8_t value)
{
    if (PSG_SHADOW[psg_register] != value)
        Sound_Byte(psg_register, value);
}

/* Follows the order list to its next phrase. Returns null if there is none. */
static const uint8_t *next_phrase(Voice *voice, const uint8_t *after_phrase)
{
    const uint8_t *order = voice->order;
    uint8_t entry;

    while ((entry = *order++) >= ORDER_INSTRUMENT) {
        if (entry == ORDER_STOP)
            return 0;
        if (entry == ORDER_JUMP) {
            order = ADDRESS_AT(order);
        } else {
            voice->instrument = ADDRESS_AT(order);
            order += 2;
        }
    }

    voice->base_note = entry & ORDER_BASE;
    if (entry & ORDER_PHRASE) {
        voice->order = order + 2;
        return ADDRESS_AT(order);
    }

    /* The same phrase again: its size follows it. */
    voice->order = order;
    return after_phrase - *after_phrase;
}

static void start_event(Voice *voice, uint8_t channel)
{
    const uint8_t *event = voice->event;
    const uint8_t *sounding = silent_envelope;
    uint8_t kind = EVENT_REST;
    uint8_t mute = MUTE_NOISE;

    if (*event == EVENT_END)
        event = next_phrase(voice, event + 1);
    if (event) {
        uint8_t frames = steps_by_length[*event >> 5];
        if (voice != &effect)
            frames *= *current_tune & TUNE_STEP;
        voice->event_wait = frames;

        kind = *event++ & EVENT_KIND;
        if (kind == EVENT_DRUM) {
            sounding = ADDRESS_AT(event);
            event += 2;
        }
        voice->event = event;
    }

    /* A voice that has lent its channel only keeps time. */
    if (kind == EVENT_HOLD || (voice == &third && effect.event_wait))
        return;

    if (kind != EVENT_REST) {
        uint8_t mixer;
        if (kind == EVENT_DRUM) {
            set_register(PSG_NOISE_PERIOD, *sounding++);
            mute = MUTE_TONE;
        } else {
            const uint8_t *period = BIOS_NOTES + (uint8_t)((uint8_t)(voice->base_note + kind) << 1);
            Sound_Byte((uint8_t)(channel << 1), period[1]);
            set_register((uint8_t)((channel << 1) + 1), period[0]);
            sounding = voice->instrument;
        }
        mixer = PSG_SHADOW[PSG_MIXER];
        mute = (mute ^ mixer) & mixer_bits[channel];
        if (mute)
            Sound_Byte(PSG_MIXER, mixer ^ mute);
    }
    voice->envelope = sounding;
    voice->envelope_wait = 1;
}

static void follow_envelope(Voice *voice, uint8_t channel)
{
    uint8_t step = *voice->envelope++;

    if (step < BEND_UP) {
        voice->envelope_wait = step >> 4;
        Sound_Byte((uint8_t)(PSG_VOLUME + channel), step & 15);
        return;
    }

    if (step == BEND_AGAIN) {
        voice->envelope -= BENDS_PER_WAVE;
        step = BEND_UP;
    }
    voice->envelope_wait = FRAMES_PER_BEND;

    /* No note's period is within 1 of a multiple of 256, so its low byte is enough. */
    channel <<= 1;
    Sound_Byte(channel, (uint8_t)(PSG_SHADOW[channel] + step - BEND_NONE));
}

/* A macro, since most voices have nothing to do in most frames, and a call would double the cost of
 * finding that out. */
#define ADVANCE(voice, channel)                                                                    \
    do {                                                                                           \
        if (voice.event_wait && !--voice.event_wait)                                               \
            start_event(&voice, channel);                                                          \
        if (voice.envelope_wait && !--voice.envelope_wait)                                         \
            follow_envelope(&voice, channel);                                                      \
    } while (0)

void sound_advance(void)
{
    ADVANCE(melody, 0);
    ADVANCE(bass, 1);
    ADVANCE(effect, SHARED_CHANNEL);
    ADVANCE(third, SHARED_CHANNEL);
}

/* Each voice runs a frame behind the one before, so that their notes start in different frames. */
static void start_voice(Voice *voice, uint8_t place)
{
    const uint8_t *tune = current_tune;

    voice->order = empty_order;
    if (tune && !(music_is_off && (*tune & TUNE_LOOPS)))
        voice->order = ADDRESS_AT(tune + (uint8_t)((uint8_t)(place << 1) + 1));
    voice->event = empty_phrase;
    voice->event_wait = (uint8_t)(place + 1);
}

static void start_tune(const uint8_t *tune)
{
    current_tune = tune;
    start_voice(&melody, 0);
    start_voice(&bass, 1);
    start_voice(&third, 2);
}

void music_play(const uint8_t *tune)
{
    if (tune != current_tune || !(*tune & TUNE_LOOPS))
        start_tune(tune);
}

void music_stop(void)
{
    start_tune(0);
}

void music_toggle(void)
{
    music_is_off = !music_is_off;
    if (current_tune && (*current_tune & TUNE_LOOPS))
        start_tune(current_tune);
}

void sound_effect_at(const uint8_t *sound, uint8_t semitones)
{
    effect.base_note = (uint8_t)(sound[0] + semitones);
    effect.instrument = ADDRESS_AT(sound + 1);
    effect.event = sound + 3;
    effect.order = empty_order;
    effect.event_wait = 1;
    third.envelope_wait = 0;
}

void sound_effect(const uint8_t *sound)
{
    sound_effect_at(sound, 0);
}
