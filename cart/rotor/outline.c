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

static int8_t *outline_lozenge(int8_t *figure, const Point *first, const Point *second)
{
    Point corners[4];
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

/* This runs in every frame of a turn, so it goes from spot to spot without making a list of
 * corners. */
int8_t *outline_rotor(int8_t *figure, const Rotor *rotor, const Point *spots)
{
    const Point *from = &rotor->centre;
    uint8_t is_doubled = rotor->corner_scale & 1;
    uint8_t slot = rotor->size;
    const Point *to = &spots[rotor->cells[0]];
    int8_t *first = figure;

    if (slot == 2)
        return outline_lozenge(figure, to, &spots[rotor->cells[1]]);
    for (;;) {
        figure[0] = PEN_DOWN;
        figure[1] = (int8_t)(to->y - from->y);
        figure[2] = (int8_t)(to->x - from->x);
        if (is_doubled) {
            figure[1] += figure[1];
            figure[2] += figure[2];
        }
        figure += 3;
        if (!slot)
            break;
        from = to;
        to = &spots[rotor->cells[--slot]];
    }
    *first = PEN_UP;
    *figure++ = FIGURE_END;
    return figure;
}
