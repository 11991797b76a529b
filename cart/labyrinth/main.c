/* Labyrinth: the menus, the help and the records. */
#include "draw.h"
#include "ending.h"
#include "frame.h"
#include "high_score.h"
#include "input.h"
#include "labyrinth_art.h"
#include "labyrinth_music.h"
#include "maze.h"
#include "menu.h"
#include "play.h"
#include "save.h"
#include "sound.h"
#include "view.h"

/* clang-format off */
#pragma vx_copyright "2026"
#pragma vx_music vx_music_13
#pragma vx_title_size -8, 80
#ifdef TRIAL_LEVELS
#pragma vx_title_pos 32, -96
#pragma vx_title "LABYRINTH TRIAL"
#else
#pragma vx_title_pos 32, -60
#pragma vx_title "LABYRINTH"
#endif
/* clang-format on */

#define LOGO_SCALE 38
/* A designer's own levels must not take the records of the bundled ones. */
#ifdef TRIAL_LEVELS
#define SAVE_TAG 'l'
#else
#define SAVE_TAG 'L'
#endif
#define SAVE_VERSION 1
/* After the tutorial. */
#define LEVELS 4

enum { ITEM_START, ITEM_SELECT, ITEM_TUTORIAL, ITEM_HELP, ITEMS };

typedef struct {
    uint16_t best_game;
    uint16_t best_scores[LEVELS];
    uint8_t best_stars[LEVELS];
    uint8_t unused[2];
} Records;

static Records records;
static char best_line[sizeof "BEST 999999"];

static void draw_title(void)
{
    Intensity_a(BRIGHT);
    draw_from(62, -83, LOGO_SCALE);
    Draw_VLp(art_logo[0]);
    draw_from(62, -2, LOGO_SCALE);
    Draw_VLp(art_logo[1]);
    Intensity_a(NORMAL);
    draw_text(-80, PLAIN_TEXT, best_line);
    menu_begin(24);
    menu_item(TEXT("START GAME"));
    menu_item(TEXT("LEVEL SELECT"));
    menu_item(TEXT("TUTORIAL"));
    menu_item(TEXT("HELP"));
}

static void draw_level_list(void)
{
    char best[sizeof "BEST 65535"];
    uint8_t index;

    menu_begin(80);
    for (index = 0; index < LEVELS; index++)
        menu_item(maze_plan((uint8_t)(index + 1))->name);
    menu_item(TEXT("BACK"));
    if (menu_chosen == LEVELS)
        return;
    text_append_number(text_append(best, TEXT("BEST ")), records.best_scores[menu_chosen]);
    Intensity_a(NORMAL);
    draw_text(-72, PLAIN_TEXT, best);
    view_stars(-42, records.best_stars[menu_chosen]);
}

/* clang-format off */
static void show_help(void)
{
    menu_show_page(PAGE_LINE("ESCAPE") PAGE_LINE("WALK OUT BY THE") PAGE_LINE("GAP IN THE WALL.")
                   PAGE_LINE("SLIDE TILES TO") PAGE_LINE("JOIN THE PATHS"));
    menu_show_page(PAGE_LINE("SCORE") PAGE_LINE("EACH DIAMOND") PAGE_LINE("DOUBLES IT.")
                   PAGE_LINE("SLIDES DIVIDE IT.") PAGE_LINE("STEPS ARE FREE"));
    menu_show_page(PAGE_LINE("CONTROLS") PAGE_LINE("STICK: WALK") PAGE_LINE("WITH A BUTTON, OR")
                   PAGE_LINE("STICK 2: SLIDE") PAGE_LINE("1 AND 4: PAUSE"));
}
/* clang-format on */

/* `index` counts from the first level after the tutorial. Returns whether the player walked out. */
static uint8_t play_for_records(uint8_t index)
{
    uint16_t score;

    if (!play((uint8_t)(index + 1)))
        return 0;
    score = maze_score();
    if (score > records.best_scores[index] || maze_stars() > records.best_stars[index])
        save_request();
    if (score > records.best_scores[index])
        records.best_scores[index] = score;
    if (maze_stars() > records.best_stars[index])
        records.best_stars[index] = maze_stars();
    show_result();
    return 1;
}

static void publish_high_score(void)
{
    high_score_offer(records.best_game);
    high_score_append(text_append(best_line, TEXT("BEST ")));
}

static void play_game(void)
{
    char line[sizeof "TOTAL 65535"];
    uint16_t total = 0;
    uint8_t index, is_record;

    for (index = 0; index < LEVELS && play_for_records(index); index++) {
        uint16_t score = maze_score();
        total = score > (uint16_t)(0xFFFF - total) ? (uint16_t)0xFFFF : (uint16_t)(total + score);
    }
    if (!index)
        return;
    frame_next();
    is_record = total > records.best_game;
    if (is_record) {
        records.best_game = total;
        save_request();
        publish_high_score();
    }
    text_append_number(text_append(line, TEXT("TOTAL ")), total);
    ending_show(index == LEVELS ? TEXT("FREE AT LAST") : TEXT("GAME OVER"), line, is_record,
                index == LEVELS);
}

static void select_levels(void)
{
    uint8_t index = 0;
    while ((index = menu_run(LEVELS + 1, index, draw_level_list)) != LEVELS)
        play_for_records(index);
}

int main(void)
{
    input_open(1);
    save_open(&records, sizeof records, SAVE_TAG, SAVE_VERSION);
    publish_high_score();
    music_play(tune_title);
    for (;;) {
        uint8_t choice = menu_run(ITEMS, ITEM_START, draw_title);
        if (choice == ITEM_START)
            play_game();
        else if (choice == ITEM_SELECT)
            select_levels();
        else if (choice == ITEM_HELP)
            show_help();
        else if (play(TUTORIAL))
            show_result();
    }
    return 0;
}
