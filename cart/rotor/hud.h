/* A round's whole picture: the board, and the figures above and below it.
 *
 * A busy board leaves no time for everything. The first frames of a round measure what is left, and
 * that decides how far down the list of extras the round goes, so that nothing flickers. */
#ifndef HUD_H
#define HUD_H

#include "bios.h"

/* Call when the board, the mode or the coach has changed. */
void hud_measure_again(void);

/* The clock, and in arcade mode the score and lives. */
void hud_header(void);

/* From one to three small stars, centred. The beam is left above them, ready for two digits. */
void hud_stars(int8_t y, int8_t x, uint8_t stars);

/* The chord for help. In training it takes turns with that for undo. */
void hud_keys(int8_t y);

/* The header, and all that explains it, for the card before a round. */
void hud_explain(void);

/* The board, with the coach's advice and the cells' marks. The tutorial has nothing else. */
void hud_round(void);

#endif
