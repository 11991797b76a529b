#include "draw.h"
#include "ending.h"
#include "frame.h"
#include "game.h"
#include "hud.h"
#include "motion.h"
#include "rotor_music.h"
#include "round.h"
#include "screens.h"
#include "sound.h"
#include "view.h"

#define FRAMES_BEFORE_COUNT 10
#define FRAMES_OF_RESULT 110
#define FRAMES_OF_LIFE 60

static void draw_banner(const char *text)
{
    Intensity_a(BRIGHT);
    draw_text(FOOTER_TEXT_Y, PLAIN_TEXT + 2, text);
}

static void show_life(void)
{
    uint8_t frame;
    music_stop();
    music_play(tune_life);
    for (frame = 0; frame < FRAMES_OF_LIFE && !ending_is_dismissed(frame); frame++) {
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

    music_play(is_par ? tune_par : tune_solved);
    for (frame = 0; frame < FRAMES_OF_RESULT && !ending_is_dismissed(frame); frame++) {
        frame_next();
        if (points && frame >= FRAMES_BEFORE_COUNT) {
            points--;
            round.seconds_left--;
            if (frame & 1)
                sound_effect(sound_count);
        }
        view_numbers(BRIGHT);
        if (is_par && frame >= FRAMES_BEFORE_COUNT)
            ending_fireworks((uint8_t)(frame - FRAMES_BEFORE_COUNT));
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
    music_play(tune_time_up);
    for (frame = 0; frame < FRAMES_OF_RESULT && !ending_is_dismissed(frame); frame++) {
        frame_next();
        view_numbers(BRIGHT);
        hud_header(0, 0);
        draw_banner(TEXT("TIME UP"));
    }
}

void final_screen(uint8_t is_victory, uint8_t is_record)
{
    char score[sizeof "SCORE 65535"];

    text_append_number(text_append(score, TEXT("SCORE ")), game.score);
    music_play(is_victory ? tune_title : tune_game_over);
    ending_show(is_victory ? TEXT("ALL SORTED!") : TEXT("GAME OVER"), score, is_record, is_victory);
}
