#include "board.h"

uint8_t board[BOARD_BYTES];
uint8_t marked[CELLS];
uint8_t marked_count;
Drawer board_pause;

/* Steps wrap round a byte, so 256 - n goes back by n. */
static const uint8_t sides[4] = {1, ROW_STEP, 256 - 1, 256 - ROW_STEP};
static const uint8_t line_steps[4] = {1, ROW_STEP - 1, ROW_STEP, ROW_STEP + 1};

/* The search for paths: the cells that it has reached, how many of those it has looked round, and
 * for each cell the next on the way back. Nothing is marked meanwhile, so it borrows that list. */
#define reached marked
static uint8_t reached_count, searched_count;
uint8_t board_way_back[BOARD_BYTES];

void board_clear(void)
{
    uint8_t cell, column = 0;
    for (cell = 0; cell < BOARD_BYTES; cell++) {
        board[cell] = column && cell >= FIRST_CELL && cell <= LAST_CELL ? EMPTY : WALL;
        if (++column == ROW_STEP) {
            column = 0;
            board_pause();
        }
    }
    marked_count = 0;
}

/* Counts such cells off `*left`, and returns the one at which that reaches 0. */
static uint8_t count_down(uint8_t *left, uint8_t least, uint8_t most)
{
    const uint8_t *piece = board + FIRST_CELL;
    uint8_t count = *left;

    board_pause();
    for (; piece <= board + LAST_CELL; piece++) {
        if (*piece == WALL)
            board_pause();
        else if (*piece >= least && *piece <= most && !--count)
            return (uint8_t)(piece - board);
    }
    *left = count;
    return NO_CELL;
}

uint8_t board_random_cell(uint8_t least, uint8_t most)
{
    uint8_t left = 0xFF;

    /* The first pass only counts: the board has fewer than 255 cells. */
    count_down(&left, least, most);
    if (left == 0xFF)
        return NO_CELL;

    board_pause();
    left = (uint8_t)(random_below((uint8_t)(0xFF - left)) + 1);
    return count_down(&left, least, most);
}

uint8_t board_is_movable(uint8_t cell)
{
    return board[cell] != EMPTY && board[cell] <= BOMB;
}

uint8_t board_has_move(void)
{
    uint8_t cell, side;
    for (cell = FIRST_CELL; cell <= LAST_CELL; cell++) {
        if (board[cell] == WALL)
            board_pause();
        if (board[cell] != EMPTY)
            continue;
        board_pause();
        for (side = 0; side < 4; side++) {
            if (board_is_movable((uint8_t)(cell + sides[side])))
                return 1;
        }
    }
    return 0;
}

/* Each cell in turn changes places with a random one of those so far, or with itself. */
void board_shuffle(void)
{
    uint8_t cell;

    reached_count = 0;
    for (cell = FIRST_CELL; cell <= LAST_CELL; cell++) {
        uint8_t other, piece = board[cell];
        board_pause();
        if (piece > BOMB)
            continue;
        reached[reached_count++] = cell;
        other = reached[random_below(reached_count)];
        board[cell] = board[other];
        board[other] = piece;
    }
}

void board_begin_search(uint8_t from)
{
    uint8_t cell;

    for (cell = FIRST_CELL; cell <= LAST_CELL; cell++) {
        board_way_back[cell] = NO_CELL;
        if (!(cell & 15))
            board_pause();
    }
    reached[0] = from;
    reached_count = 1;
    searched_count = 0;
}

/* Breadth first. */
uint8_t board_search_on(void)
{
    uint8_t cell, side;

    if (searched_count == reached_count)
        return 0;
    cell = reached[searched_count++];
    for (side = 0; side < 4; side++) {
        uint8_t beside = (uint8_t)(cell + sides[side]);
        if (board[beside] == EMPTY && !board_way_back[beside]) {
            board_way_back[beside] = cell;
            reached[reached_count++] = beside;
        }
    }
    return 1;
}

void board_mark(uint8_t cell)
{
    if (!(board[cell] & MARKED)) {
        board[cell] |= MARKED;
        marked[marked_count++] = cell;
    }
}

/* The first cell on from this one that is neither of this kind nor a joker. */
static uint8_t end_of_run(uint8_t cell, uint8_t step, uint8_t kind)
{
    uint8_t found;
    board_pause();
    do {
        cell += step;
        found = board[cell] & KIND;
    } while (found == kind || found == JOKER);
    return cell;
}

/* Marks the run through this cell, if it is long enough. A kind that is no shape leaves only
 * jokers to make one. */
static void mark_run(uint8_t cell, uint8_t step, uint8_t kind)
{
    uint8_t first, end;

    if (kind == EMPTY || kind > JOKER)
        kind = JOKER;
    first = (uint8_t)(end_of_run(cell, (uint8_t)(0 - step), kind) + step);
    end = end_of_run(cell, step, kind);
    if ((uint8_t)(end - first) < (uint8_t)(SHORTEST_LINE * step))
        return;

    for (; first != end; first += step) {
        board_pause();
        board_mark(first);
    }
}

void board_mark_lines(uint8_t cell)
{
    uint8_t way, kind = board[cell] & KIND;

    if (kind == EMPTY || kind > JOKER)
        return;
    for (way = 0; way < 4; way++) {
        uint8_t step = line_steps[way];
        if (kind == JOKER) {
            /* It can join the nearest shape on either side. */
            mark_run(cell, step, board[end_of_run(cell, step, JOKER)] & KIND);
            mark_run(cell, step, board[end_of_run(cell, (uint8_t)(0 - step), JOKER)] & KIND);
        } else {
            mark_run(cell, step, kind);
        }
    }
}

static void mark_piece(uint8_t cell)
{
    if (board[cell] != EMPTY && board[cell] != WALL)
        board_mark(cell);
}

void board_mark_blast(uint8_t cell)
{
    uint8_t way;
    board_mark(cell);
    for (way = 0; way < 4; way++) {
        board_pause();
        mark_piece((uint8_t)(cell + line_steps[way]));
        mark_piece((uint8_t)(cell - line_steps[way]));
    }
}

void board_unmark(uint8_t keep)
{
    while (marked_count) {
        uint8_t *piece = &board[marked[--marked_count]];
        *piece = keep ? *piece & (FRAMED | KIND) : EMPTY;
        if (!(marked_count & 3))
            board_pause();
    }
}
