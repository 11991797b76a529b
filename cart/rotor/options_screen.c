#include "draw.h"
#include "font_art.h"
#include "frame.h"
#include "game.h"
#include "input.h"
#include "menu.h"
#include "motion.h"
#include "records.h"
#include "rotor_art.h"
#include "screens.h"
#include "sound.h"
#include "view.h"

#define IDLE_FRAMES (30 * FRAMES_PER_SECOND)
/* The line under the preview takes turns, because a frame has no time for three. */
#define FRAMES_PER_CAPTION 110
enum { CAPTION_NAME, CAPTION_LESSON, CAPTION_PAR, CAPTIONS };

#define LEVEL_Y 62
#define CAPTION_Y (-62)

uint8_t chosen_mode, chosen_level;

static Readout level_number;
static uint8_t caption, caption_frames;

static void step_level(uint8_t upwards)
{
    if (upwards)
        chosen_level = chosen_level == LEVEL_COUNT - 1 ? (uint8_t)0 : (uint8_t)(chosen_level + 1);
    else
        chosen_level = (uint8_t)((chosen_level ? chosen_level : (uint8_t)LEVEL_COUNT) - 1);
}

/* The stick does what buttons 1 to 3 do. Returns whether the level changed. */
static uint8_t follow_player(void)
{
    uint8_t upwards = (buttons_pressed & BUTTON_2) || stick_pushed == STICK_RIGHT;
    uint8_t steps = upwards || (buttons_pressed & BUTTON_3) || stick_pushed == STICK_LEFT;
    uint8_t switches =
        (buttons_pressed & BUTTON_1) || stick_pushed == STICK_UP || stick_pushed == STICK_DOWN;

    if (switches)
        chosen_mode = chosen_mode == MODE_ARCADE ? MODE_TRAINING : MODE_ARCADE;
    if (steps)
        step_level(upwards);
    if (switches || steps)
        sound_effect(sound_menu_move);
    return steps;
}

static void load_preview(char *par_line)
{
    uint8_t best = records_best_turns(chosen_level);

    view_load_level(chosen_level);
    motion_stop();
    readout_set(&level_number, (uint16_t)chosen_level + 1);
    par_line = text_append_number(text_append(par_line, TEXT("PAR ")), level.facts.par);
    if (best)
        text_append_number(text_append(par_line, TEXT("  BEST ")), best);
    caption = CAPTION_NAME;
    caption_frames = 0;
}

static void draw_preview(const char *par_line)
{
    view_halve(1);
    view_rotors(ALL_ROTORS, NORMAL);
    view_halve(0);

    if (++caption_frames == FRAMES_PER_CAPTION) {
        caption_frames = 0;
        if (++caption == CAPTIONS)
            caption = CAPTION_NAME;
    }
    Intensity_a(BRIGHT);
    if (caption == CAPTION_NAME)
        draw_text(CAPTION_Y, PLAIN_TEXT, level.name);
    else
        draw_text(CAPTION_Y, SMALL_TEXT,
                  caption == CAPTION_LESSON && level.facts.lesson_size ? level.lesson : par_line);
}

static void draw_choices(void)
{
    Intensity_a(BRIGHT);
    draw_text(110, PLAIN_TEXT + 2,
              chosen_mode == MODE_ARCADE ? TEXT("1 ARCADE") : TEXT("1 TRAINING"));
    draw_text(-102, PLAIN_TEXT + 2, TEXT("4 START"));
    draw_from(LEVEL_Y, (int8_t)(3 - (int8_t)readout_width(&level_number)), 2 * DIGIT_SCALE + 3);
    readout_draw(&level_number);

    Intensity_a(DIM);
    draw_from(LEVEL_Y + 5, -60, DIGIT_SCALE);
    Draw_VLp(art_step_left);
    Draw_VLp(art_digit[3]);
    draw_from(LEVEL_Y + 5, 40, DIGIT_SCALE);
    Draw_VLp(art_digit[2]);
    Draw_VLp(art_step_right);
}

uint8_t options_screen(void)
{
    char par_line[sizeof "PAR 99  BEST 255"];
    uint16_t idle_frames;
    uint8_t is_stale = 1;

    for (idle_frames = 0; idle_frames < IDLE_FRAMES; idle_frames++) {
        frame_next();
        if (buttons_pressed || stick_pushed != STICK_NONE)
            idle_frames = 0;
        is_stale |= follow_player();
        if (is_stale)
            load_preview(par_line);
        else
            draw_preview(par_line);
        is_stale = 0;
        draw_choices();
        if (buttons_pressed & BUTTON_4) {
            sound_effect(sound_menu_choose);
            return 1;
        }
    }
    return 0;
}
