/* The figures above and below the board. */
#ifndef HUD_H
#define HUD_H

#include "bios.h"

/* The top of a line of text in place of either band. */
#define HEADER_TEXT_Y 115
#define FOOTER_TEXT_Y (-104)

/* The clock, and in arcade mode the score and lives. `uncounted` points are still to be shown going
 * into the score. */
void hud_header(uint8_t seconds, uint8_t uncounted);

/* Turns made, of par. */
void hud_footer(void);

#endif
