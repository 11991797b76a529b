#include "view.h"

#include "draw.h"
#include "frame.h"
#include "motion.h"
#include "outline.h"
#include "rotor_art.h"
#include "timer.h"

#define BOARD_SCALE 128
#define NUMERAL_SCALE 16
#define SMALL_SCALE 7
#define WIDEST_RIPPLE 35
/* A ramp lasts this many cycles longer than its scale. */
#define RAMP_OVERRUN 3
#define RESTING 0x36
#define WRONG 0x3C
#define MARK 0x35
/* The level tools keep a level within this. */
#define MAX_CORNERS 48
/* With its spokes it takes 55 bytes, for which CMOC's build has no other room. */
#define TURNING_OUTLINE BIOS_SPARE_BYTES

static const uint8_t every_cell[MAX_CELLS] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

static const uint8_t rotor_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};

/* By a rotor's size. A rotor of two has four corners. */
static const uint8_t outline_sizes[MAX_ROTOR_SIZE + 1] = {0,
                                                          0,
                                                          OUTLINE_BYTES(1, 4),
                                                          OUTLINE_BYTES(1, 3),
                                                          OUTLINE_BYTES(1, 4),
                                                          OUTLINE_BYTES(1, 5),
                                                          OUTLINE_BYTES(1, 6)};

uint8_t view_size;
uint8_t view_cells;

static int8_t resting_outlines[OUTLINE_BYTES(MAX_ROTORS, MAX_CORNERS)];
static uint8_t board_scale;
static uint8_t active_rotor;

void view_load_level(const Pack *table, uint8_t index)
{
    int8_t *figure = resting_outlines;
    uint8_t rotor;

    level_load(table, index);
    for (rotor = 0; rotor < level.facts.rotor_count; rotor++)
        figure = outline_rotor(figure, level.rotors[rotor], level.cells);
    motion_show(every_cell);
    view_cells = level.facts.cell_count;
    view_size = FULL_SIZE;
}

static uint8_t shrunk(uint8_t scale, uint8_t size)
{
    if (size == FULL_SIZE)
        return scale;
    scale = (uint8_t)((uint16_t)(uint8_t)(scale + RAMP_OVERRUN) * (uint16_t)size >> 8);
    return scale > RAMP_OVERRUN ? (uint8_t)(scale - RAMP_OVERRUN) : (uint8_t)1;
}

static void outline_turning_rotor(void)
{
    const Rotor *rotor = level.rotors[motion.turning_rotor];
    int8_t *end = outline_rotor(TURNING_OUTLINE, rotor, motion.spots);

    /* The title, whose board is smaller, has no time for spokes. */
    if (view_size == FULL_SIZE)
        outline_add_spokes(end, rotor, motion.spots);
}

void view_numbers(void)
{
    uint8_t first_numeral = level.facts.first_numeral;
    const Point *spot = motion.spots;
    uint8_t numeral_scale = shrunk(NUMERAL_SCALE, view_size);
    uint8_t cell, intensity = 0;

    board_scale = shrunk(BOARD_SCALE, view_size);
    for (cell = 0; cell != view_cells; cell++, spot++) {
        const int8_t *figure = art_numeral[(uint8_t)(first_numeral + motion.board[cell])];
        uint8_t wanted = motion.board[cell] == cell ? BRIGHT : WRONG;

        if (wanted != intensity)
            Intensity_a(intensity = wanted);

        Reset0Ref();
        BEAM_SCALE = board_scale;
        Moveto_d((int8_t)(spot->y + figure[0]), (int8_t)(spot->x + figure[1]));
        BEAM_SCALE = numeral_scale;
        Draw_VLp(figure + 2);
    }
}

static void draw_at(const Point *point, uint8_t scale, const int8_t *figure)
{
    Reset0Ref();
    BEAM_SCALE = board_scale;
    Moveto_d(point->y, point->x);
    BEAM_SCALE = scale;
    Draw_VLp(figure);
}

static void move_to_rotor(const Rotor *rotor)
{
    Reset0Ref();
    BEAM_SCALE = board_scale;
    Moveto_d(rotor->centre.y, rotor->centre.x);
    BEAM_SCALE = rotor->corner_scale;
}

/* Any rotor, at twice the cost in C of one that is simply at rest. */
static void draw_rotor(uint8_t index, const int8_t *outline)
{
    const Rotor *rotor = level.rotors[index];
    uint8_t is_active = index == active_rotor;
    uint8_t is_turning = index == motion.turning_rotor;
    uint8_t size = view_size;

    if (is_active) {
        Intensity_a(NORMAL);
    } else if (is_turning) {
        /* It is never in its own way. */
    } else if (level.facts.has_plain_rotors) {
        draw_at(&rotor->centre, SMALL_SCALE, art_resting_mark);
        return;
    } else if (motion.giving_way & rotor_bits[index & 7]) {
        size = motion.regrowth;
        if (!size)
            return;
    }

    move_to_rotor(rotor);
    BEAM_SCALE = shrunk(rotor->corner_scale, size);
    if (is_active)
        Dot_here();
    Draw_VLp(is_turning ? (const int8_t *)TURNING_OUTLINE : outline);
    if (is_active)
        Intensity_a(RESTING);
}

void view_rotors(uint8_t active)
{
    const int8_t *outline = resting_outlines;
    /* A bit for each rotor that may need more than its resting outline. */
    uint8_t unusual = motion.giving_way | rotor_bits[active & 7];
    uint8_t index;

    if (motion.turning_rotor != NO_ROTOR) {
        outline_turning_rotor();
        unusual |= rotor_bits[motion.turning_rotor & 7];
    }
    if (level.facts.has_plain_rotors || view_size != FULL_SIZE)
        unusual = 0xFF;

    active_rotor = active;
    board_scale = shrunk(BOARD_SCALE, view_size);
    Intensity_a(RESTING);
    for (index = 0; index != level.facts.rotor_count; index++) {
        const Rotor *rotor = level.rotors[index];

        if (unusual & rotor_bits[index & 7]) {
            draw_rotor(index, outline);
        } else {
            move_to_rotor(rotor);
            Draw_VLp(outline);
        }
        outline += outline_sizes[rotor->size];
    }
}

void view_preview(void)
{
    const int8_t *outline = resting_outlines;
    uint8_t index;

    board_scale = shrunk(BOARD_SCALE, view_size);
    draw_light(NORMAL);
    for (index = 0; index != level.facts.rotor_count; index++) {
        const Rotor *rotor = level.rotors[index];

        /* A corner takes about 128 cycles. */
        if (!frame_has_time((uint8_t)((uint8_t)(rotor->size >> 1) + 4)))
            return;
        draw_at(&rotor->centre, shrunk(rotor->corner_scale, view_size), outline);
        outline += outline_sizes[rotor->size];
    }
}

void view_board(void)
{
    view_numbers();
    view_rotors(NO_ROTOR);
}

void view_advice(uint8_t turn, uint8_t number)
{
    uint8_t cell = 0;

    while (motion.board[cell] != number)
        cell++;
    Intensity_a((uint8_t)(BRIGHT - (uint8_t)(frame_pulse(0) << 1)));
    draw_at(&level.rotors[TURN_ROTOR(turn)]->centre, SMALL_SCALE,
            art_arrow[TURN_IS_CLOCKWISE(turn)]);
    draw_at(&level.cells[cell], NUMERAL_SCALE, art_coached);
    draw_at(&level.cells[number], NUMERAL_SCALE, art_home);
}

void view_ripples(void)
{
    uint8_t *ripple = motion.ripples;
    uint8_t cell;

    if (!motion.has_ripples)
        return;
    motion.has_ripples = 0;
    for (cell = 0; cell != view_cells; cell++, ripple++) {
        if (!*ripple || *ripple == IN_FLIGHT)
            continue;
        motion.has_ripples = 1;
        if (--*ripple && frame_has_time(CYCLES(1900))) {
            Intensity_a((uint8_t)(FAINT + (uint8_t)(*ripple * 6)));
            draw_at(&level.cells[cell], (uint8_t)(WIDEST_RIPPLE - *ripple), art_ripple);
        }
    }
}

void view_marks(const uint8_t *cells, uint8_t count)
{
    Intensity_a(MARK);
    while ((FRAME_OVERTIME || FRAME_HAS_TIME(1536)) && count--) {
        uint8_t cell = *cells++;

        /* A number in flight may pass over its cell's mark. */
        if (motion.board[cell] != cell && motion.ripples[cell] != IN_FLIGHT) {
            const Point *place = &level.marks[cell];
            const int8_t *numeral = art_numeral[cell];
            int8_t y = (int8_t)(place->y + (int8_t)(numeral[0] >> 1));
            int8_t x = (int8_t)(place->x + (int8_t)(numeral[1] >> 1));

            Reset0Ref();
            BEAM_SCALE = BOARD_SCALE;
            Moveto_d(y, x);
            BEAM_SCALE = SMALL_SCALE;
            Draw_VLp(numeral + 2);
        }
    }
}

void view_all_marks(void)
{
    view_marks(every_cell, view_cells);
}
