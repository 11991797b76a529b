#include "outline.h"

#include "draw.h"

int8_t *outline_polygon(int8_t *figure, const Point *corners, uint8_t count)
{
    const Point *last = corners + (uint8_t)(count - 1);
    int8_t y = last->y;
    int8_t x = last->x;

    *figure++ = PEN_UP;
    *figure++ = y;
    *figure++ = x;
    for (; count; count--, corners++) {
        *figure++ = PEN_DOWN;
        *figure++ = (int8_t)(corners->y - y);
        *figure++ = (int8_t)(corners->x - x);
        y = corners->y;
        x = corners->x;
    }
    *figure++ = FIGURE_END;
    return figure;
}

static int8_t three_eighths(int8_t length)
{
    return (int8_t)((int8_t)(length >> 1) - (int8_t)(length >> 3));
}

int8_t *outline_rotor(int8_t *figure, const Rotor *rotor, const Point *spots)
{
    Point corners[MAX_ROTOR_SIZE];
    uint8_t slot;

    if (rotor->size == 2) {
        const Point *first = &spots[rotor->cells[0]];
        const Point *second = &spots[rotor->cells[1]];
        corners[0].y = (int8_t)(first->y - second->y);
        corners[0].x = (int8_t)(first->x - second->x);
        corners[1].y = three_eighths(corners[0].x);
        corners[3].x = three_eighths(corners[0].y);
        corners[1].x = (int8_t)-corners[3].x;
        corners[3].y = (int8_t)-corners[1].y;
        corners[2].y = (int8_t)-corners[0].y;
        corners[2].x = (int8_t)-corners[0].x;
        return outline_polygon(figure, corners, 4);
    }
    for (slot = 0; slot < rotor->size; slot++) {
        const Point *spot = &spots[rotor->cells[slot]];
        Point *corner = &corners[slot];
        corner->y = (int8_t)(spot->y - rotor->centre.y);
        corner->x = (int8_t)(spot->x - rotor->centre.x);
    }
    return outline_polygon(figure, corners, rotor->size);
}
