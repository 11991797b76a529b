/* Figures for rotors, which start at the rotor's centre. */
#ifndef OUTLINE_H
#define OUTLINE_H

#include "level.h"

/* The bytes of so many vectors: each is a pen, y and x. */
#define VECTORS(count) (3 * (count))

/* The bytes of figures for this many polygons, with this many corners among them. */
#define OUTLINE_BYTES(polygons, corners) (4 * (polygons) + 3 * (corners))

/* Writes a side of a polygon, and further on in the figure the side that is opposite. */
void outline_opposite_sides(int8_t *side, uint8_t bytes_apart, int8_t y, int8_t x);

/* `spots` is where each cell's number stands. A rotor of two is a lozenge, and always doubled.
 * Returns the end of what it wrote. */
int8_t *outline_rotor(int8_t *figure, const Rotor *rotor, const Point *spots);

/* Adds lines from its corners to its centre. They take at most 6 bytes each. */
void outline_add_spokes(int8_t *end, const Rotor *rotor, const Point *spots);

#endif
