/* A round's whole picture: the board, the coach, the readouts, and what else there is time for.
 *
 * A busy board leaves no time for everything. The first frames of a round measure what is left, and
 * that decides how far down the list of extras the round goes, so that nothing flickers. */
#ifndef ROUND_PICTURE_H
#define ROUND_PICTURE_H

/* Call when the board, the mode or the coach has changed. */
void round_picture_begin(void);

/* The tutorial's has no readouts. */
void round_picture_draw(void);

#endif
