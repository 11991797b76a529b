#include "maze.h"

#include "input.h"

#define OPPOSITE(way) ((uint8_t)((way) ^ 1))
#define NO_CELL 0
#define MOST_ROOMS 12
#define POINTS_FOR_LEAVING 20

/* The history is a ring, with room for this many slides and a level's diamonds. An entry is the
 * cell of a diamond that was taken, or a slide with its way and the player's cell before it. */
#define MOST_UNDOS 100
#define HISTORY 128
enum { ENTRY_CELL = 0x1F, ENTRY_WAY_SHIFT = 5, ENTRY_SLIDE = 0x80 };

const int8_t maze_steps[] = {-ROW, ROW, -1, 1};
static const uint8_t path_bits[] = {1 << STICK_UP, 1 << STICK_DOWN, 1 << STICK_LEFT,
                                    1 << STICK_RIGHT};

Maze maze;

static uint8_t history[HISTORY];
static uint8_t history_end, undos;

static uint8_t rooms_found[MOST_ROOMS];
static uint8_t found_count, explored_count;

void maze_begin(const Plan *plan)
{
    uint8_t place;

    maze.plan = plan;
    maze.player = plan->player;
    maze.hole = plan->hole;
    for (place = 0; place < PLAN_CELLS; place++)
        maze.tiles[(uint8_t)(FIRST_CELL + place)] = plan->tiles[place];

    maze.diamonds_taken = 0;
    maze.slides = 0;
    undos = 0;
    found_count = 0;
}

static void remember(uint8_t entry)
{
    history[history_end++ % HISTORY] = entry;
}

/* The cell that a step leads to, if two paths meet that way. */
static uint8_t step_from(uint8_t cell, uint8_t way)
{
    uint8_t to = (uint8_t)(cell + maze_steps[way]);

    if ((maze.tiles[cell] & path_bits[way]) && (maze.tiles[to] & path_bits[OPPOSITE(way)]))
        return to;
    return NO_CELL;
}

uint8_t maze_walk(uint8_t way)
{
    uint8_t from = maze.player;
    uint8_t to = step_from(from, way);

    if (to == NO_CELL) {
        if (from == maze.plan->exit_cell && way == maze.plan->exit_way &&
            (maze.tiles[from] & path_bits[way]))
            return WALKED_OUT;
        return BLOCKED;
    }

    maze.player = to;
    if (!(maze.tiles[to] & DIAMOND))
        return WALKED;

    maze.tiles[to] ^= DIAMOND;
    maze.diamonds_taken++;
    remember(to);
    return TOOK_DIAMOND;
}

static uint8_t move_tile(uint8_t way)
{
    uint8_t to = maze.hole;
    uint8_t from = (uint8_t)(to - maze_steps[way]);

    if (maze.tiles[from] == OUTSIDE)
        return 0;

    maze.tiles[to] = maze.tiles[from];
    maze.tiles[from] = HOLE;
    maze.hole = from;
    if (maze.player == from)
        maze.player = to;
    found_count = 0;
    return 1;
}

uint8_t maze_slide(uint8_t way)
{
    uint8_t entry = (uint8_t)(ENTRY_SLIDE | (uint8_t)(way << ENTRY_WAY_SHIFT) | maze.player);

    if (!move_tile(way))
        return 0;

    remember(entry);
    if (undos != MOST_UNDOS)
        undos++;
    if (maze.slides != 0xFFFF)
        maze.slides++;
    return 1;
}

uint8_t maze_undo(void)
{
    uint8_t entry, way;

    if (!undos)
        return NOTHING_TO_UNDO;

    entry = history[--history_end % HISTORY];
    if (!(entry & ENTRY_SLIDE)) {
        maze.tiles[entry] |= DIAMOND;
        maze.diamonds_taken--;
        return DIAMOND_PUT_BACK;
    }

    way = OPPOSITE((entry >> ENTRY_WAY_SHIFT) & 3);
    move_tile(way);
    maze.player = entry & ENTRY_CELL;
    maze.slides--;
    undos--;
    return way;
}

static void find_room(uint8_t cell)
{
    if (cell != NO_CELL && !(maze.tiles[cell] & WITHIN_REACH)) {
        maze.tiles[cell] |= WITHIN_REACH;
        rooms_found[found_count++] = cell;
    }
}

void maze_explore(void)
{
    if (!found_count) {
        uint8_t *tile;
        for (tile = maze.tiles + FIRST_CELL; tile != maze.tiles + FIRST_CELL + PLAN_CELLS; tile++)
            *tile &= (uint8_t)~WITHIN_REACH;
        explored_count = 0;
        find_room(maze.player);
    } else if (explored_count != found_count) {
        uint8_t cell = rooms_found[explored_count++];
        uint8_t way;
        for (way = 0; way != STICK_NONE; way++)
            find_room(step_from(cell, way));
    }
}

uint8_t maze_stars(uint8_t diamonds)
{
    if (diamonds == maze.plan->diamonds)
        return 3;
    return (uint8_t)(diamonds * 2) >= maze.plan->diamonds ? 2 : 1;
}

/* A level has 11 diamonds at most, so this fits. */
uint16_t maze_score(uint8_t diamonds)
{
    uint16_t worth = (uint16_t)((uint16_t)POINTS_FOR_LEAVING << diamonds);
    return maze.slides ? worth / maze.slides : worth;
}
