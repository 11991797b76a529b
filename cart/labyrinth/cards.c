#include "cards.h"

#include "ending.h"
#include "font_art.h"
#include "frame.h"
#include "input.h"
#include "labyrinth_music.h"
#include "letters.h"
#include "pack.h"
#include "page.h"
#include "records.h"
#include "sound.h"
#include "view.h"

#define FRAMES_OF_STORY_CARD 250
#define FRAMES_OF_LEVEL_CARD 120
#define FRAMES_PER_DIAMOND 8
#define NAME_Y 24

uint8_t show_story(uint8_t can_stop)
{
    uint8_t card;

    for (card = STORY_RENT; card <= STORY_FORCE; card <<= 1) {
        uint8_t frames_left = FRAMES_OF_STORY_CARD;

        frame_begin_transition();
        do {
            frame_next();
            page_draw(page_story, card);
        } while (!buttons_pressed && --frames_left);

        if (buttons_pressed && can_stop)
            return 1;
    }
    return 0;
}

void show_help(void)
{
    uint8_t topic;

    for (topic = HELP_GOAL; topic <= HELP_CREDIT; topic <<= 1)
        page_run(page_help, topic, 0);
}

void draw_level_card(uint8_t level, uint8_t flags)
{
    const Plan *plan = (const Plan *)PACK_LEVEL(&pack, level);
    const char *name = (const char *)(plan + 1);

    page_set(NUMBER_LEVEL, (uint8_t)(level + 1));
    page_set(NUMBER_PAR, plan->par);
    page_set(NUMBER_SCORE, records.best_scores[level]);
    page_draw(page_level, flags);

    draw_light(BRIGHT);
    if (plan->name_x)
        draw_letters(NAME_Y, plan->name_x, LARGE_LETTERS, name);
    else
        draw_text(NAME_Y + 16, LARGE_TEXT, name);

    if (flags & LEVEL_CHOOSING) {
        view_stars(-14, records.best_stars[level]);
    } else {
        while (*name++ != TEXT_END)
            continue;
        draw_text(-6, PLAIN_TEXT - 1, name);
    }
}

void show_level_card(uint8_t level)
{
    uint8_t frames_left = FRAMES_OF_LEVEL_CARD;

    frame_begin_transition();
    do {
        frame_next();
        draw_level_card(level, 0);
    } while (!buttons_pressed && stick_pushed == STICK_NONE && --frames_left);
    input_await_release();
}

/* Returns the flags for the card's heading. */
static uint8_t announce(void)
{
    if (maze.diamonds_taken == maze.plan->diamonds && maze.slides <= maze.plan->par) {
        music_play(tune_perfect);
        return RESULT_PERFECT;
    }
    music_play(tune_escaped);
    return RESULT_ESCAPED;
}

/* From one zeroing of the beam, since the card has no time for three. */
static void draw_diamonds_taken(void)
{
    draw_from(-30, -8, DIGIT_SCALE);
    readout_draw(page_numbers + NUMBER_TAKEN);
    Draw_VLp(art_slash);
    readout_draw(page_numbers + NUMBER_DIAMONDS);
}

/* The diamonds are counted one by one, so that the score is seen to double. The heading waits for
 * that, which leaves those frames time to divide and to save. */
void show_result(uint8_t is_record)
{
    uint8_t counted = 0, frame = 0, flags = 0;

    music_stop();
    page_set(NUMBER_DIAMONDS, maze.plan->diamonds);
    frame_begin_transition();
    do {
        frame_next();
        if (!flags && frame++ % FRAMES_PER_DIAMOND == 0) {
            if (counted > maze.diamonds_taken) {
                flags = announce();
                if (is_record)
                    flags |= RESULT_RECORD;
            } else {
                sound_effect_at(sound_diamond, counted);
                page_set(NUMBER_TAKEN, counted);
                page_set(NUMBER_SCORE, maze_score(counted++));
            }
        }

        page_draw(page_result, flags);
        draw_light(NORMAL);
        draw_diamonds_taken();
        view_all_counts();
        view_stars(14, maze_stars((uint8_t)(counted - 1)));
    } while (!(buttons_pressed && flags));
}

void show_ending(uint16_t total, uint8_t flags)
{
    uint8_t frame = 0;

    page_set(NUMBER_SCORE, total);
    music_play(tune_theme);
    frame_begin_transition();
    do {
        frame_next();
        if (frame != 0xFF)
            frame++;
        page_draw(page_ending, flags);
        if (flags & ENDING_PAID)
            ending_fireworks((uint8_t)frame_count);
    } while (!ending_is_dismissed(frame));
}
