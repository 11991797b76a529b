#include "view.h"

#include "draw.h"
#include "frame.h"
#include "motion.h"
#include "outline.h"
#include "rotor_art.h"

#define BOARD_SCALE 128
#define NUMERAL_SCALE 20
#define MARK_SCALE 8
/* The level tools keep a level within this. */
#define MAX_CORNERS 48

static int8_t resting_outlines[OUTLINE_BYTES(MAX_ROTORS, MAX_CORNERS)];
static uint8_t is_halved;

void view_load_level(uint8_t index)
{
    int8_t *figure = resting_outlines;
    uint8_t rotor;

    level_load(index);
    for (rotor = 0; rotor < level.facts.rotor_count; rotor++)
        figure = outline_rotor(figure, level.rotors[rotor], level.cells);
}

void view_halve(uint8_t halved)
{
    is_halved = halved;
}

static void draw_on_board(int8_t y, int8_t x, uint8_t scale, const int8_t *figure)
{
    Reset0Ref();
    if (is_halved) {
        BEAM_SCALE = BOARD_SCALE / 2;
        scale >>= 1;
    } else {
        BEAM_SCALE = BOARD_SCALE;
    }
    Moveto_d(y, x);
    BEAM_SCALE = scale;
    if (figure)
        Draw_VLp(figure);
    else
        Dot_here();
}

static void draw_numeral(const Point *spot, uint8_t number)
{
    const int8_t *figure = art_numeral[(uint8_t)(level.facts.first_numeral + number)];
    draw_on_board((int8_t)(spot->y + figure[0]), (int8_t)(spot->x + figure[1]), NUMERAL_SCALE, figure + 2);
}

void view_numbers(uint8_t bright)
{
    const Point *spot = motion.spots;
    uint8_t intensity = 0;
    uint8_t cell;

    for (cell = 0; cell < level.facts.cell_count; cell++) {
        uint8_t number = motion.board[cell];
        uint8_t wanted = number == cell ? bright : (uint8_t)DIM;
        if (wanted != intensity)
            Intensity_a(intensity = wanted);
        draw_numeral(spot++, number);
    }
}

static void draw_rotor(const Rotor *rotor, const int8_t *outline)
{
    draw_on_board(rotor->centre.y, rotor->centre.x, rotor->corner_scale, outline);
}

void view_rotors(uint8_t active, uint8_t intensity)
{
    const int8_t *resting = resting_outlines;
    int8_t turning[OUTLINE_BYTES(1, MAX_ROTOR_SIZE)];
    uint8_t index;

    Intensity_a(intensity);
    for (index = 0; index < level.facts.rotor_count; index++) {
        const Rotor *rotor = level.rotors[index];
        const int8_t *outline = resting;
        resting += rotor->size == 2 ? (uint8_t)OUTLINE_BYTES(1, 4) : (uint8_t)OUTLINE_BYTES(1, rotor->size);
        if (index == motion.turning_rotor) {
            outline_rotor(turning, rotor, motion.spots);
            outline = turning;
        }
        if (index == active) {
            Intensity_a(NORMAL);
            draw_rotor(rotor, outline);
            draw_rotor(rotor, 0);
            Intensity_a(intensity);
        } else if (level.facts.has_plain_rotors) {
            draw_on_board(rotor->centre.y, rotor->centre.x, MARK_SCALE, art_resting_mark);
        } else {
            draw_rotor(rotor, outline);
        }
    }
}

void view_advice(uint8_t turn, uint8_t number)
{
    const Rotor *rotor = level.rotors[TURN_ROTOR(turn)];
    uint8_t cell = 0;

    Intensity_a((uint8_t)(BRIGHT - (uint8_t)(frame_pulse(0) << 1)));
    draw_on_board(rotor->centre.y, rotor->centre.x, MARK_SCALE, art_arrow[TURN_IS_CLOCKWISE(turn)]);
    while (motion.board[cell] != number)
        cell++;
    draw_on_board(motion.spots[cell].y, motion.spots[cell].x, NUMERAL_SCALE, art_underline);
}
