/* A round against the clock, and its pause. */
#include "coach.h"
#include "controls.h"
#include "frame.h"
#include "game.h"
#include "input.h"
#include "motion.h"
#include "page.h"
#include "records.h"
#include "rotor_music.h"
#include "round.h"
#include "round_picture.h"
#include "screens.h"
#include "sound.h"

#define SECONDS_OF_TICKING 5
/* The level is solved, chord or not, once the button that sorted it has been down this long. */
#define FRAMES_FOR_A_CHORD 20

/* Arcade mode's menu lacks the two for the coach and the deal. */
enum { ITEM_RESUME, ITEM_COACH, ITEM_NEW_DEAL, ITEM_QUIT, ITEM_HELP, ITEM_MUSIC };

/* A table of these would be in RAM, where CMOC puts all pointers. */
static const uint8_t *chapter_tune(void)
{
    switch (level.index / LEVELS_PER_CHAPTER) {
    case 0:
        return tune_chapter_1;
    case 1:
        return tune_chapter_2;
    case 2:
        return tune_chapter_3;
    case 3:
        return tune_chapter_4;
    case 4:
        return tune_chapter_5;
    case 5:
        return tune_chapter_6;
    case 6:
        return tune_chapter_7;
    default:
        return tune_chapter_8;
    }
}

/* The board stays hidden, or a pause would be free time to think. */
static uint8_t pause(void)
{
    uint8_t flags, item, place = ITEM_RESUME;

    for (;;) {
        flags = music_is_off ? PAUSE_SILENT : 0;
        if (game.mode == MODE_TRAINING)
            flags |=
                coach.is_on ? PAUSE_TRAINING | PAUSE_COACHED : PAUSE_TRAINING | PAUSE_UNCOACHED;

        item = place = page_run(page_pause, flags, place);
        if (item != ITEM_RESUME && game.mode != MODE_TRAINING)
            item += ITEM_QUIT - ITEM_COACH;
        if (item == ITEM_HELP)
            help_screen();
        else if (item == ITEM_MUSIC)
            records_toggle_music();
        else
            return item;
    }
}

static void take_up_play(void)
{
    motion_show(round.board);
    round_picture_begin();
}

static void run_clock(void)
{
    if (!round_tick())
        return;
    if (round.seconds_left == SECONDS_OF_HURRY)
        music_play(tune_hurry);
    if (round.seconds_left <= SECONDS_OF_TICKING)
        sound_effect(sound_tick);
}

static uint8_t play(void)
{
    uint8_t frames_sorted = 0;

    for (;;) {
        uint8_t turns_before = (uint8_t)round.turns;

        frame_next();
        frames_sorted = round.is_sorted ? (uint8_t)(frames_sorted + 1) : (uint8_t)0;
        if (!round_is_open() && !motion.turns_queued) {
            if (!round.is_sorted)
                return TIME_UP;
            if (!controls_await_chord() || frames_sorted > FRAMES_FOR_A_CHORD)
                return SOLVED;
        }

        if (game.mode == MODE_DEMO) {
            if (buttons_pressed || stick_leaning)
                return QUIT;
            controls_follow_coach();
        } else if (screen_wants_pause || controls_follow_player()) {
            uint8_t item = pause();
            screen_wants_pause = 0;
            if (item == ITEM_QUIT)
                return QUIT;
            if (item == ITEM_NEW_DEAL)
                return NEW_DEAL;

            if (item == ITEM_COACH)
                coach.is_on = !coach.is_on;
            take_up_play();
            continue;
        }

        run_clock();
        /* A frame has time for the rules of a turn or for its swing, but on a busy board not for
         * both. */
        if ((uint8_t)round.turns == turns_before)
            motion_advance(MOTION_PLAY);
        round_picture_draw();
    }
}

uint8_t play_screen(void)
{
    /* The demo keeps the title's theme. */
    if (game.mode != MODE_DEMO)
        music_stop();
    if (opening_screen() && game.mode == MODE_DEMO)
        return QUIT;

    round_settle();
    coach_forget();
    coach.has_helped = 0;
    controls_begin();
    input_await_release();
    take_up_play();
    if (game.mode != MODE_DEMO)
        music_play(chapter_tune());
    sound_effect(sound_start);
    return play();
}
