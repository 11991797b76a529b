#include "motion.h"

#include "draw.h"
#include "rotor_music.h"
#include "sound.h"

/* A power of two. */
#define QUEUE 8
#define NO_CELL 0xFF
#define STEPS_PER_TURN 8
#define SCRAMBLE_PACE 3
#define REGROWTH_PER_FRAME 64

/* At each step of a turn, in 256ths: how much of its way a number has gone, and, by rotor size from
 * 2, how far it has swung out. That is a circle for a regular polygon. */
static const uint8_t progress[STEPS_PER_TURN] = {0, 16, 48, 88, 136, 180, 216, 242};
static const uint8_t bulges[MAX_ROTOR_SIZE - 1][STEPS_PER_TURN] = {
    {0, 62, 100, 122, 128, 116, 92, 58}, {0, 22, 50, 68, 74, 64, 44, 20},
    {0, 14, 34, 48, 52, 46, 30, 12},     {0, 10, 26, 38, 42, 36, 22, 10},
    {0, 8, 22, 32, 34, 28, 18, 8},
};

/* Semitones: up a pentatonic scale for two octaves, and part of the way back. */
static const uint8_t scale[MAX_CELLS] = {0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24, 21, 19, 16, 14, 12};

Motion motion;

/* The turn in progress stays at the head until it lands. */
static uint8_t queue[QUEUE];
static uint8_t head;
static uint8_t step;

void motion_chime(const uint8_t *sound, uint8_t steps)
{
    sound_effect_at(sound, scale[steps & (MAX_CELLS - 1)]);
}

void motion_ripple(uint8_t cell)
{
    motion.ripples[cell] = RIPPLE_FRAMES;
    motion.has_ripples = 1;
}

void motion_greet(uint8_t cell)
{
    motion_ripple(cell);
    motion_chime(sound_home, cell);
}

static void come_to_rest(void)
{
    motion.turning_rotor = NO_ROTOR;
    step = 0;
}

void motion_show(const uint8_t *board)
{
    uint8_t cell;
    for (cell = 0; cell < level.facts.cell_count; cell++) {
        motion.board[cell] = board[cell];
        motion.spots[cell] = level.cells[cell];
        motion.ripples[cell] = 0;
    }
    motion.turns_queued = 0;
    motion.giving_way = 0;
    come_to_rest();
}

static void land(uint8_t manner)
{
    const Rotor *rotor = level.rotors[TURN_ROTOR(queue[head])];
    const uint8_t *cells = rotor->cells;
    uint8_t greeted = NO_CELL;
    uint8_t left;

    board_turn(motion.board, queue[head]);
    for (left = rotor->size; left; left--) {
        uint8_t cell = *cells++;
        motion.spots[cell] = level.cells[cell];
        motion.ripples[cell] = 0;
        if (motion.board[cell] == cell && manner == MOTION_PLAY) {
            motion_ripple(cell);
            greeted = cell;
        }
    }
    if (greeted != NO_CELL)
        motion_greet(greeted);

    head = (uint8_t)(head + 1) & (QUEUE - 1);
    motion.turns_queued--;
    come_to_rest();
}

void motion_queue(uint8_t turn)
{
    /* No press is ever lost: a full queue skips the animation of its oldest. */
    if (motion.turns_queued == QUEUE)
        land(MOTION_SILENT);
    queue[(uint8_t)(head + motion.turns_queued) & (QUEUE - 1)] = turn;
    motion.turns_queued++;
}

static void swing(uint8_t turn)
{
    const Rotor *rotor = level.rotors[TURN_ROTOR(turn)];
    const uint8_t *cell = rotor->cells;
    uint8_t left = rotor->size;
    uint8_t previous = cell[(uint8_t)(left - 1)];
    uint8_t bulge = bulges[(uint8_t)(left - 2)][step];
    /* A counter-clockwise turn runs the same arcs backwards. */
    uint8_t along = TURN_IS_CLOCKWISE(turn) ? progress[step] : (uint8_t)(0 - progress[step]);

    do {
        const Point *from = &level.cells[previous];
        const Point *to = &level.cells[*cell];
        Point *spot = &motion.spots[TURN_IS_CLOCKWISE(turn) ? previous : *cell];
        uint8_t up = (uint8_t)(to->y - from->y);
        uint8_t right = (uint8_t)(to->x - from->x);

        /* Along the side, and out at right angles to it. */
        spot->y = (int8_t)(from->y + SHARE(up, along) + SHARE(right, bulge));
        spot->x = (int8_t)(from->x + SHARE(right, along) - SHARE(up, bulge));
        motion.ripples[previous] = IN_FLIGHT;
        previous = *cell++;
    } while (--left);

    motion.turning_rotor = TURN_ROTOR(turn);
    motion.giving_way |= rotor->in_the_way;
    motion.regrowth = 0;
}

void motion_advance(uint8_t manner)
{
    if (!motion.turns_queued) {
        motion.regrowth += REGROWTH_PER_FRAME;
        if (!motion.regrowth)
            motion.giving_way = 0;
        return;
    }

    if (manner == MOTION_SCRAMBLE)
        step += SCRAMBLE_PACE;
    else
        step += motion.turns_queued > 1 ? 2 : 1;
    if (step < STEPS_PER_TURN)
        swing(queue[head]);
    else
        land(manner);
}
