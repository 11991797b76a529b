#include "motion.h"

#include "draw.h"

/* A power of two. */
#define QUEUE 8
#define STEPS_PER_TURN 8

/* At each step of a turn, in 256ths: how much of its way a number has gone, and, by rotor size from
 * 2, how far it has swung out. That is a circle for a regular polygon. */
static const uint8_t progress[STEPS_PER_TURN] = {0, 16, 48, 88, 136, 180, 216, 242};
static const uint8_t bulges[MAX_ROTOR_SIZE - 1][STEPS_PER_TURN] = {
    {0, 62, 100, 122, 128, 116, 92, 58}, {0, 22, 50, 68, 74, 64, 44, 20},
    {0, 14, 34, 48, 52, 46, 30, 12},     {0, 10, 26, 38, 42, 36, 22, 10},
    {0, 8, 22, 32, 34, 28, 18, 8},
};

Motion motion;

/* The turn in progress stays at the head until it lands. */
static uint8_t queue[QUEUE];
static uint8_t head;
static uint8_t step;

void motion_stop(void)
{
    motion.turning_rotor = NO_ROTOR;
    motion.turns_queued = 0;
    motion.has_swung = 0;
    step = 0;
}

void motion_show(const uint8_t *board)
{
    uint8_t cell;
    for (cell = 0; cell < level.facts.cell_count; cell++) {
        motion.board[cell] = board[cell];
        motion.spots[cell] = level.cells[cell];
    }
    motion_stop();
}

static void land(void)
{
    const Rotor *rotor = level.rotors[TURN_ROTOR(queue[head])];
    const uint8_t *cell = rotor->cells;
    uint8_t left;

    for (left = rotor->size; left; left--, cell++)
        motion.spots[*cell] = level.cells[*cell];
    board_turn(motion.board, queue[head]);
    head = (uint8_t)(head + 1) & (QUEUE - 1);
    motion.turns_queued--;
    motion.has_swung = 0;
    step = 0;
    motion.turning_rotor = NO_ROTOR;
}

void motion_queue(uint8_t turn)
{
    /* No press is ever lost: a full queue skips the animation of its oldest. */
    if (motion.turns_queued == QUEUE)
        land();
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
        spot->y = (int8_t)(from->y + SHARE(up, along) + SHARE(right, bulge));
        spot->x = (int8_t)(from->x + SHARE(right, along) - SHARE(up, bulge));
        previous = *cell++;
    } while (--left);
    motion.turning_rotor = TURN_ROTOR(turn);
    motion.has_swung = 1;
}

void motion_advance(uint8_t hurried)
{
    if (!motion.turns_queued)
        return;
    step += hurried || motion.turns_queued > 1 ? 2 : 1;
    if (step < STEPS_PER_TURN)
        swing(queue[head]);
    else
        land();
}

uint8_t motion_is_still(void)
{
    return !motion.turns_queued;
}
