#include "menu.h"

#include "frame.h"
#include "input.h"
#include "sound.h"

uint8_t menu_chosen, menu_count;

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
    sound_effect(sound_menu_choose);
    input_await_release();
    return menu_chosen;
}
