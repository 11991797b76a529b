/* Before the clock starts: a card that names the level and the figures round it, the sorted board
 * with its lesson, and the scramble. */
#include "deal.h"
#include "frame.h"
#include "hud.h"
#include "input.h"
#include "motion.h"
#include "page.h"
#include "rotor_art.h"
#include "rotor_music.h"
#include "round.h"
#include "screens.h"
#include "view.h"

#define FRAMES_OF_CARD 62
#define FRAMES_OF_SORTED_BOARD 72
#define GROWTH_PER_FRAME 26
#define TURNS_PER_SKIPPING_FRAME 3
#define CARD_NAME_Y (-8)
#define KEYS_Y 108
/* With more numbers and rotors, a line over the board would fit in some frames and not in others.
 */
#define MOST_PARTS_WITH_TOP_LINE 11
#define LESSON_Y (-106)

static void draw_card(void)
{
    page_draw(page_opening, 0);
    draw_text(CARD_NAME_Y, PLAIN_TEXT, level.name);
    hud_explain();
}

static void draw_board_and_lesson(uint8_t is_scrambling)
{
    uint8_t has_time_for_more =
        (uint8_t)(level.facts.cell_count + level.facts.rotor_count) <= MOST_PARTS_WITH_TOP_LINE;

    view_board();
    Intensity_a(NORMAL);
    if (*level.lesson != TEXT_END &&
        frame_has_time(TEXT_TIME((const char *)level.coach - level.lesson)))
        draw_text(LESSON_Y, SMALL_TEXT, level.lesson);
    if (has_time_for_more && frame_has_time(CYCLES(ART_UNDO_KEYS_CYCLES + 1500))) {
        if (is_scrambling)
            hud_keys(KEYS_Y);
        else
            page_draw(page_goal, 0);
    }
    view_ripples();
}

/* The rotors grow from the middle, and then the numbers arrive in their order. */
static void arrive(uint8_t frame)
{
    if (view_size != FULL_SIZE)
        view_size += GROWTH_PER_FRAME;
    else if (view_cells < level.facts.cell_count && !(frame & 3))
        motion_greet(view_cells++);
}

/* These two return whether there is more to come. */
static uint8_t scramble_visibly(void)
{
    if (!motion.turns_queued) {
        uint8_t turn = deal_next_turn();
        if (turn == NO_TURN)
            return 0;
        board_turn(round.board, turn);
        motion_queue(turn);
        motion_chime(sound_pluck, (uint8_t)(turn + (uint8_t)((uint8_t)frame_count >> 4 & 3)));
    }
    motion_advance(MOTION_SCRAMBLE);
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

uint8_t opening_screen(void)
{
    uint8_t is_skipped, frame;

    round_begin();
    motion_show(round.board);
    deal_begin(frame_count);
    page_set(NUMBER_LEVEL, (uint16_t)level.index + 1);
    is_skipped = screen_run(FRAMES_OF_CARD, draw_card);

    view_size = LEAST_SIZE;
    view_cells = 0;
    for (frame = 0; frame < FRAMES_OF_SORTED_BOARD && !is_skipped; frame++) {
        arrive(frame);
        draw_board_and_lesson(0);
        screen_next_frame();
        is_skipped = buttons_pressed;
    }

    view_size = FULL_SIZE;
    view_cells = level.facts.cell_count;
    while (is_skipped ? scramble_at_once() : scramble_visibly()) {
        draw_board_and_lesson(1);
        screen_next_frame();
        is_skipped |= buttons_pressed;
    }

    /* Play starts on the same picture, so there must be no dark frame between. */
    draw_board_and_lesson(1);
    return is_skipped;
}
