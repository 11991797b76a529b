/* The screens: the title, the game and its result. Each runs its own frames until it is done. */
#include <vectrex/game.h>

#include "assets.h"
#include "night.h"
#include "view.h"

#pragma vx_title "MOON MOTH"

enum { PLAY, MUSIC, MENU_ITEMS };
#define MENU_Y(item) ((int8_t)(-22 - (item)*18))

/* What is saved. Add new members at its end, and old saves still load. */
static struct {
    uint16_t best;
    uint8_t music_is_off;
} record;

/* Text takes a while to put together, so this is done once for each screen. */
static char score_line[sizeof "SCORE 65535"];

static void set_score_line(const char *label, uint16_t value)
{
    text_append_number(text_append(score_line, label), value);
}

static void draw_title(void)
{
    /* A title of many curves leaves the frame no time for more. */
    if (ART_TITLE_CYCLES < 8500)
        view_scenery();
    view_moth((int8_t)(MENU_Y(menu_chosen) - 4), -62, frame_count & 8 ? 1 : 0);

    draw_figure(14, 0, art_title);
    draw_light(NORMAL);
    draw_text(MENU_Y(PLAY), PLAIN_TEXT, TEXT("PLAY"));
    draw_text(MENU_Y(MUSIC), PLAIN_TEXT, music_is_off ? TEXT("NO MUSIC") : TEXT("MUSIC"));
    draw_text(116, SMALL_TEXT, score_line);
}

static void show_title(void)
{
    uint8_t item = PLAY;

    set_score_line(TEXT("BEST "), record.best);
    music_play(tune_waltz);
    frame_begin_transition();

    while ((item = menu_run(MENU_ITEMS, item, draw_title)) != PLAY) {
        music_toggle();
        record.music_is_off = music_is_off;
        save_store();
    }
}

static void play(void)
{
    random_stir();
    night_begin();
    frame_begin_transition();

    /* After the last bite, its sparkle has time to fade. */
    while (lives || sparkle_frames > 1) {
        frame_next();
        night_advance();
        view_night();
    }
}

static void show_result(void)
{
    uint8_t is_best = score > record.best;
    /* The player may still be flapping, so buttons do nothing at first. */
    uint8_t deaf_frames = FRAMES_PER_SECOND;

    /* The last frame of play has no time left for this. */
    frame_next();
    if (is_best) {
        record.best = score;
        save_store();
    }
    set_score_line(TEXT("SCORE "), score);
    music_play(is_best ? tune_triumph : tune_farewell);
    frame_begin_transition();

    do {
        frame_next();
        if (deaf_frames)
            deaf_frames--;

        view_scenery();
        view_moth(-44, 0, !is_best || frame_count & 8);
        if (is_best)
            draw_letters(14, -69, LARGE_LETTERS, TEXT("NEW BEST"));
        else
            draw_letters(14, -78, LARGE_LETTERS, TEXT("GAME OVER"));
        draw_text(-6, PLAIN_TEXT, score_line);
    } while (deaf_frames || !buttons_pressed);
}

int main(void)
{
    /* The name tells this game's record from any other's. */
    save_load("MOON MOTH", &record, sizeof record);
    music_is_off = record.music_is_off;

    for (;;) {
        show_title();
        play();
        show_result();
    }
}
