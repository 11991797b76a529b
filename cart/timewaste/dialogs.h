/* The screens of text. Button 4 chooses and the others cancel; during a game, 2 is also the boss
 * key. */
#ifndef DIALOGS_H
#define DIALOGS_H

#include "bios.h"

/* What a dialog returns in place of a choice. */
enum { CANCELLED = 0xFE, BOSS_CAME = 0xFF };

enum { PAUSE_RESUME, PAUSE_STATISTICS, PAUSE_NEW_GAME, PAUSE_LEVEL, PAUSE_QUIT, PAUSE_ITEMS };

uint8_t dialog_pause(void);
/* Returns a ware. */
uint8_t dialog_shop(void);
/* Returns a level. */
uint8_t dialog_level(uint8_t level);
/* Returns CANCELLED or BOSS_CAME. */
uint8_t dialog_statistics(void);
/* Returns the new switches. */
uint8_t dialog_options(uint8_t options);
void dialog_help(void);

/* A blank and silent screen, until a button is pressed. */
void dialog_boss(void);

#endif
