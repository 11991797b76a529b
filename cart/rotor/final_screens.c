/* The two ends of an arcade game. */
#include "ending.h"
#include "frame.h"
#include "game.h"
#include "menu.h"
#include "page.h"
#include "records.h"
#include "rotor_music.h"
#include "screens.h"
#include "sound.h"
#include "view.h"

#define FRAMES_OF_GAME_OVER (20 * FRAMES_PER_SECOND)
#define FRAMES_OF_VICTORY (60 * FRAMES_PER_SECOND)
/* Each board of the parade grows from LEAST_SIZE to this. */
#define LARGEST_IN_PARADE 144
#define GROWTH_PER_FRAME 4
#define FRAMES_PER_CREDIT 128

enum { ITEM_CONTINUE, ITEM_END };

static uint8_t flags;

static void draw_game_over(void)
{
    page_draw(page_game_over, flags);
}

uint8_t game_over_screen(void)
{
    flags = records_score_is_new ? GAME_OVER_RECORD : 0;
    page_set(NUMBER_SCORE, game.score);
    page_set(NUMBER_LEVEL, (uint16_t)level.index + 1);

    music_play(tune_game_over);
    return screen_run_after_play(FRAMES_OF_GAME_OVER, draw_game_over) &&
           menu_chosen == ITEM_CONTINUE;
}

/* Every board comes by again, while the credits take turns below. */
static void draw_victory(void)
{
    uint8_t next = (uint8_t)(level.index + 1);

    if (!((uint8_t)screen_frame & (FRAMES_PER_CREDIT - 1)) && screen_frame) {
        flags <<= 1;
        if (flags > VICTORY_THANKS)
            flags = VICTORY_SCORE;
    }
    page_draw(page_victory, flags);

    if (view_size == LARGEST_IN_PARADE) {
        view_load_level(&pack, next == pack.level_count ? (uint8_t)0 : next);
        view_size = LEAST_SIZE;
        return;
    }
    view_size += GROWTH_PER_FRAME;
    view_preview();
    if (frame_has_time(CYCLES(3800)))
        ending_fireworks((uint8_t)screen_frame);
}

void victory_screen(void)
{
    flags = records_score_is_new ? VICTORY_RECORD : VICTORY_SCORE;
    page_set(NUMBER_SCORE, game.score);
    page_set(NUMBER_TURNS, records_all_stars());
    page_set(NUMBER_COUNT, (uint8_t)(pack.level_count * 3));
    view_size = LARGEST_IN_PARADE;

    music_play(tune_ending);
    screen_run_after_play(FRAMES_OF_VICTORY, draw_victory);
}
