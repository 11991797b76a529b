/* The map: a chapter is a rotor, with six levels and their stars at its corners. */
#include "font_art.h"
#include "frame.h"
#include "hud.h"
#include "input.h"
#include "level.h"
#include "page.h"
#include "records.h"
#include "rotor_art.h"
#include "screens.h"

#define IDLE_FRAMES (30 * FRAMES_PER_SECOND)
#define FRAMES_OF_NEW_CHAPTER 110
#define FRAMES_OF_WORD 60
#define MOST_STARS_WITH_WORD 8
#define NAME_Y (-100)
#define STARS_BELOW 9
#define HALF_A_NUMBER 8
#define UNCHOSEN 0x54

/* The feet of the levels' numbers, clockwise from the top left. */
static const Point corners[LEVELS_PER_CHAPTER] = {{66, -38}, {66, 38},   {2, 76},
                                                  {-62, 38}, {-62, -38}, {2, -76}};

static uint8_t shown_level, first_level;
/* Worked out once for a chapter, since a frame has no time to. */
static uint8_t stars[LEVELS_PER_CHAPTER];
static uint8_t chapter_stars, first_tens, first_units;
/* With many stars, a frame has time for the word "chapter" or for the level's name. The word comes
 * first. */
static uint8_t frames_of_word;

static void turn_to_shown_level(void)
{
    uint8_t chapter = shown_level / LEVELS_PER_CHAPTER;
    uint8_t old_first_level = first_level;
    uint8_t slot;

    first_level = (uint8_t)(chapter * LEVELS_PER_CHAPTER);

    first_tens = 0;
    for (first_units = (uint8_t)(first_level + 1); first_units >= 10; first_units -= 10)
        first_tens++;

    chapter_stars = 0;
    for (slot = 0; slot < LEVELS_PER_CHAPTER; slot++) {
        stars[slot] = records_stars((uint8_t)(first_level + slot));
        chapter_stars += stars[slot];
    }

    if (first_level != old_first_level) {
        frame_begin_transition();
        frames_of_word = FRAMES_OF_WORD;
    }
    page_set(NUMBER_LEVEL, (uint16_t)chapter + 1);
    level_load(&pack, shown_level);
}

static void draw_map(void)
{
    const Point *corner = corners;
    uint8_t index = first_level;
    uint8_t has_time_for_both = chapter_stars <= MOST_STARS_WITH_WORD;
    uint8_t tens = first_tens, units = first_units;
    uint8_t slot;

    page_draw(page_map, frames_of_word || has_time_for_both ? MAP_WORD : 0);
    for (slot = 0; slot < LEVELS_PER_CHAPTER && index < pack.level_count;
         slot++, index++, corner++) {
        draw_light(index == shown_level ? BRIGHT : UNCHOSEN);
        if (index == shown_level)
            draw_figure(corner->y, corner->x, art_map_cursor);
        if (stars[slot])
            hud_stars((int8_t)(corner->y - STARS_BELOW), corner->x, stars[slot]);
        else
            draw_from(corner->y, (int8_t)(corner->x - HALF_A_NUMBER), DIGIT_SCALE);

        Draw_VLp(art_digit[tens]);
        Draw_VLp(art_digit[units]);
        if (++units == 10) {
            units = 0;
            tens++;
        }
    }

    if (frames_of_word && !has_time_for_both) {
        frames_of_word--;
    } else if (frame_has_time(TEXT_TIME(level.lesson - level.name))) {
        draw_light(BRIGHT);
        draw_text(NAME_Y, PLAIN_TEXT, level.name);
    }
}

/* Left and right step by a level, and up and down by a chapter. */
static void follow_stick_and_draw(void)
{
    uint8_t steps = stick_pushed <= STICK_DOWN ? LEVELS_PER_CHAPTER : 1;

    if (stick_pushed != STICK_NONE) {
        /* Down and right, the odd ways, lead to later levels. */
        while (steps--)
            step_chosen_level(stick_pushed & 1);
        shown_level = chosen_level;
        turn_to_shown_level();
        screen_frame = 0;
    } else {
        draw_map();
    }
}

static void open_at(uint8_t level_index)
{
    frames_of_word = FRAMES_OF_WORD;
    shown_level = level_index;
    turn_to_shown_level();
}

uint8_t map_screen(void)
{
    open_at(chosen_level);
    return screen_run(IDLE_FRAMES, follow_stick_and_draw);
}

void chapter_screen(uint8_t level_index)
{
    open_at(level_index);
    screen_run_after_play(FRAMES_OF_NEW_CHAPTER, draw_map);
}
