#include "view.h"

#include "draw.h"
#include "font_art.h"
#include "frame.h"
#include "input.h"
#include "labyrinth_art.h"
#include "maze.h"

/* Page steps. */
#define PITCH 44
#define GLIDE_PER_FRAME 8
#define HEADER_Y 104

#define TILE_SCALE 50
#define SMALL_SCALE 8
/* Here two of a vector's steps make three page steps, so a whole side fits a byte. */
#define WALL_SCALE 241
#define WALL_MARGIN 2
#define GAP_HALF 12
#define WALL_CORNERS 4

static const int8_t way_y[] = {1, -1, 0, 0};
static const int8_t way_x[] = {0, 0, -1, 1};

/* The middle of the top left cell. */
static int8_t first_y, first_x;
/* A point of the page, then a figure from that side of the gap round to the other. */
static int8_t wall[2 + 3 * (WALL_CORNERS + 1) + 1];

static uint8_t glide_way, gliding_cell, is_player_gliding;
/* How far behind its place the glider is. Past the gap, the player is ahead. */
static int8_t lag, final_lag;
static Readout taken, total, moves;

static int8_t cell_y(uint8_t cell)
{
    return (int8_t)(first_y - (int8_t)((uint8_t)(cell / SIDE) * PITCH));
}

static int8_t cell_x(uint8_t cell)
{
    return (int8_t)(first_x + (int8_t)((uint8_t)(cell % SIDE) * PITCH));
}

static int8_t *add_stretch(int8_t *figure, int16_t up, int16_t right)
{
    *figure++ = PEN_DOWN;
    *figure++ = (int8_t)(up * 2 / 3);
    *figure++ = (int8_t)(right * 2 / 3);
    return figure;
}

/* The wall runs clockwise, so along each side it goes that side's way turned right. */
static void plan_wall(void)
{
    int16_t reach_y = (int16_t)first_y + PITCH / 2 + WALL_MARGIN;
    int16_t reach_x = -(int16_t)first_x + PITCH / 2 + WALL_MARGIN;
    int16_t out_y = way_y[maze.plan.exit_way];
    int16_t out_x = way_x[maze.plan.exit_way];
    int16_t gap_y = out_y ? out_y * reach_y : (int16_t)cell_y(maze.plan.exit_cell);
    int16_t gap_x = out_x ? out_x * reach_x : (int16_t)cell_x(maze.plan.exit_cell);
    int16_t y = gap_y - out_x * GAP_HALF;
    int16_t x = gap_x + out_y * GAP_HALF;
    int8_t *figure = wall;
    uint8_t corner;

    *figure++ = (int8_t)y;
    *figure++ = (int8_t)x;
    for (corner = 0; corner < WALL_CORNERS; corner++) {
        int16_t turned_y = -out_x;
        int16_t corner_y = (out_y - out_x) * reach_y;
        int16_t corner_x = (out_x + out_y) * reach_x;
        figure = add_stretch(figure, corner_y - y, corner_x - x);
        y = corner_y;
        x = corner_x;
        out_x = out_y;
        out_y = turned_y;
    }
    figure = add_stretch(figure, gap_y + out_x * GAP_HALF - y, gap_x - out_y * GAP_HALF - x);
    *figure = FIGURE_END;
}

void view_begin(void)
{
    first_y = (int8_t)((uint8_t)(maze.plan.rows - 1) * (PITCH / 2));
    first_x = (int8_t) - (int8_t)((uint8_t)(maze.plan.columns - 1) * (PITCH / 2));
    plan_wall();
    readout_set(&total, maze.plan.diamonds);
    lag = final_lag = 0;
}

void view_glide(uint8_t way, uint8_t cell, uint8_t with_player)
{
    glide_way = way;
    gliding_cell = cell;
    is_player_gliding = with_player;
    lag = PITCH - PITCH % GLIDE_PER_FRAME;
}

void view_leave(void)
{
    view_glide(maze.plan.exit_way, NO_CELL, 1);
    lag = 0;
    final_lag = -3 * GLIDE_PER_FRAME;
}

static void draw_tile(int8_t y, int8_t x, uint8_t tile)
{
    const int8_t *figure = art_tile[tile & PATHS];
    draw_from((int8_t)(y + figure[0]), (int8_t)(x + figure[1]), TILE_SCALE);
    Draw_VLp(figure + 2);
    if (tile & DIAMOND) {
        BEAM_SCALE = SMALL_SCALE;
        Draw_VLp(art_diamond);
    }
}

void view_maze(void)
{
    int8_t lag_y, lag_x, y;
    uint8_t row, column;

    if (lag != final_lag)
        lag -= GLIDE_PER_FRAME;
    lag_y = (int8_t)(way_y[glide_way] * lag);
    lag_x = (int8_t)(way_x[glide_way] * lag);

    Intensity_a(DIM + 0x10);
    draw_from(wall[0], wall[1], WALL_SCALE);
    Draw_VLp(wall + 2);
    for (row = 0, y = first_y; row < maze.plan.rows; row++, y -= PITCH) {
        uint8_t cell = (uint8_t)(row * SIDE);
        int8_t x = first_x;
        for (column = maze.plan.columns; column; column--, cell++, x += PITCH) {
            uint8_t tile = maze.plan.tiles[cell];
            if (tile == HOLE)
                continue;
            Intensity_a(tile ? NORMAL : FAINT);
            if (cell == gliding_cell)
                draw_tile((int8_t)(y - lag_y), (int8_t)(x - lag_x), tile);
            else
                draw_tile(y, x, tile);
        }
    }
    if (!is_player_gliding)
        lag_y = lag_x = 0;
    Intensity_a(BRIGHT);
    draw_from((int8_t)(cell_y(maze.plan.player) - lag_y), (int8_t)(cell_x(maze.plan.player) - lag_x), SMALL_SCALE + 4);
    Draw_VLp(art_player);
}

void view_counts(void)
{
    readout_set(&taken, maze.diamonds_taken);
    readout_set(&moves, maze.tile_moves);
    Intensity_a(NORMAL);
    draw_from(HEADER_Y, -90, DIGIT_SCALE);
    readout_draw(&taken);
    Draw_VLp(art_slash);
    readout_draw(&total);
    draw_from(HEADER_Y, (int8_t)(93 - readout_width(&moves)), DIGIT_SCALE);
    readout_draw(&moves);
}

void view_stars(int8_t y, uint8_t lit)
{
    int8_t x = -36;
    uint8_t star;
    for (star = 0; star < 3; star++, x += 36) {
        Intensity_a(star < lit ? (uint8_t)(BRIGHT - frame_pulse((uint8_t)(star << 3))) : (uint8_t)FAINT);
        draw_from(y, x, star < lit ? (uint8_t)36 : (uint8_t)15);
        Draw_VLp(art_star);
    }
}
