/* TimeWaste, after TICT's design: the title, and the way from screen to screen. */
#include "dialogs.h"
#include "draw.h"
#include "ending.h"
#include "frame.h"
#include "game.h"
#include "input.h"
#include "menu.h"
#include "play.h"
#include "records.h"
#include "sound.h"
#include "timewaste_art.h"
#include "timewaste_music.h"

/* clang-format off */
#pragma vx_copyright "2026"
#pragma vx_music vx_music_13
#pragma vx_title_size -8, 80
#pragma vx_title_pos 32, -60
#pragma vx_title "TIMEWASTE"
/* clang-format on */

enum { ITEM_PLAY, ITEM_LEVEL, ITEM_OPTIONS, ITEM_HELP, ITEMS };

static uint8_t options;
static char level_line[sizeof "LEVEL 20"];

static void draw_title(void)
{
    Intensity_a(BRIGHT);
    draw_from(52, -54, 37);
    Draw_VLp(art_time);
    draw_from(15, -54, 37);
    Draw_VLp(art_waste);
    Intensity_a(NORMAL);
    draw_text(4, SMALL_TEXT, TEXT("AFTER TICT"));
    menu_begin(-20);
    menu_item(records_has_game() ? TEXT("CONTINUE") : TEXT("PLAY"));
    menu_item(level_line);
    menu_item(TEXT("OPTIONS"));
    menu_item(TEXT("HELP"));
}

static void deal(void)
{
    game_begin(records_active_level(), options);
    play_deal();
}

static void end_game(void)
{
    char score[sizeof "SCORE 9999"];
    uint8_t is_record;

    frame_next();
    is_record = records_close_game();
    music_play(is_record ? tune_record : tune_full);
    text_append_number(text_append(score, TEXT("SCORE ")), game.score);
    ending_show(TEXT("GAME OVER"), score, is_record, is_record);
}

/* A game that is given up counts as it stands. */
static void start_again(uint8_t level)
{
    frame_next();
    records_close_game();
    if (level != records_active_level())
        records_set_active_level(level);
    deal();
}

/* Returns the last dialog's outcome. */
static uint8_t run_pause_menu(void)
{
    uint8_t choice = dialog_pause();

    if (choice == PAUSE_STATISTICS)
        return dialog_statistics();
    if (choice == PAUSE_NEW_GAME)
        start_again(game.level);
    if (choice != PAUSE_LEVEL)
        return choice;
    choice = dialog_level(game.level);
    if (choice >= CANCELLED)
        return choice;
    start_again(choice);
    return PAUSE_RESUME;
}

static void run_game(void)
{
    for (;;) {
        uint8_t outcome = BOSS_CAME;

        switch (play()) {
        case PLAY_BOARD_FULL:
            return;
        case PLAY_MENU:
            outcome = run_pause_menu();
            if (outcome == PAUSE_QUIT)
                return;
            break;
        case PLAY_SHOP:
            outcome = dialog_shop();
            if (outcome < WARES)
                play_buy(outcome);
            break;
        }
        if (outcome == BOSS_CAME) {
            music_stop();
            records_suspend_game();
            dialog_boss();
        }
    }
}

static void start_game(void)
{
    music_stop();
    if (records_has_game()) {
        records_restore_game();
        play_continue();
    } else {
        deal();
    }
    run_game();
    end_game();
}

/* Another level is another game, so the one that was put away ends as it stands. */
static void choose_level(void)
{
    uint8_t level = dialog_level(records_active_level());

    if (level >= CANCELLED || level == records_active_level())
        return;
    if (records_has_game()) {
        records_restore_game();
        records_close_game();
    }
    records_set_active_level(level);
}

int main(void)
{
    uint8_t item;

    play_open();
    input_open(0);
    records_open();
    music_play(tune_title);
    for (;;) {
        frame_next();
        text_append_number(text_append(level_line, TEXT("LEVEL ")),
                           (uint16_t)records_active_level() + 1);
        item = menu_run(ITEMS, ITEM_PLAY, draw_title);
        if (item == ITEM_PLAY)
            start_game();
        else if (item == ITEM_LEVEL)
            choose_level();
        else if (item == ITEM_OPTIONS)
            options = dialog_options(options);
        else
            dialog_help();
    }
    return 0;
}
