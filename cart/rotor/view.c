#include "view.h"

#include "draw.h"
#include "frame.h"
#include "motion.h"
#include "outline.h"
#include "rotor_art.h"

#define BOARD_SCALE 128
#define NUMERAL_SCALE 16
#define MARK_SCALE 7
#define HALF_SCALE(scale) ((uint8_t)((uint8_t)((scale)-3) >> 1))
/* The level tools keep a level within this. */
#define MAX_CORNERS 48

static int8_t resting_outlines[OUTLINE_BYTES(MAX_ROTORS, MAX_CORNERS)];
static int8_t turning_outline[OUTLINE_BYTES(1, MAX_ROTOR_SIZE)];
static uint8_t board_scale, numeral_scale;

void view_load_level(uint8_t index)
{
    int8_t *figure = resting_outlines;
    uint8_t rotor;

    level_load(index);
    for (rotor = 0; rotor < level.facts.rotor_count; rotor++)
        figure = outline_rotor(figure, level.rotors[rotor], level.cells);
    view_halve(0);
}

void view_halve(uint8_t halved)
{
    board_scale = halved ? HALF_SCALE(BOARD_SCALE) : (uint8_t)BOARD_SCALE;
    numeral_scale = halved ? (uint8_t)MARK_SCALE : (uint8_t)NUMERAL_SCALE;
}

void view_numbers(uint8_t bright)
{
    const Point *spot = motion.spots;
    const uint8_t *number = motion.board;
    uint8_t cell = 0, intensity = 0;

    do {
        const int8_t *figure = art_numeral[(uint8_t)(level.facts.first_numeral + *number)];
        uint8_t wanted = *number++ == cell ? bright : (uint8_t)DIM;
        if (wanted != intensity)
            Intensity_a(intensity = wanted);
        Reset0Ref();
        BEAM_SCALE = board_scale;
        Moveto_d((int8_t)(spot->y + figure[0]), (int8_t)(spot->x + figure[1]));
        BEAM_SCALE = numeral_scale;
        Draw_VLp(figure + 2);
        spot++;
    } while (++cell != level.facts.cell_count);
}

static void move_to(const Point *point)
{
    Reset0Ref();
    BEAM_SCALE = board_scale;
    Moveto_d(point->y, point->x);
}

static void draw_outline(const Rotor *rotor, const int8_t *outline)
{
    BEAM_SCALE = board_scale == BOARD_SCALE ? rotor->corner_scale : HALF_SCALE(rotor->corner_scale);
    Draw_VLp(outline);
}

static void draw_mark(const int8_t *figure)
{
    BEAM_SCALE = MARK_SCALE;
    Draw_VLp(figure);
}

void view_rotors(uint8_t active, uint8_t intensity)
{
    const int8_t *resting = resting_outlines;
    uint8_t index;

    if (motion.has_swung)
        outline_rotor(turning_outline, level.rotors[motion.turning_rotor], motion.spots);
    motion.has_swung = 0;
    Intensity_a(intensity);
    for (index = 0; index < level.facts.rotor_count; index++) {
        const Rotor *rotor = level.rotors[index];
        const int8_t *outline =
            index == motion.turning_rotor ? (const int8_t *)turning_outline : resting;
        resting += rotor->size == 2 ? (uint8_t)OUTLINE_BYTES(1, 4)
                                    : (uint8_t)OUTLINE_BYTES(1, rotor->size);
        if (index == active) {
            Intensity_a(NORMAL);
            move_to(&rotor->centre);
            Dot_here();
            draw_outline(rotor, outline);
            Intensity_a(intensity);
        } else {
            move_to(&rotor->centre);
            if (level.facts.has_plain_rotors && active != ALL_ROTORS)
                draw_mark(art_resting_mark);
            else
                draw_outline(rotor, outline);
        }
    }
}

void view_advice(uint8_t turn, uint8_t number)
{
    uint8_t cell = 0;

    Intensity_a((uint8_t)(BRIGHT - (uint8_t)(frame_pulse(0) << 1)));
    move_to(&level.rotors[TURN_ROTOR(turn)]->centre);
    draw_mark(art_arrow[TURN_IS_CLOCKWISE(turn)]);
    while (motion.board[cell] != number)
        cell++;
    move_to(&motion.spots[cell]);
    BEAM_SCALE = NUMERAL_SCALE;
    Draw_VLp(art_underline);
}
