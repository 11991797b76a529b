#include "coach.h"
#include "draw.h"
#include "game.h"
#include "menu.h"
#include "motion.h"
#include "round.h"
#include "screens.h"
#include "sound.h"
#include "view.h"

enum { ITEM_RESUME, ITEM_COACH, ITEM_NEW_DEAL };

/* The board stays hidden, or a pause would be free time to think. */
static void draw_arcade_pause(void)
{
    menu_begin_pause();
    menu_item(TEXT("QUIT"));
}

static void draw_training_pause(void)
{
    view_halve(1);
    view_numbers(BRIGHT);
    view_rotors(NO_ROTOR, FAINT);
    view_halve(0);
    menu_begin(-50);
    menu_item(TEXT("RESUME"));
    menu_item(coach.is_on ? TEXT("NO COACH") : TEXT("COACH"));
    menu_item(TEXT("NEW DEAL"));
    menu_item(TEXT("QUIT"));
}

uint8_t pause_screen(void)
{
    uint8_t items = game.mode == MODE_TRAINING ? 4 : 2;
    uint8_t chosen;

    motion_show(round.board);
    music_stop();
    sound_effect(sound_menu_choose);
    if (game.mode == MODE_TRAINING)
        chosen = menu_run(items, ITEM_RESUME, draw_training_pause);
    else
        chosen = menu_run(items, ITEM_RESUME, draw_arcade_pause);

    if (chosen == (uint8_t)(items - 1))
        return QUIT;
    if (chosen == ITEM_COACH)
        coach.is_on = !coach.is_on;
    return chosen == ITEM_NEW_DEAL ? NEW_DEAL : RESUME;
}
