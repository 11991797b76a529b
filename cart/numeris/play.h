/* One game, from an empty well until it overflows or the player quits. */
#ifndef PLAY_H
#define PLAY_H

void play(void);

#endif
