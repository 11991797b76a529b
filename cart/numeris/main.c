/* Numeris OCT, after Yprit's design: the title, the help and the high score. */
#include "draw.h"
#include "ending.h"
#include "frame.h"
#include "high_score.h"
#include "input.h"
#include "menu.h"
#include "numeris_art.h"
#include "numeris_music.h"
#include "play.h"
#include "save.h"
#include "sound.h"
#include "well.h"

/* clang-format off */
#pragma vx_copyright "2026"
#pragma vx_music vx_music_13
#pragma vx_title_size -8, 80
#pragma vx_title_pos 32, -72
#pragma vx_title "NUMERIS OCT"
/* clang-format on */

#define LOGO_SCALE 45
#define SAVE_TAG 'N'
#define SAVE_VERSION 1

enum { ITEM_PLAY, ITEM_HELP, ITEMS };

typedef struct {
    uint16_t best_hundreds;
    uint8_t unused[SAVE_ROW - 2];
} Records;

static Records records;
static char best_line[sizeof "BEST 999900"];

static void append_score(char *line, uint16_t hundreds)
{
    line = text_append_number(line, hundreds);
    if (hundreds)
        text_append(line, TEXT("00"));
}

static void publish_high_score(void)
{
    char digits[sizeof "999900"];
    append_score(digits, records.best_hundreds);
    high_score_offer_text(digits);
    high_score_append(text_append(best_line, TEXT("BEST ")));
}

static void draw_title(void)
{
    Intensity_a(BRIGHT);
    draw_from(58, -83, LOGO_SCALE);
    Draw_VLp(art_logo[0]);
    draw_from(58, 2, LOGO_SCALE);
    Draw_VLp(art_logo[1]);
    draw_text(46, LARGE_TEXT, TEXT("OCT"));
    Intensity_a(NORMAL);
    draw_text(18, SMALL_TEXT, TEXT("AFTER YPRIT"));
    draw_text(-92, PLAIN_TEXT, best_line);
    menu_begin(-28);
    menu_item(TEXT("PLAY"));
    menu_item(TEXT("HELP"));
}

/* clang-format off */
static void show_help(void)
{
    menu_show_page(PAGE_LINE("ADD") PAGE_LINE("A BLOCK ADDS ITS") PAGE_LINE("VALUE TO THE")
                   PAGE_LINE("COLUMN THAT IT") PAGE_LINE("LANDS ON"));
    menu_show_page(PAGE_LINE("CARRY") PAGE_LINE("8 BLOCKS BECOME 1") PAGE_LINE("TO THEIR LEFT.")
                   PAGE_LINE("OFF THE EDGE,") PAGE_LINE("THE GAME IS OVER"));
    menu_show_page(PAGE_LINE("SCORE") PAGE_LINE("555555  100") PAGE_LINE("666666  200")
                   PAGE_LINE("777777  500"));
    menu_show_page(PAGE_LINE("CONTROLS") PAGE_LINE("STICK: MOVE") PAGE_LINE("DOWN: FASTER")
                   PAGE_LINE("2, 3, 4: DROP") PAGE_LINE("1: PAUSE"));
}
/* clang-format on */

static void end_game(void)
{
    char score[sizeof "SCORE 999900"];
    uint8_t is_record = well.hundreds > records.best_hundreds;

    frame_next();
    if (is_record) {
        records.best_hundreds = well.hundreds;
        save_request();
        publish_high_score();
    }
    music_play(tune_overflow);
    append_score(text_append(score, TEXT("SCORE ")), well.hundreds);
    ending_show(TEXT("GAME OVER"), score, is_record, is_record);
}

int main(void)
{
    input_open(0);
    save_open(&records, sizeof records, SAVE_TAG, SAVE_VERSION);
    publish_high_score();
    music_play(tune_title);
    for (;;) {
        if (menu_run(ITEMS, ITEM_PLAY, draw_title) == ITEM_HELP) {
            show_help();
        } else {
            music_stop();
            play();
            end_game();
        }
    }
    return 0;
}
