/* The level's table has a stage for each number, in the order that they are placed: the number, the
 * stage's size in bytes, and a word for each cell that holds neither it nor an earlier stage's
 * number. A word is the turns that take the number from that cell towards its own, and leave the
 * earlier ones where they were. */
#include "coach.h"

#include "board.h"

#define LAST_IN_WORD 0x80

Coach coach;

/* Mid-word, placed numbers are out of place. Looking afresh would mend those first, and so go round
 * in circles. */
static const uint8_t *place_in_word;
static const uint8_t *place_before_turn;
static uint8_t number_before_turn;

void coach_forget(void)
{
    place_in_word = place_before_turn = 0;
    coach.turn = NO_TURN;
}

void coach_follow(uint8_t turn)
{
    uint8_t rotor = TURN_ROTOR(turn);
    uint8_t as_advised =
        turn == coach.turn || (rotor == TURN_ROTOR(coach.turn) && level.rotors[rotor]->size == 2);

    place_before_turn = place_in_word;
    number_before_turn = coach.number;
    if (as_advised && !(*place_in_word & LAST_IN_WORD)) {
        place_in_word++;
        coach.turn = *place_in_word & (LAST_IN_WORD - 1);
    } else {
        place_in_word = 0;
        coach.turn = NO_TURN;
    }
}

void coach_step_back(void)
{
    const uint8_t *place = place_before_turn;
    coach_forget();
    place_in_word = place;
    coach.number = number_before_turn;
}

/* The board is not sorted, so some stage's number is away from home. */
static const uint8_t *find_word(const uint8_t *board)
{
    const uint8_t *stage = level.coach;
    const uint8_t *word;
    uint8_t has_no_word[MAX_CELLS];
    uint8_t cell;

    for (cell = 0; cell < level.facts.cell_count; cell++)
        has_no_word[cell] = 0;
    for (;; stage += stage[1]) {
        coach.number = stage[0];
        has_no_word[coach.number] = 1;
        if (board[coach.number] != coach.number)
            break;
    }
    word = stage + 2;
    for (cell = 0; board[cell] != coach.number; cell++) {
        if (!has_no_word[cell]) {
            while (!(*word++ & LAST_IN_WORD)) {
            }
        }
    }
    return word;
}

void coach_advise(const uint8_t *board)
{
    if (!place_in_word)
        place_in_word = find_word(board);
    coach.turn = *place_in_word & (LAST_IN_WORD - 1);
    coach.has_helped = 1;
}
