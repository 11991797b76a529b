#include "outline.h"

#include "draw.h"

void outline_opposite_sides(int8_t *side, uint8_t bytes_apart, int8_t y, int8_t x)
{
    side[0] = PEN_DOWN;
    side[1] = y;
    side[2] = x;

    side += bytes_apart;
    side[0] = PEN_DOWN;
    side[1] = (int8_t)-y;
    side[2] = (int8_t)-x;
}

static int8_t three_eighths(int8_t length)
{
    return (int8_t)((int8_t)(length >> 1) - (int8_t)(length >> 3));
}

/* From the centre to the first number's corner, and round. Opposite sides are opposite vectors. */
static int8_t *outline_lozenge(int8_t *figure, const Point *first, const Point *second)
{
    int8_t y = (int8_t)(first->y - second->y);
    int8_t x = (int8_t)(first->x - second->x);
    int8_t aside_y = three_eighths(x);
    int8_t aside_x = (int8_t)-three_eighths(y);

    figure[0] = PEN_UP;
    figure[1] = y;
    figure[2] = x;
    outline_opposite_sides(figure + VECTORS(1), VECTORS(2), (int8_t)(aside_y - y),
                           (int8_t)(aside_x - x));
    outline_opposite_sides(figure + VECTORS(2), VECTORS(2), (int8_t) - (aside_y + y),
                           (int8_t) - (aside_x + x));
    figure[VECTORS(5)] = FIGURE_END;
    return figure + OUTLINE_BYTES(1, 4);
}

int8_t *outline_rotor(int8_t *figure, const Rotor *rotor, const Point *spots)
{
    const Point *from = &rotor->centre;
    uint8_t is_doubled = rotor->corner_scale & 1;
    uint8_t slot = rotor->size;
    const Point *to = &spots[rotor->cells[0]];
    int8_t *first = figure;

    if (slot == 2)
        return outline_lozenge(figure, to, &spots[rotor->cells[1]]);

    /* From the centre to the first corner, then backwards round the rotor to that corner again. */
    for (;;) {
        figure[0] = PEN_DOWN;
        figure[1] = (int8_t)(to->y - from->y);
        figure[2] = (int8_t)(to->x - from->x);
        if (is_doubled) {
            figure[1] += figure[1];
            figure[2] += figure[2];
        }
        figure += VECTORS(1);
        if (!slot)
            break;
        from = to;
        to = &spots[rotor->cells[--slot]];
    }

    *first = PEN_UP;
    *figure++ = FIGURE_END;
    return figure;
}

void outline_add_spokes(int8_t *end, const Rotor *rotor, const Point *spots)
{
    const uint8_t *cell = rotor->cells;
    int8_t *vector = end - 1;
    uint8_t slot;

    for (slot = 0; slot < rotor->size; slot++) {
        const Point *spot = &spots[*cell++];
        int8_t y = (int8_t)(spot->y - rotor->centre.y);
        int8_t x = (int8_t)(spot->x - rotor->centre.x);

        if (rotor->corner_scale & 1) {
            y += y;
            x += x;
        }
        /* The outline has left the beam at the first corner. */
        if (slot) {
            *vector++ = PEN_UP;
            *vector++ = y;
            *vector++ = x;
        }
        *vector++ = PEN_DOWN;
        *vector++ = (int8_t)-y;
        *vector++ = (int8_t)-x;
    }
    *vector = FIGURE_END;
}
