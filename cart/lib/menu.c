#include "menu.h"

#include "draw.h"
#include "frame.h"
#include "input.h"
#include "sound.h"

#define LINE_SPACING 17

uint8_t menu_chosen, menu_count;

static uint8_t next_item;
static int8_t next_y;

void menu_follow_stick(void)
{
    if (!menu_count)
        return;
    if (stick_pushed == STICK_UP)
        menu_chosen = (uint8_t)((menu_chosen ? menu_chosen : menu_count) - 1);
    else if (stick_pushed != STICK_DOWN)
        return;
    else if (++menu_chosen == menu_count)
        menu_chosen = 0;
    sound_effect(sound_menu_move);
}

static void leave(void)
{
    sound_effect(sound_menu_choose);
    input_await_release();
}

uint8_t menu_run(uint8_t count, uint8_t chosen, Drawer draw)
{
    menu_chosen = chosen;
    menu_count = count;
    input_await_release();
    while (!buttons_pressed) {
        frame_next();
        menu_follow_stick();
        draw();
    }
    leave();
    return menu_chosen;
}

void menu_begin(int8_t top)
{
    next_y = top;
    next_item = 0;
}

void menu_item(const char *text)
{
    uint8_t is_chosen = next_item++ == menu_chosen;
    Intensity_a(is_chosen ? BRIGHT : DIM + 0x10);
    draw_text(next_y, is_chosen ? PLAIN_TEXT + 2 : PLAIN_TEXT - 1, text);
    next_y -= LINE_SPACING;
}

void menu_begin_pause(void)
{
    Intensity_a(NORMAL);
    draw_text(50, LARGE_TEXT, TEXT("PAUSED"));
    menu_begin(0);
    menu_item(TEXT("RESUME"));
}

void menu_show_page(const char *lines)
{
    input_await_release();
    while (!buttons_pressed) {
        const char *line = lines;
        int8_t y = 20;

        frame_next();
        Intensity_a(BRIGHT);
        line = draw_text(64, LARGE_TEXT, line + 1);
        for (; *line; y -= 22)
            line = draw_text(y, PLAIN_TEXT, line + 1);
    }
    leave();
}
