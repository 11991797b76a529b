/* The mode and the first level, with a preview of that. */
#include "frame.h"
#include "game.h"
#include "hud.h"
#include "input.h"
#include "menu.h"
#include "page.h"
#include "records.h"
#include "rotor_music.h"
#include "screens.h"
#include "sound.h"
#include "view.h"

#define IDLE_FRAMES (30 * FRAMES_PER_SECOND)
/* What is under the preview takes turns with the level's record, as this bit of the frame does. */
#define RECORD_SWAP 64
#define NAME_Y (-66)
#define STARS_Y (-70)

uint8_t chosen_mode, chosen_level;

void step_chosen_level(uint8_t upwards)
{
    if (!upwards)
        chosen_level = (uint8_t)((chosen_level ? chosen_level : pack.level_count) - 1);
    else if (++chosen_level == pack.level_count)
        chosen_level = 0;
    sound_effect(sound_menu_move);
}

/* The stick does what buttons 1 to 3 do. Returns whether the level changed. */
static uint8_t follow_player(void)
{
    uint8_t upwards = (buttons_pressed & BUTTON_2) || stick_pushed == STICK_RIGHT;

    if ((buttons_pressed & BUTTON_1) || stick_pushed <= STICK_DOWN) {
        chosen_mode ^= MODE_ARCADE ^ MODE_TRAINING;
        sound_effect(sound_menu_move);
        screen_frame = 0;
    }
    if (!upwards && !(buttons_pressed & BUTTON_3) && stick_pushed != STICK_LEFT)
        return 0;
    step_chosen_level(upwards);
    return 1;
}

static void load_preview(void)
{
    view_load_level(&pack, chosen_level);
    view_size = HALF_SIZE;
    page_set(NUMBER_LEVEL, (uint16_t)chosen_level + 1);
    page_set(NUMBER_TURNS, records_best_turns(chosen_level));
    screen_frame = 0;
}

static void draw_options(void)
{
    uint8_t best = records_best_turns(chosen_level);
    uint8_t flags = chosen_mode == MODE_ARCADE ? OPTIONS_ARCADE : 0;

    if (!best || !((uint8_t)screen_frame & RECORD_SWAP)) {
        page_draw(page_options, flags | OPTIONS_PLAY);
        if (frame_has_time(TEXT_TIME(level.lesson - level.name)))
            draw_text(NAME_Y, PLAIN_TEXT, level.name);
        return;
    }
    page_draw(page_options, best == TURNS_UNCOUNTED ? flags : flags | OPTIONS_BEST);
    hud_stars(STARS_Y, 0, records_stars(chosen_level));
}

uint8_t options_screen(void)
{
    screen_wants_pause = 0;
    load_preview();
    music_play(tune_title);
    frame_begin_transition();

    for (; screen_frame < IDLE_FRAMES; screen_frame++) {
        uint8_t is_stale;

        frame_next();
        is_stale = follow_player();
        if (buttons_pressed & BUTTON_4) {
            sound_effect(sound_menu_choose);
            return 1;
        }

        /* A frame has time to load a preview or to draw one. */
        if (is_stale)
            load_preview();
        draw_options();
        if (!is_stale)
            view_preview();
    }
    frame_next();
    return 0;
}
