/* Figures for rotors, which start at the rotor's centre. */
#ifndef OUTLINE_H
#define OUTLINE_H

#include "level.h"

/* The bytes of figures for this many polygons, with this many corners among them. */
#define OUTLINE_BYTES(polygons, corners) (4 * (polygons) + 3 * (corners))

/* These return the end of what they wrote. */
int8_t *outline_polygon(int8_t *figure, const Point *corners, uint8_t count);
/* `spots` is where each cell's number stands. A rotor of two is a lozenge, and always doubled. */
int8_t *outline_rotor(int8_t *figure, const Rotor *rotor, const Point *spots);

#endif
