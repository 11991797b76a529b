#include "play.h"

#include "cards.h"
#include "frame.h"
#include "input.h"
#include "labyrinth_music.h"
#include "page.h"
#include "records.h"
#include "sound.h"
#include "view.h"

#define PAUSE_CHORD (BUTTON_1 | BUTTON_4)
#define UNDO_CHORD (BUTTON_2 | BUTTON_3)
#define FRAMES_OF_LEAVING 25
#define FRAMES_PER_DEMONSTRATED_MOVE 100
#define LARGEST_COUNT 999
#define TIME_TO_EXPLORE CYCLES(768)

/* The first two have a way of the stick added. */
enum { WALK = 0, SLIDE = 4, UNDO = 8, NO_ACTION };
enum { ITEM_RESUME, ITEM_RESTART, ITEM_HELP, ITEM_MUSIC, ITEM_QUIT };

/* The tutorial says what to do, and accepts only that. */
typedef struct {
    uint8_t action, hint;
} Lesson;

static const Lesson lessons[] = {
    {WALK + STICK_RIGHT, HINT_WALK | HINT_RIGHT},
    {SLIDE + STICK_UP, HINT_SLIDE},
    {WALK + STICK_RIGHT, HINT_DOORS | HINT_RIGHT},
    {SLIDE + STICK_DOWN, HINT_RIDE},
    {UNDO, HINT_UNDO},
    {SLIDE + STICK_DOWN, HINT_RIDE},
    {WALK + STICK_RIGHT, HINT_LEAVE | HINT_RIGHT},
};

/* From tutorial/tutorial.toml. It is no part of the pack. */
extern const Plan tutorial;

/* Null in a level. */
static const Lesson *lesson;
static uint8_t is_demonstration;

static void update_count(void)
{
    page_set(NUMBER_SLIDES, maze.slides > LARGEST_COUNT ? (uint16_t)LARGEST_COUNT : maze.slides);
}

static void begin(const Plan *plan)
{
    frame_next();
    lesson = 0;
    if (plan == &tutorial)
        lesson = lessons;
    maze_begin(plan);
    view_begin();
    update_count();
    page_set(NUMBER_PAR, plan->par);
    music_play(tune_prowl);
}

static void draw(void)
{
    view_maze();
    if (lesson)
        page_draw(page_hint, lesson->hint);
    else
        view_counts();

    /* The time that is kept for a move or a new note is spare in most frames. */
    if (HAS_TIME(TIME_TO_EXPLORE)) {
        maze_explore();
        view_extras();
    }
}

/* Returns whether to play on. */
static uint8_t pause(void)
{
    uint8_t choice = ITEM_RESUME;

    for (;;) {
        choice = page_run(page_pause, music_is_off ? PAUSE_SILENT : 0, choice);
        if (choice == ITEM_HELP)
            show_help();
        else if (choice == ITEM_MUSIC)
            records_toggle_music();
        else
            break;
    }

    frame_transition = 0;
    if (choice == ITEM_RESTART)
        begin(maze.plan);
    return choice != ITEM_QUIT;
}

/* One action a frame: if both sticks are pushed in the same one, the first wins. */
static uint8_t read_action(void)
{
    if (buttons_pressed && input_chord(UNDO_CHORD))
        return UNDO;
    if (stick_pushed != STICK_NONE)
        return (uint8_t)((buttons_held ? SLIDE : WALK) + stick_pushed);
    if (second_stick_pushed != STICK_NONE)
        return (uint8_t)(SLIDE + second_stick_pushed);
    return NO_ACTION;
}

static uint8_t walk(uint8_t way)
{
    uint8_t outcome = maze_walk(way);

    if (outcome == TOOK_DIAMOND)
        sound_effect_at(sound_diamond, maze.diamonds_taken);
    else
        sound_effect(outcome == BLOCKED ? sound_bump : sound_step);
    if (outcome != BLOCKED)
        view_glide(way, PLAYER_GLIDES);
    return outcome;
}

static void slide(uint8_t way)
{
    uint8_t player = maze.player;

    if (maze_slide(way)) {
        sound_effect(sound_slide);
        view_glide(way, maze.player == player ? TILE_GLIDES : TILE_GLIDES | PLAYER_GLIDES);
    } else {
        sound_effect(sound_bump);
    }
}

static void undo(void)
{
    uint8_t hole = maze.hole;
    uint8_t way;

    /* A frame has time for only one. */
    while ((way = maze_undo()) == DIAMOND_PUT_BACK) {
        draw();
        frame_next();
    }

    if (way != NOTHING_TO_UNDO) {
        sound_effect(sound_undo);
        view_glide(way, maze.player == hole ? TILE_GLIDES | PLAYER_GLIDES : TILE_GLIDES);
    } else {
        sound_effect(sound_bump);
    }
}

/* Returns whether the player has left. */
static uint8_t act(uint8_t action)
{
    if (action == NO_ACTION) {
        /* A frame with a move has no time for this. */
        update_count();
    } else if (lesson && action != lesson->action) {
        sound_effect(sound_bump);
    } else {
        if (action == UNDO)
            undo();
        else if (action >= SLIDE)
            slide((uint8_t)(action - SLIDE));
        else if (walk(action) == WALKED_OUT)
            return 1;
        if (lesson)
            lesson++;
    }
    return 0;
}

static void leave(void)
{
    uint8_t frame;

    view_leave();
    for (frame = 0; frame < FRAMES_OF_LEAVING; frame++) {
        draw();
        frame_next();
        update_count();
    }
}

uint8_t play_level(const Plan *plan)
{
    uint8_t frames_idle = 0;

    begin(plan);
    for (;;) {
        uint8_t action;

        frame_next();
        action = read_action();
        if (is_demonstration) {
            if (buttons_pressed)
                return 0;
            action = NO_ACTION;
            if (++frames_idle == FRAMES_PER_DEMONSTRATED_MOVE) {
                frames_idle = 0;
                action = lesson->action;
            }
        } else if (buttons_pressed && input_chord(PAUSE_CHORD)) {
            if (!pause())
                return 0;
            continue;
        }

        if (act(action)) {
            leave();
            return 1;
        }
        draw();
    }
}

uint8_t play_tutorial(void)
{
    return play_level(&tutorial);
}

void play_demonstration(void)
{
    is_demonstration = 1;
    play_tutorial();
    is_demonstration = 0;
}
