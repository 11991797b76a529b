/* Draws the board that `motion` holds. */
#ifndef VIEW_H
#define VIEW_H

#include "bios.h"

/* Loads a level and prepares its picture. The largest take a third of a frame. */
void view_load_level(uint8_t index);

/* Draws what follows at half size, or at full size again. */
void view_halve(uint8_t halved);

/* `bright` is the intensity of the numbers that are in place. */
void view_numbers(uint8_t bright);

/* In place of a rotor: none is active, and even a busy board has time to outline them all. */
#define ALL_ROTORS 0xFE

/* `active` gets the highlight and the dot; it may be NO_ROTOR. The others get this intensity. */
void view_rotors(uint8_t active, uint8_t intensity);

/* An arrow round the rotor to turn, and a line under the number that it helps. */
void view_advice(uint8_t turn, uint8_t number);

#endif
