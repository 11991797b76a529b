/* The level's table has a stage for each number, in the order that they are placed: the number, the
 * stage's size in bytes, and a word for each cell that holds neither it nor an earlier stage's
 * number. A word is the turns that take the number from that cell towards its own, and leave the
 * earlier ones where they were.
 *
 * Mid-word, placed numbers are out of place. Looking afresh would mend those first, and so go round
 * in circles. So the coach keeps its place for as long as it is followed. */
#include "coach.h"

#include "board.h"

/* A byte of a word holds one turn, or two on the first four rotors, in three bits each. */
#define LAST_IN_WORD 0x80
#define TWO_TURNS 0x40
#define ONE_TURN_BITS 0x1F
#define SHORT_TURN_WIDTH 3
#define SHORT_TURN_BITS 0x07

Coach coach;
Advice advice;

static Advice before_turn;

/* The stage that is being worked on, and the cells for which it has no word. RAM is short, so
 * those are on coach_think's stack. */
static const uint8_t *stage;
static uint8_t *is_placed;

static uint8_t read_turn(void)
{
    uint8_t bits = *advice.byte;

    if (!(bits & TWO_TURNS))
        return bits & ONE_TURN_BITS;
    if (!advice.is_second)
        bits >>= SHORT_TURN_WIDTH;
    return bits & SHORT_TURN_BITS;
}

/* Returns whether the word goes on. */
static uint8_t step_on(void)
{
    advice.is_second = !advice.is_second && (*advice.byte & TWO_TURNS);
    return advice.is_second || !(*advice.byte++ & LAST_IN_WORD);
}

void coach_forget(void)
{
    advice.turn = before_turn.turn = NO_TURN;
    advice.turns_left = before_turn.turns_left = 0;
}

void coach_follow(uint8_t turn)
{
    /* A rotor of two does the same either way. */
    uint8_t is_reversible = level.rotors[TURN_ROTOR(turn)]->size == 2;

    before_turn = advice;
    advice.turn = NO_TURN;
    if (turn != before_turn.turn && !(is_reversible && turn == TURN_REVERSED(before_turn.turn))) {
        advice.turns_left = 0;
        return;
    }

    advice.turns_left--;
    if (step_on())
        advice.turn = read_turn();
}

void coach_step_back(void)
{
    advice = before_turn;
    before_turn.turn = NO_TURN;
    before_turn.turns_left = 0;
}

/* The board is not sorted, so some stage's number is away from home. */
static void find_stage(const uint8_t *board)
{
    uint8_t cell;

    for (cell = 0; cell < level.facts.cell_count; cell++)
        is_placed[cell] = 0;
    for (stage = level.coach;; stage += stage[1]) {
        advice.number = stage[0];
        is_placed[advice.number] = 1;
        if (board[advice.number] != advice.number)
            return;
    }
}

/* Points the advice at this cell's word in the stage, past those of the cells before it. */
static void find_word(uint8_t cell)
{
    const uint8_t *word = stage + 2;
    const uint8_t *has_no_word = is_placed;

    for (; cell; cell--) {
        if (!*has_no_word++) {
            while (!(*word++ & LAST_IN_WORD)) {
            }
        }
    }
    advice.byte = word;
    advice.is_second = 0;
}

/* Where a turn takes the number in this cell. */
static uint8_t cell_after(uint8_t cell, uint8_t turn)
{
    const Rotor *rotor = level.rotors[TURN_ROTOR(turn)];
    const uint8_t *next = rotor->cells;
    uint8_t left = rotor->size;
    uint8_t previous = next[(uint8_t)(left - 1)];

    for (; left; left--, previous = *next++) {
        if (TURN_IS_CLOCKWISE(turn) ? previous == cell : *next == cell)
            return TURN_IS_CLOCKWISE(turn) ? *next : previous;
    }
    return cell;
}

/* Follows the number from word to word. */
static uint8_t count_turns_home(uint8_t cell)
{
    uint8_t turns = 0;

    do {
        find_word(cell);
        do {
            cell = cell_after(cell, read_turn());
            turns++;
        } while (step_on());
    } while (cell != advice.number);
    return turns;
}

void coach_think(const uint8_t *board)
{
    uint8_t placed[MAX_CELLS];
    uint8_t cell = 0;

    is_placed = placed;
    find_stage(board);
    while (board[cell] != advice.number)
        cell++;

    advice.turns_left = count_turns_home(cell);
    find_word(cell);
    advice.turn = read_turn();
    coach.has_helped = 1;
}
