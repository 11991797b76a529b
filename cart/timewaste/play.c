#include "play.h"

#include "board.h"
#include "cells.h"
#include "demo.h"
#include "frame.h"
#include "game.h"
#include "input.h"
#include "sound.h"
#include "timer.h"
#include "timewaste_music.h"
#include "view.h"

/* The longest that the rules work between two looks at the frame's time. */
#define CYCLES_PER_SLICE 1792
#define FRAMES_PER_STEP 2
#define FRAMES_PER_PHASE 3
#define END_OF_PHASES 0xFE
/* A held piece is dark while these bits of the frame are clear: 2 frames in 16. */
#define BLINK_BITS 14

/* clang-format off */
static const uint8_t arriving[] = {SMALL_SPARK, MIDDLE_SPARK, LARGE_SPARK, END_OF_PHASES};
static const uint8_t vanishing[] = {
    EMPTY, OWN_SHAPE, EMPTY, OWN_SHAPE, LARGE_SPARK, MIDDLE_SPARK, SMALL_SPARK, END_OF_PHASES,
};
/* clang-format on */

/* The cursor, which follows the stick even while a move is shown, and where it last picked. */
static uint8_t row, column, picked_row, picked_column;
/* The piece that has been picked up. */
static uint8_t held;
/* Away from the board, and after the boss key, its work goes on in the dark and in silence. */
static uint8_t is_shown;
static uint8_t is_full;
/* Buttons that were pressed and not yet acted on. */
static uint8_t requests;
static uint16_t frames_without_line;

static uint8_t stepped(uint8_t place, uint8_t back, uint8_t forward)
{
    if (stick_pushed == back)
        return place ? (uint8_t)(place - 1) : SIDE - 1;
    if (stick_pushed == forward)
        return place == SIDE - 1 ? 0 : (uint8_t)(place + 1);
    return place;
}

static void show_frame(void)
{
    frame_next();
    if (demo_is_running)
        demo_steer();
    if (stick_pushed != STICK_NONE) {
        row = stepped(row, STICK_UP, STICK_DOWN);
        column = stepped(column, STICK_LEFT, STICK_RIGHT);
    }

    /* A pick is for the cell under the cursor at the time, so it does not wait. */
    requests |= buttons_pressed & (BUTTON_1 | BUTTON_2 | BUTTON_3);
    if (buttons_pressed & BUTTON_2) {
        is_shown = 0;
        music_stop();
    }
    if (is_shown)
        view_board();
    if (is_shown && demo_is_running)
        demo_draw();
}

static void show_frame_if_due(void)
{
    if (!FRAME_HAS_TIME(CYCLES_PER_SLICE))
        show_frame();
}

void play_open(void)
{
    board_pause = show_frame_if_due;
}

static void sound(const uint8_t *tune)
{
    if (is_shown)
        sound_effect(tune);
}

static void animate_marks(const uint8_t *phases, uint8_t with_blast)
{
    uint8_t age = 0, frame;
    for (; *phases != END_OF_PHASES && is_shown; phases++) {
        view_marked_as(*phases);
        for (frame = 0; frame < FRAMES_PER_PHASE; frame++) {
            show_frame();
            if (with_blast && is_shown)
                view_blast(picked_row, picked_column, age++);
        }
    }
}

/* Takes the marked lines away. Returns whether there were any. */
static uint8_t clear_lines(uint8_t for_points)
{
    if (!marked_count)
        return 0;
    sound(marked_count > SHORTEST_LINE ? sound_long_line : sound_line);
    animate_marks(vanishing, 0);
    if (for_points)
        game_score(marked_count);
    board_unmark(0);
    frames_without_line = 0;
    view_plan();
    return 1;
}

/* Shows the marked pieces coming, then takes away the lines that they complete. */
static void welcome_marked(void)
{
    uint8_t cells[NEW_PIECES];
    uint8_t index, count = marked_count;

    for (index = 0; index < count; index++)
        cells[index] = marked[index];
    animate_marks(arriving, 0);
    board_unmark(1);

    view_marked_as(OWN_SHAPE);
    for (index = 0; index < count; index++)
        board_mark_lines(cells[index]);
    clear_lines(1);
}

static void clear_all_lines(uint8_t for_points)
{
    uint8_t cell;
    view_marked_as(OWN_SHAPE);
    for (cell = FIRST_CELL; cell <= LAST_CELL; cell++) {
        board_pause();
        board_mark_lines(cell);
    }
    clear_lines(for_points);
}

static void add_pieces(uint8_t count)
{
    view_marked_as(EMPTY);
    while (count-- && game_add_piece())
        continue;
    view_plan();
    sound(sound_arrival);
}

/* With no piece that can move, the turn passes, until one can or the board is full. */
static void pass_while_stuck(void)
{
    while (!board_has_move()) {
        add_pieces(NEW_PIECES);
        is_full = !marked_count;
        if (is_full)
            return;
        welcome_marked();
    }
}

static void show_game(void)
{
    row = column = SIDE / 2;
    is_full = requests = 0;
    frames_without_line = 0;
    is_shown = 0;
    view_plan();
    is_shown = 1;
}

void play_continue(void)
{
    show_game();
    pass_while_stuck();
}

void play_deal(void)
{
    show_game();
    add_pieces(level_at(game.level)->first_pieces);
    animate_marks(arriving, 0);
    board_unmark(1);
    clear_all_lines(0);
    pass_while_stuck();
}

void play_buy(uint8_t ware)
{
    uint8_t is_bought;

    view_marked_as(EMPTY);
    random_stir();
    is_bought = game_buy(ware);
    view_plan();
    is_shown = 1;

    sound(is_bought ? sound_purchase : sound_refusal);
    if (is_bought && ware == WARE_SHUFFLE)
        clear_all_lines(1);
    else if (is_bought)
        welcome_marked();
    pass_while_stuck();
}

static void walk(uint8_t from, uint8_t to)
{
    while (from != to) {
        uint8_t frame, next = to;

        /* The search knows only the way back, so each step is found from the far end. */
        while (board_way_back[next] != from) {
            next = board_way_back[next];
            board_pause();
        }

        board[next] = board[from];
        board[from] = EMPTY;
        from = next;

        sound(sound_step);
        for (frame = 0; frame < FRAMES_PER_STEP && is_shown; frame++) {
            show_frame();
            if (is_shown)
                view_path(picked_row, picked_column);
        }
    }
}

static void move(uint8_t from, uint8_t to)
{
    uint8_t made_line = 0;

    game.moves++;
    random_stir();
    walk(from, to);

    view_marked_as(OWN_SHAPE);
    if (board[to] == BOMB) {
        board_mark_blast(to);
        sound(sound_blast);
        animate_marks(vanishing, 1);
        board_unmark(0);
    } else {
        board_mark_lines(to);
        made_line = clear_lines(1);
    }

    if (!made_line) {
        add_pieces(NEW_PIECES);
        welcome_marked();
    }
    pass_while_stuck();
}

static void hold(uint8_t cell)
{
    if (held != NO_CELL)
        board[held] &= FRAMED | KIND;
    held = cell;
    if (held != NO_CELL) {
        board[held] |= MARKED;
        board_begin_search(held);
    }
}

static uint8_t can_reach(uint8_t cell)
{
    while (!board_way_back[cell] && board_search_on())
        board_pause();
    return board_way_back[cell];
}

static void pick(void)
{
    uint8_t cell = CELL_AT(row, column);
    uint8_t from = held;

    picked_row = row;
    picked_column = column;

    /* This frame has had its share of work. */
    view_marked_as(OWN_SHAPE);
    show_frame();
    if (cell == from || board_is_movable(cell)) {
        hold(cell == from ? NO_CELL : cell);
        sound(sound_pick);
    } else if (from != NO_CELL && board[cell] == EMPTY && can_reach(cell)) {
        hold(NO_CELL);
        move(from, cell);
    } else {
        sound(sound_refusal);
    }
}

static void hurry(void)
{
    if (++frames_without_line < SECONDS_PER_POINT_LOST * FRAMES_PER_SECOND)
        return;
    frames_without_line = 0;
    if (game.score) {
        game.score--;
        sound(sound_refusal);
        view_plan();
    }
}

/* The search for a held piece's paths keeps ahead of the cursor, in the time that is left. */
static void show_cursor(void)
{
    view_cursor(row, column, held);
    if (held == NO_CELL)
        return;
    view_path(row, column);
    while (FRAME_HAS_TIME(CYCLES_PER_SLICE) && board_search_on())
        continue;
}

uint8_t play(void)
{
    uint8_t asked;

    view_plan();
    is_shown = !(requests & BUTTON_2);
    while (!requests && !is_full) {
        view_marked_as(frame_count & BLINK_BITS ? OWN_SHAPE : EMPTY);
        show_frame();
        if (is_shown)
            show_cursor();
        if (buttons_pressed & BUTTON_4)
            pick();
        else if (game.options & WITH_HURRY)
            hurry();
    }

    hold(NO_CELL);
    asked = requests;
    requests = 0;
    is_shown = 0;

    if (asked & BUTTON_2)
        return PLAY_BOSS;
    if (is_full)
        return PLAY_BOARD_FULL;
    return asked & BUTTON_1 ? PLAY_MENU : PLAY_SHOP;
}
