#include "menu.h"

#include "draw.h"
#include "input.h"
#include "sound.h"

#define LINE_SPACING 17

const uint8_t menu_move_sound[] = {0xB0, 0x30, NOTE(A_, 5), 3, TUNE_END};
const uint8_t menu_choose_sound[] = {0xD0, 0x18, NOTE(E_, 5), 3, NOTE(A_, 5), 6, TUNE_END};

static int8_t next_y;
static uint8_t items_before_chosen;

uint8_t menu_follow_stick(uint8_t chosen, uint8_t count)
{
    if (stick_pushed == STICK_UP)
        chosen += (uint8_t)(count - 1);
    else if (stick_pushed == STICK_DOWN)
        chosen++;
    else
        return chosen;
    sound_effect(menu_move_sound);
    return chosen < count ? chosen : (uint8_t)(chosen - count);
}

void menu_begin(int8_t top, uint8_t chosen)
{
    next_y = top;
    items_before_chosen = chosen;
}

void menu_item(const char *text)
{
    uint8_t is_chosen = items_before_chosen-- == 0;
    Intensity_a(is_chosen ? BRIGHT : DIM);
    draw_text(next_y, is_chosen ? PLAIN_TEXT + 2 : PLAIN_TEXT - 1, text);
    next_y -= LINE_SPACING;
}
