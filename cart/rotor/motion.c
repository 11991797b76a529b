#include "motion.h"

/* A power of two. */
#define QUEUE 8
#define STEPS_PER_TURN 8

/* One coordinate on a parabola, in 256ths of a board step. */
typedef struct {
    int16_t place, speed, pull;
} Swing;

/* By rotor size: how far a number swings out from the straight way, in 16ths of that way. */
static const int8_t bulges[MAX_ROTOR_SIZE + 1] = {0, 0, 8, 5, 3, 3, 2};

Motion motion;

/* The turn in progress stays at the head until it lands. */
static uint8_t queue[QUEUE];
static uint8_t head;
static uint8_t steps_left;
/* y then x, for each of the turning rotor's cells. */
static Swing swings[2 * MAX_ROTOR_SIZE];

void motion_show(const uint8_t *board)
{
    uint8_t cell;
    for (cell = 0; cell < level.facts.cell_count; cell++) {
        motion.board[cell] = board[cell];
        motion.spots[cell] = level.cells[cell];
    }
    motion.turning_rotor = NO_ROTOR;
    motion.turns_queued = 0;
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

/* After 8 steps the place has moved by `way`, and halfway it stood `bulge` 16ths of a step to the side. */
static void aim(Swing *swing, int8_t from, int8_t way, int16_t bulge)
{
    swing->place = (int16_t)((int16_t)from * 256 + 128);
    swing->speed = (int16_t)((int16_t)((int16_t)way * 4 + bulge) * 8 - bulge);
    swing->pull = (int16_t)(bulge * 2);
}

static void launch(void)
{
    uint8_t turn = queue[head];
    const Rotor *rotor = level.rotors[TURN_ROTOR(turn)];
    uint8_t size = rotor->size;
    /* Outwards is to the left of a clockwise way. */
    int16_t bulge = TURN_IS_CLOCKWISE(turn) ? (int16_t)bulges[size] : -(int16_t)bulges[size];
    uint8_t ahead = TURN_IS_CLOCKWISE(turn) ? (uint8_t)1 : (uint8_t)(size - 1);
    Swing *swing = swings;
    uint8_t slot;

    for (slot = 0; slot < size; slot++) {
        const Point *from = &level.cells[rotor->cells[slot]];
        const Point *to = &level.cells[rotor->cells[ahead]];
        int8_t up = (int8_t)(to->y - from->y);
        int8_t right = (int8_t)(to->x - from->x);
        aim(swing++, from->y, up, (int16_t)right * bulge);
        aim(swing++, from->x, right, -(int16_t)up * bulge);
        if (++ahead == size)
            ahead = 0;
    }
    motion.turning_rotor = TURN_ROTOR(turn);
    steps_left = STEPS_PER_TURN;
}

static int8_t swing_on(Swing *swing, uint8_t steps)
{
    do {
        swing->place += swing->speed;
        swing->speed -= swing->pull;
    } while (--steps);
    return (int8_t)(swing->place >> 8);
}

void motion_advance(uint8_t hurried)
{
    uint8_t steps = hurried || motion.turns_queued > 1 ? 2 : 1;
    const Rotor *rotor;
    const uint8_t *cell;
    Swing *swing = swings;
    uint8_t left;

    if (!motion.turns_queued)
        return;
    if (motion.turning_rotor == NO_ROTOR)
        launch();
    if (steps_left <= steps) {
        land();
        return;
    }
    steps_left -= steps;
    rotor = level.rotors[motion.turning_rotor];
    for (cell = rotor->cells, left = rotor->size; left; left--) {
        Point *spot = &motion.spots[*cell++];
        spot->y = swing_on(swing++, steps);
        spot->x = swing_on(swing++, steps);
    }
}

uint8_t motion_is_still(void)
{
    return !motion.turns_queued;
}
