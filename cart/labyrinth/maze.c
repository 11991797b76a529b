#include "maze.h"

#include "input.h"

#define OPPOSITE(way) ((uint8_t)((way) ^ 1))

static const uint8_t path_bits[] = {1 << STICK_UP, 1 << STICK_DOWN, 1 << STICK_LEFT,
                                    1 << STICK_RIGHT};

Maze maze;

const Plan *maze_plan(uint8_t level)
{
    return (const Plan *)maze_bytes + level;
}

void maze_begin(uint8_t level)
{
    maze.plan = *maze_plan(level);
    maze.diamonds_taken = 0;
    maze.tile_moves = 0;
}

static uint8_t neighbour(uint8_t cell, uint8_t way)
{
    uint8_t column = cell % SIDE;
    uint8_t row = cell / SIDE;

    if (way == STICK_UP)
        row--;
    else if (way == STICK_DOWN)
        row++;
    else if (way == STICK_LEFT)
        column--;
    else
        column++;
    /* Off the top or the left, a byte wraps round to 255. */
    if (column >= maze.plan.columns || row >= maze.plan.rows)
        return NO_CELL;
    return (uint8_t)(row * SIDE + column);
}

uint8_t maze_walk(uint8_t way)
{
    uint8_t from = maze.plan.player;
    uint8_t to = neighbour(from, way);

    if (!(maze.plan.tiles[from] & path_bits[way]))
        return BLOCKED;
    if (from == maze.plan.exit_cell && way == maze.plan.exit_way)
        return WALKED_OUT;
    if (to == NO_CELL || !(maze.plan.tiles[to] & path_bits[OPPOSITE(way)]))
        return BLOCKED;
    maze.plan.player = to;
    if (!(maze.plan.tiles[to] & DIAMOND))
        return WALKED;
    maze.plan.tiles[to] &= PATHS;
    maze.diamonds_taken++;
    return TOOK_DIAMOND;
}

uint8_t maze_slide(uint8_t way)
{
    uint8_t to = maze.plan.hole;
    uint8_t from = neighbour(to, OPPOSITE(way));

    if (from == NO_CELL)
        return NO_CELL;
    maze.plan.tiles[to] = maze.plan.tiles[from];
    maze.plan.tiles[from] = HOLE;
    maze.plan.hole = from;
    if (maze.plan.player == from)
        maze.plan.player = to;
    if (maze.tile_moves != 0xFFFF)
        maze.tile_moves++;
    return to;
}

uint8_t maze_stars(void)
{
    if (maze.diamonds_taken == maze.plan.diamonds)
        return 3;
    return (uint8_t)(maze.diamonds_taken * 2) >= maze.plan.diamonds ? 2 : 1;
}

/* A level has 11 diamonds at most, so this fits. */
uint16_t maze_score(void)
{
    uint16_t worth = (uint16_t)((uint16_t)20 << maze.diamonds_taken);
    return maze.tile_moves ? worth / maze.tile_moves : worth;
}
