#include "page.h"

#include "font_art.h"
#include "frame.h"
#include "input.h"
#include "letters.h"
#include "menu.h"
#include "sound.h"

/* The parts of an item's style. */
#define WHILE_CLEAR 0x80
#define LIGHT 0x7C
#define KIND 0x03
enum { PULSING = 0, CHOICE = 4 };
enum { KIND_TEXT, KIND_HEADING, KIND_NUMBER, KIND_FIGURE };

#define UNCHOSEN 0x4C
#define LEFT_ENOUGH (-32)

/* An item goes on with its text, its figure's address, or its number and how far left a digit moves
 * it. A length of 0 ends the page. The mark that is added to each length ends the text before. */
#define ITEM_MARK 0x80
typedef struct {
    uint8_t length, style, flag;
    int8_t y, x;
    uint8_t size;
} Item;

Readout page_numbers[NUMBERS];

static const Item *item;
static uint8_t choices_shown, last_light;

void page_set(uint8_t number, uint16_t value)
{
    readout_set(&page_numbers[number], value);
}

static void light_item(void)
{
    uint8_t light = item->style & LIGHT;

    if (light == PULSING) {
        draw_pulsing_light();
    } else if (light != CHOICE) {
        if (light != last_light)
            draw_light(light);
    } else if (choices_shown++ != menu_chosen) {
        draw_light(UNCHOSEN);
    } else {
        draw_light(BRIGHT);
        draw_figure(item->y, item->x, art_pointer);
    }
    last_light = light;
}

/* On some consoles a fifth digit would stray, unless the move to the left cancels part of that. */
static void draw_readout(int8_t y, int8_t x, uint8_t size, Readout *number)
{
    uint8_t length = number->length;

    draw_from(y, x, LETTER_SCALE(size));
    if (length == sizeof number->digits && x > LEFT_ENOUGH) {
        number->length--;
        readout_draw(number);
        number->length++;
        draw_from(y, (int8_t)(x + (int8_t)(size << 2)), LETTER_SCALE(size));
        Draw_VLp(art_digit[number->digits[4]]);
    } else {
        readout_draw(number);
    }
}

static void draw_item(void)
{
    const uint8_t *content = (const uint8_t *)(item + 1);
    uint8_t kind = item->style & KIND;
    int8_t y = item->y;
    int8_t x = item->x;
    uint8_t size = item->size;

    if (kind == KIND_NUMBER) {
        Readout *number = &page_numbers[content[0]];
        draw_readout(y, (int8_t)(x - (int8_t)(number->length * content[1])), size, number);
    } else if (kind == KIND_FIGURE) {
        draw_figure(y, x, *(const int8_t *const *)content);
    } else if (kind == KIND_TEXT) {
        draw_text_from(y, x, size, (const char *)content);
    } else {
        draw_letters(y, x, size, (const char *)content);
    }
}

void page_draw(const uint8_t *page, uint8_t flags)
{
    choices_shown = 0;
    last_light = PULSING;
    for (; *page != ITEM_MARK; page += (uint8_t)(*page - ITEM_MARK)) {
        item = (const Item *)page;

        /* An item shows while its flag is set, or with WHILE_CLEAR while it is not. */
        if ((item->style ^ (item->flag & flags ? 0xFF : 0)) & WHILE_CLEAR) {
            light_item();
            draw_item();
        }
    }
    if (choices_shown)
        menu_count = choices_shown;
}

uint8_t page_run(const uint8_t *page, uint8_t flags, uint8_t chosen)
{
    menu_chosen = chosen;
    menu_count = 0;
    input_await_release();
    frame_begin_transition();

    /* The frame of the press stays empty, which leaves the next screen time to get ready. */
    for (frame_next(); !buttons_pressed; frame_next()) {
        menu_follow_stick();
        page_draw(page, flags);
    }
    sound_effect(sound_menu_choose);
    input_await_release();
    return menu_chosen;
}
