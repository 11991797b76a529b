#include "demo.h"

#include "board.h"
#include "frame.h"
#include "game.h"
#include "input.h"
#include "page.h"
#include "play.h"
#include "records.h"

#define FRAMES_PER_ACTION 12

/* Lower actions are pushes of the stick. */
enum { UP = STICK_UP, DOWN, LEFT, RIGHT, WAIT, PICK, NEXT_CAPTION, END };

/* clang-format off */
/* Cells and their pieces: a line that lacks its fifth, and a wall to go round. */
static const uint8_t position[] = {
    CELL_AT(2, 2), 1, CELL_AT(2, 3), 1, CELL_AT(2, 4), 1, CELL_AT(2, 5), 1, CELL_AT(5, 3), 1,
    CELL_AT(4, 5), 2, CELL_AT(5, 5), 3, CELL_AT(3, 7), 2, NO_CELL,
};

static const uint8_t script[] = {
    WAIT, WAIT, WAIT, DOWN, LEFT, WAIT, PICK, WAIT,
    NEXT_CAPTION, UP, UP, RIGHT, RIGHT, RIGHT, UP, WAIT, WAIT, WAIT, PICK,
    NEXT_CAPTION, WAIT, WAIT, WAIT, WAIT, WAIT, WAIT, WAIT, WAIT, WAIT, RIGHT, DOWN, PICK,
    NEXT_CAPTION, DOWN, LEFT, WAIT, PICK, WAIT, WAIT, WAIT, WAIT, WAIT, WAIT, WAIT, WAIT, WAIT, END,
};
/* clang-format on */

uint8_t demo_is_running;

static const uint8_t *action;
static uint8_t caption, frames_waited;

void demo_run(void)
{
    const uint8_t *entry;

    game_begin(records_active_level(), 0);
    for (entry = position; *entry != NO_CELL; entry += 2)
        board[entry[0]] = entry[1];

    action = script;
    caption = DEMO_PICK;
    demo_is_running = 1;
    play_continue();
    play();
    demo_is_running = 0;
}

void demo_steer(void)
{
    /* The menu's button is what ends play. */
    if (buttons_pressed || stick_leaning || *action == END) {
        buttons_pressed = BUTTON_1;
        return;
    }
    if (++frames_waited < FRAMES_PER_ACTION)
        return;

    frames_waited = 0;
    if (*action == PICK)
        buttons_pressed = BUTTON_4;
    else if (*action == NEXT_CAPTION)
        caption <<= 1;
    else
        stick_pushed = *action;
    action++;
}

void demo_draw(void)
{
    page_draw(page_demo, caption);
}
