#include "dialogs.h"

#include "draw.h"
#include "frame.h"
#include "game.h"
#include "input.h"
#include "menu.h"
#include "records.h"
#include "sound.h"
#include "twcfg.h"

#define LINES 4

/* Written once, since numbers take too long to work out in a frame that is full of text. */
static char lines[LINES][sizeof "MOST AT ONCE 81"];
static uint8_t switches;

static void write_line(uint8_t line, const char *label, uint16_t value)
{
    text_append_number(text_append(lines[line], label), value);
}

static void draw_lines(const char *heading)
{
    uint8_t line;
    Intensity_a(BRIGHT);
    draw_text(64, LARGE_TEXT, heading);
    Intensity_a(NORMAL);
    for (line = 0; line < LINES; line++)
        draw_text((int8_t)(20 - (int8_t)(line * 22)), PLAIN_TEXT, lines[line]);
}

/* What the button that closed a dialog makes of its choice. */
static uint8_t outcome(uint8_t choice)
{
    if (BIOS_BUTTONS_HELD & BUTTON_2)
        return BOSS_CAME;
    return BIOS_BUTTONS_HELD & BUTTON_4 ? choice : CANCELLED;
}

static void draw_pause(void)
{
    menu_begin(40);
    menu_item(TEXT("RESUME"));
    menu_item(TEXT("STATISTICS"));
    menu_item(TEXT("NEW GAME"));
    menu_item(TEXT("CHANGE LEVEL"));
    menu_item(TEXT("QUIT"));
}

uint8_t dialog_pause(void)
{
    return outcome(menu_run(PAUSE_ITEMS, PAUSE_RESUME, draw_pause));
}

static void draw_shop(void)
{
    uint8_t ware;
    Intensity_a(NORMAL);
    draw_text(64, LARGE_TEXT, TEXT("BUY"));
    draw_text(-70, PLAIN_TEXT, lines[WARES]);
    menu_begin(20);
    for (ware = 0; ware < WARES; ware++)
        menu_item(lines[ware]);
}

static void write_price(uint8_t line, const char *label, uint16_t price)
{
    if (price)
        write_line(line, label, price);
    else
        text_append(text_append(lines[line], label), TEXT("--"));
}

uint8_t dialog_shop(void)
{
    frame_next();
    write_price(WARE_BOMB, TEXT("BOMB "), game_price(WARE_BOMB));
    write_price(WARE_JOKER, TEXT("JOKER "), game_price(WARE_JOKER));
    write_price(WARE_SHUFFLE, TEXT("SHUFFLE "), game_price(WARE_SHUFFLE));
    write_line(WARES, TEXT("YOU HAVE "), game.score);
    return outcome(menu_run(WARES, WARE_BOMB, draw_shop));
}

uint8_t dialog_level(uint8_t index)
{
    char heading[sizeof "< LEVEL 20 >"];

    input_await_release();
    while (!buttons_pressed) {
        const Level *level = level_at(index);
        frame_next();
        text_append(text_append_number(text_append(heading, TEXT("< LEVEL ")), (uint16_t)index + 1),
                    TEXT(" >"));
        write_line(0, TEXT("SHAPES "), level->kinds);
        write_line(1, TEXT("PIECES "), level->first_pieces);
        text_append(
            text_append_number(text_append(lines[2], TEXT("FRAMED ")), level->framed_percent),
            TEXT("%"));
        write_line(3, TEXT("BEST "), records_high_score(index));
        do {
            frame_next();
            draw_lines(heading);
        } while (!buttons_pressed && stick_pushed != STICK_LEFT && stick_pushed != STICK_RIGHT);
        if (stick_pushed == STICK_LEFT)
            index = (uint8_t)((index ? index : LEVELS) - 1);
        else if (stick_pushed == STICK_RIGHT && ++index == LEVELS)
            index = 0;
        sound_effect(buttons_pressed ? sound_menu_choose : sound_menu_move);
    }
    input_await_release();
    return outcome(index);
}

static void draw_statistics(void)
{
    draw_lines(TEXT("SO FAR"));
}

uint8_t dialog_statistics(void)
{
    frame_next();
    write_line(0, TEXT("MOVES "), game.moves);
    write_line(1, TEXT("CLEARED "), game.pieces_cleared);
    write_line(2, TEXT("MOST AT ONCE "), game.best_haul);
    write_line(3, TEXT("RECORD "), records_high_score(game.level));
    menu_run(1, 0, draw_statistics);
    return outcome(CANCELLED);
}

static void draw_options(void)
{
    Intensity_a(NORMAL);
    draw_text(64, LARGE_TEXT, TEXT("OPTIONS"));
    if (switches)
        draw_text(-70, SMALL_TEXT, TEXT("NO HIGH SCORES"));
    menu_begin(20);
    menu_item(switches & WITH_SHUFFLE ? TEXT("SHUFFLE ON") : TEXT("SHUFFLE OFF"));
    menu_item(switches & WITH_HURRY ? TEXT("HURRY ON") : TEXT("HURRY OFF"));
    menu_item(TEXT("DONE"));
}

uint8_t dialog_options(uint8_t options)
{
    uint8_t item = 0;
    switches = options;
    while ((item = outcome(menu_run(3, item, draw_options))) < 2)
        switches ^= item ? WITH_HURRY : WITH_SHUFFLE;
    return switches;
}

/* clang-format off */
void dialog_help(void)
{
    menu_show_page(PAGE_LINE("MOVE") PAGE_LINE("PICK A PIECE,") PAGE_LINE("THEN A CELL THAT")
                   PAGE_LINE("IT HAS A FREE") PAGE_LINE("PATH TO"));
    menu_show_page(PAGE_LINE("LINES") PAGE_LINE("5 ALIKE IN A LINE") PAGE_LINE("VANISH AND SCORE.")
                   PAGE_LINE("ANY OTHER MOVE") PAGE_LINE("BRINGS 3 MORE"));
    menu_show_page(PAGE_LINE("PIECES") PAGE_LINE("HEART: ANY SHAPE") PAGE_LINE("BOMB: MOVE IT")
                   PAGE_LINE("UNDERLINED ONES") PAGE_LINE("CANNOT MOVE"));
    menu_show_page(PAGE_LINE("CONTROLS") PAGE_LINE("1: MENU, CANCEL") PAGE_LINE("2: BOSS KEY")
                   PAGE_LINE("3: BUY") PAGE_LINE("4: PICK, CHOOSE"));
}
/* clang-format on */

void dialog_boss(void)
{
    music_stop();
    input_await_release();
    while (!buttons_pressed)
        frame_next();
    input_await_release();
}
