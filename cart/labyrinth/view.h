/* Draws the maze. A move takes effect at once, and what moved glides after it. */
#ifndef VIEW_H
#define VIEW_H

#include "frame.h"

/* Real CMOC's frames are late anyway, and would never have time for what is drawn last. */
#ifdef __VXCC__
#define HAS_TIME(time) frame_has_time(time)
#else
#define HAS_TIME(time) ((time) != 0)
#endif

enum { TILE_GLIDES = 1, PLAYER_GLIDES = 2 };

/* Call when the maze is a new one. Its tiles then appear one by one. */
void view_begin(void);

/* The tile beside the hole, the player, or both have just moved this way. */
void view_glide(uint8_t way, uint8_t gliders);
/* The player has walked out, and glides on through the gap. */
void view_leave(void);

void view_maze(void);
/* Slides and par, as far as the level has time for them. */
void view_counts(void);
void view_all_counts(void);
/* What is drawn last, if the frame has time: a count that was left out, and the chevrons that show
 * which tiles can slide. */
void view_extras(void);

/* Three stars in a row, of which these many are lit. */
void view_stars(int8_t y, uint8_t lit);

#endif
