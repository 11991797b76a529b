#include "board.h"

void board_sort(uint8_t *board)
{
    uint8_t cell;
    for (cell = 0; cell < MAX_CELLS; cell++)
        *board++ = cell;
}

void board_turn(uint8_t *board, uint8_t turn)
{
    const Rotor *rotor = level.rotors[TURN_ROTOR(turn)];
    const uint8_t *first = rotor->cells;
    const uint8_t *last = first + (uint8_t)(rotor->size - 1);
    uint8_t carried;

    if (TURN_IS_CLOCKWISE(turn)) {
        carried = board[*last];
        for (; last != first; last--)
            board[*last] = board[last[-1]];
    } else {
        carried = board[*first];
        for (; first != last; first++)
            board[*first] = board[first[1]];
    }
    board[*first] = carried;
}

uint8_t board_is_sorted(const uint8_t *board)
{
    uint8_t cell;
    for (cell = 0; cell < level.facts.cell_count; cell++) {
        if (*board++ != cell)
            return 0;
    }
    return 1;
}
