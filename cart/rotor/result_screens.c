#include "draw.h"
#include "font_art.h"
#include "frame.h"
#include "game.h"
#include "hud.h"
#include "input.h"
#include "motion.h"
#include "round.h"
#include "screens.h"
#include "sound.h"
#include "tunes.h"
#include "view.h"

/* A press meant for the last turn must not also dismiss the result. */
#define FRAMES_BEFORE_SKIP 25
#define FRAMES_BEFORE_COUNT 10
#define FRAMES_OF_RESULT 110
#define FRAMES_OF_LIFE 60
#define FRAMES_OF_FINAL_SCREEN (15 * FRAMES_PER_SECOND)

/* Page y and x. */
static const int8_t firework_spots[] = {-60, -60, 70, 55, -70, 50, 75, -50, -75, -5, 80, 5, -55, 65, 65, -65};

static uint8_t is_dismissed(uint16_t frame)
{
    return buttons_pressed && frame >= FRAMES_BEFORE_SKIP;
}

/* Two bursts, half a life apart, that grow and fade for 32 frames. */
static void draw_fireworks(uint8_t frame)
{
    uint8_t burst;
    for (burst = 0; burst < 2; burst++, frame += 32 + 16) {
        const int8_t *spot = &firework_spots[(frame >> 4) & 14];
        uint8_t age = frame & 31;
        Intensity_a((uint8_t)(BRIGHT - (uint8_t)(age << 1)));
        draw_from(spot[0], spot[1], (uint8_t)(age + 4));
        Draw_VLp(art_burst);
    }
}

static void draw_banner(const char *text)
{
    Intensity_a(BRIGHT);
    draw_text(FOOTER_TEXT_Y, PLAIN_TEXT + 2, text);
}

static void show_life(void)
{
    uint8_t frame;
    sound_stop();
    sound_play(VOICE_LEAD, life_tune);
    for (frame = 0; frame < FRAMES_OF_LIFE && !is_dismissed(frame); frame++) {
        frame_next();
        view_numbers(BRIGHT);
        hud_header(0, 0);
        draw_banner(TEXT("EXTRA LIFE"));
    }
}

void solved_screen(uint8_t points, uint8_t earned_life)
{
    uint8_t is_par = round.turns <= level.facts.par;
    uint8_t frame;

    sound_play(VOICE_LEAD, is_par ? par_tune : solved_tune);
    if (is_par)
        sound_play(VOICE_BASS, par_bass);
    for (frame = 0; frame < FRAMES_OF_RESULT && !is_dismissed(frame); frame++) {
        frame_next();
        if (points && frame >= FRAMES_BEFORE_COUNT) {
            points--;
            round.seconds_left--;
            if (frame & 1)
                sound_effect(count_sound);
        }
        view_numbers(BRIGHT);
        if (is_par && frame >= FRAMES_BEFORE_COUNT)
            draw_fireworks((uint8_t)(frame - FRAMES_BEFORE_COUNT));
        else
            view_rotors(NO_ROTOR, (uint8_t)(FAINT + (uint8_t)(frame_pulse(0) << 2)));
        hud_header(round.seconds_left, points);
        draw_banner(is_par ? TEXT("PAR!") : TEXT("SOLVED"));
    }
    if (earned_life)
        show_life();
}

void time_up_screen(void)
{
    uint8_t frame;
    sound_play(VOICE_LEAD, time_up_tune);
    for (frame = 0; frame < FRAMES_OF_RESULT && !is_dismissed(frame); frame++) {
        frame_next();
        view_numbers(BRIGHT);
        hud_header(0, 0);
        draw_banner(TEXT("TIME UP"));
    }
}

void final_screen(uint8_t is_victory, uint8_t is_record)
{
    char line[sizeof "SCORE 65535"];
    uint16_t frame;

    text_append_number(text_append(line, TEXT("SCORE ")), game.score);
    sound_play(VOICE_LEAD, is_victory ? title_tune : game_over_tune);
    if (is_victory)
        sound_play(VOICE_BASS, title_bass);
    for (frame = 0; frame < FRAMES_OF_FINAL_SCREEN && !is_dismissed(frame); frame++) {
        frame_next();
        Intensity_a(BRIGHT);
        draw_text(36, LARGE_TEXT, is_victory ? TEXT("ALL SORTED!") : TEXT("GAME OVER"));
        draw_text(4, PLAIN_TEXT, line);
        if (is_record) {
            Intensity_a((uint8_t)(BRIGHT - (uint8_t)(frame_pulse(0) * 3)));
            draw_text(-20, PLAIN_TEXT, TEXT("NEW BEST"));
        }
        if (is_victory)
            draw_fireworks((uint8_t)frame);
    }
}
