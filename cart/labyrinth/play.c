#include "play.h"

#include "draw.h"
#include "ending.h"
#include "frame.h"
#include "input.h"
#include "labyrinth_music.h"
#include "maze.h"
#include "menu.h"
#include "sound.h"
#include "view.h"

#define PAUSE_CHORD (BUTTON_1 | BUTTON_4)
#define FRAMES_OF_NAME 60
#define FRAMES_OF_LEAVING 25
#define FRAMES_PER_STAR 20

enum { ITEM_RESUME, ITEM_RESTART, ITEM_QUIT, ITEMS };

static void draw_pause(void)
{
    menu_begin_pause();
    menu_item(TEXT("RESTART"));
    menu_item(TEXT("QUIT"));
}

/* The tutorial's level needs each of these in turn. */
static void draw_lesson(void)
{
    const char *lines = PAGE_LINE("FIND THE GAP") PAGE_LINE("IN THE WALL");
    if (!maze.diamonds_taken)
        lines = PAGE_LINE("THE STICK WALKS") PAGE_LINE("TO A DIAMOND");
    else if (!maze.tile_moves)
        lines = PAGE_LINE("BUTTON AND STICK") PAGE_LINE("SLIDE A TILE");
    else if (maze.diamonds_taken != maze.plan.diamonds)
        lines = PAGE_LINE("TAKE THEM ALL,") PAGE_LINE("SLIDING LITTLE");
    Intensity_a(BRIGHT);
    draw_text(-98, PLAIN_TEXT, draw_text(-80, PLAIN_TEXT, lines + 1) + 1);
}

static void slide(uint8_t way)
{
    uint8_t cell = maze_slide(way);
    sound_effect(cell == NO_CELL ? sound_bump : sound_slide);
    if (cell != NO_CELL)
        view_glide(way, cell, cell == maze.plan.player);
}

/* Returns whether the player has left. */
static uint8_t walk(uint8_t way)
{
    uint8_t outcome = maze_walk(way);
    sound_effect(outcome == BLOCKED ? sound_bump : sound_step);
    if (outcome == TOOK_DIAMOND)
        sound_effect(sound_diamond);
    if (outcome == WALKED || outcome == TOOK_DIAMOND)
        view_glide(way, NO_CELL, 1);
    return outcome == WALKED_OUT;
}

/* One move a frame: if both sticks are pushed in the same one, the first wins. */
static uint8_t follow_player(void)
{
    if (stick_pushed != STICK_NONE && !buttons_held)
        return walk(stick_pushed);
    if (stick_pushed != STICK_NONE)
        slide(stick_pushed);
    else if (second_stick_pushed != STICK_NONE)
        slide(second_stick_pushed);
    return 0;
}

static void begin(uint8_t level)
{
    uint8_t frame;

    /* The busiest levels have no time for the title's tune. */
    music_stop();
    frame_next();
    maze_begin(level);
    view_begin();
    for (frame = 0; frame < FRAMES_OF_NAME; frame++) {
        frame_next();
        Intensity_a(BRIGHT);
        draw_text(6, LARGE_TEXT, maze.plan.name);
    }
}

static void leave(void)
{
    uint8_t frame;

    view_leave();
    music_play(tune_exit);
    for (frame = 0; frame < FRAMES_OF_LEAVING; frame++) {
        view_maze();
        view_counts();
        frame_next();
    }
}

uint8_t play(uint8_t level)
{
    begin(level);
    for (;;) {
        frame_next();
        if (input_chord(PAUSE_CHORD)) {
            uint8_t choice = menu_run(ITEMS, ITEM_RESUME, draw_pause);
            if (choice == ITEM_QUIT)
                return 0;
            if (choice == ITEM_RESTART)
                begin(level);
        } else if (follow_player()) {
            leave();
            return 1;
        } else {
            view_maze();
            view_counts();
            if (level == TUTORIAL)
                draw_lesson();
        }
    }
}

void show_result(void)
{
    char diamonds[sizeof "11/11 DIAMONDS"], moves[sizeof "SLIDES 65535"],
        score[sizeof "SCORE 65535"];
    char *end = text_append(text_append_number(diamonds, maze.diamonds_taken), TEXT("/"));
    uint8_t frame = 0, stars = 0;

    text_append(text_append_number(end, maze.plan.diamonds), TEXT(" DIAMONDS"));
    text_append_number(text_append(moves, TEXT("SLIDES ")), maze.tile_moves);
    text_append_number(text_append(score, TEXT("SCORE ")), maze_score());
    do {
        frame_next();
        if (frame < 4 * FRAMES_PER_STAR && ++frame % FRAMES_PER_STAR == 0 && stars < maze_stars()) {
            stars++;
            sound_effect(sound_star);
        }
        view_stars(52, stars);
        Intensity_a(NORMAL);
        draw_text(14, PLAIN_TEXT, diamonds);
        draw_text(-6, PLAIN_TEXT, moves);
        Intensity_a(BRIGHT);
        draw_text(-34, PLAIN_TEXT + 2, score);
        if (stars == 3)
            ending_fireworks((uint8_t)frame_count);
    } while (!ending_is_dismissed(frame));
}
