#include "hud.h"

#include "draw.h"
#include "font_art.h"
#include "frame.h"
#include "game.h"
#include "rotor_art.h"
#include "round.h"

#define HEADER_Y 104
#define FOOTER_Y (-115)
#define MARGIN 90
#define SECONDS_OF_HURRY 10

static Readout score, lives, clock, turns, par;

void hud_header(uint8_t seconds, uint8_t uncounted)
{
    Intensity_a(NORMAL);
    if (game.mode == MODE_ARCADE) {
        readout_set(&score, game.score - uncounted);
        draw_from(HEADER_Y, -MARGIN, DIGIT_SCALE);
        readout_draw(&score);
        readout_set(&lives, game.lives);
        draw_from(HEADER_Y, -4, DIGIT_SCALE);
        Draw_VLp(art_heart);
        readout_draw(&lives);
    }
    if (seconds <= SECONDS_OF_HURRY && round_is_open())
        Intensity_a((uint8_t)(BRIGHT - (uint8_t)(frame_pulse(0) * 3)));
    readout_set(&clock, seconds);
    draw_from(HEADER_Y, (int8_t)(MARGIN + 2 - readout_width(&clock)), DIGIT_SCALE);
    readout_draw(&clock);
}

void hud_footer(void)
{
    readout_set(&turns, round.turns);
    readout_set(&par, level.facts.par);
    Intensity_a(NORMAL);
    draw_from(FOOTER_Y, (int8_t)(-3 - (int8_t)readout_width(&turns)), DIGIT_SCALE);
    readout_draw(&turns);
    Draw_VLp(art_slash);
    readout_draw(&par);
}
