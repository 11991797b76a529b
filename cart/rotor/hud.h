/* The figures above and below the board, and their labels. */
#ifndef HUD_H
#define HUD_H

#include "bios.h"

/* The clock, and in arcade mode the score and lives. */
void hud_header(void);
void hud_turns(void);

/* The number that the coach is bringing home, and the turns that this will take. */
void hud_promise(void);

/* The chord for help. In training it takes turns with that for undo. */
void hud_keys(int8_t y);

/* The labels, the turns and par, as far as so many 256s of cycles allow. */
void hud_extras(uint8_t time, uint8_t with_keys);

/* The header and all the extras, for the card before a round. */
void hud_explain(void);

/* From one to three small stars, centred. The beam is left above them, ready for two digits. */
void hud_stars(int8_t y, int8_t x, uint8_t stars);

#endif
