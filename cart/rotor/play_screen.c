#include "coach.h"
#include "controls.h"
#include "deal.h"
#include "draw.h"
#include "frame.h"
#include "game.h"
#include "hud.h"
#include "input.h"
#include "motion.h"
#include "rotor_music.h"
#include "round.h"
#include "screens.h"
#include "sound.h"
#include "view.h"

#define FRAMES_OF_SORTED_BOARD 80
#define TURNS_PER_SKIPPING_FRAME 3
#define SECONDS_OF_TICKING 5
/* How long a sorting turn's button may stay down before the level counts as solved, chord or not.
 */
#define FRAMES_FOR_A_CHORD 20

static void draw_name(void)
{
    Intensity_a(BRIGHT);
    draw_text(HEADER_TEXT_Y, PLAIN_TEXT, level.name);
}

/* Returns whether a button cut it short. */
static uint8_t show_sorted_board(void)
{
    char line[sizeof "LEVEL 99  PAR 99"];
    char *end;
    uint8_t frame;

    frame_next();
    round_begin();
    motion_show(round.board);
    deal_begin(frame_count);
    end = text_append_number(text_append(line, TEXT("LEVEL ")), (uint16_t)level.index + 1);
    text_append_number(text_append(end, TEXT("  PAR ")), level.facts.par);
    for (frame = 0; frame < FRAMES_OF_SORTED_BOARD && !buttons_pressed; frame++) {
        frame_next();
        view_numbers(BRIGHT);
        view_rotors(NO_ROTOR, FAINT);
        draw_name();
        draw_text(FOOTER_TEXT_Y, SMALL_TEXT, line);
    }
    return buttons_pressed;
}

/* These two return whether there is more to come. */
static uint8_t scramble_visibly(void)
{
    if (motion_is_still()) {
        uint8_t turn = deal_next_turn();
        if (turn == NO_TURN)
            return 0;
        board_turn(round.board, turn);
        motion_queue(turn);
        sound_effect(sound_pluck);
    }
    motion_advance(1);
    return 1;
}

static uint8_t scramble_at_once(void)
{
    uint8_t count, turn = 0;
    for (count = 0; count < TURNS_PER_SKIPPING_FRAME && (turn = deal_next_turn()) != NO_TURN;
         count++)
        board_turn(round.board, turn);
    motion_show(round.board);
    return turn != NO_TURN;
}

/* Returns whether a button cut it short. */
static uint8_t scramble(uint8_t is_skipped)
{
    uint8_t goes_on;
    do {
        frame_next();
        is_skipped |= buttons_pressed;
        goes_on = is_skipped ? scramble_at_once() : scramble_visibly();
        view_numbers(BRIGHT);
        view_rotors(NO_ROTOR, FAINT);
        hud_header(round.seconds_left, 0);
    } while (goes_on);
    return is_skipped;
}

static void draw_play(void)
{
    view_numbers(BRIGHT);
    view_rotors(round.active_rotor, FAINT);
    if (coach.is_on && motion_is_still() && round_is_open()) {
        coach_advise(round.board);
        view_advice(coach.turn, coach.number);
    }
    hud_header(round.seconds_left, 0);
    if (game.mode == MODE_DEMO)
        draw_text(FOOTER_TEXT_Y, PLAIN_TEXT, TEXT("DEMO"));
    else if (!level.facts.has_plain_rotors || game.mode == MODE_TRAINING)
        hud_footer();
}

static uint8_t play(void)
{
    uint8_t frames_sorted = 0;
    for (;;) {
        uint16_t turns_before = round.turns;

        frame_next();
        if (game.mode == MODE_DEMO) {
            if (buttons_pressed)
                return QUIT;
            controls_follow_coach();
        } else if (controls_follow_player()) {
            uint8_t choice = pause_screen();
            if (choice != RESUME)
                return choice;
            continue;
        }
        if (round_tick() && round.seconds_left <= SECONDS_OF_TICKING)
            sound_effect(sound_tick);
        /* A frame has time for the rules of a turn or for its swing, but on a busy board not for
         * both. */
        if (round.turns == turns_before)
            motion_advance(0);
        draw_play();

        frames_sorted = round.is_sorted ? (uint8_t)(frames_sorted + 1) : (uint8_t)0;
        if (round_is_open() || !motion_is_still())
            continue;
        if (!round.is_sorted)
            return TIME_UP;
        if (!controls_await_chord() || frames_sorted > FRAMES_FOR_A_CHORD)
            return SOLVED;
    }
}

uint8_t play_screen(void)
{
    if (scramble(show_sorted_board()) && game.mode == MODE_DEMO)
        return QUIT;
    coach_forget();
    coach.has_helped = 0;
    controls_begin();
    input_await_release();
    sound_effect(sound_start);
    return play();
}
