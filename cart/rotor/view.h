/* Draws the board that `motion` holds. */
#ifndef VIEW_H
#define VIEW_H

#include "level.h"

/* The board's size, in 256ths. */
enum { FULL_SIZE = 0, LEAST_SIZE = 48, HALF_SIZE = 128 };
extern uint8_t view_size;

/* The numbers of this many cells are drawn. */
extern uint8_t view_cells;

/* Loads a level, and shows it sorted and at full size. The largest take a third of a frame. */
void view_load_level(const Pack *table, uint8_t index);

void view_numbers(void);

/* `active` gets the highlight and the dot; it may be NO_ROTOR. */
void view_rotors(uint8_t active);

/* The numbers, and the rotors with none active. */
void view_board(void);

/* An arrow round the rotor to turn, a pointer at the number that it helps, and a roof over that
 * number's home. */
void view_advice(uint8_t turn, uint8_t number);

/* What follows is drawn only as far as the frame has time, so it comes last. */

/* The rotors alone, bright. */
void view_preview(void);

/* The rings round numbers that have come home. */
void view_ripples(void);

/* A mark is the small number beside a cell that says what belongs there. Only a cell with a wrong
 * number has one. This is the most that so many take, in 256s of cycles. */
#define TIME_FOR_MARKS(count) ((uint8_t)((uint8_t)((uint8_t)((count)*13) >> 2) + 2))

/* The marks of these cells, or of all. */
void view_marks(const uint8_t *cells, uint8_t count);
void view_all_marks(void);

#endif
