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

/* Tiles are placed at the least scale that reaches them all, since each step of it costs a cycle
 * for every tile. Here 16 of a vector's steps make 11 page steps. */
#define PLACING_SCALE 109
#define PLACING_PITCH 64
#define TILE_SCALE 45
#define SMALL_SCALE 8
/* Here two of a vector's steps make three page steps, so a whole side fits a byte. */
#define WALL_SCALE 241
#define WALL_MARGIN 3
/* In wall steps. */
#define GAP_HALF 8
#define WALL_CORNERS 4
/* From here on, the frame has no time for both the count of slides and that of diamonds. */
#define LONG_COUNT 1000

static const int8_t way_y[] = {1, -1, 0, 0};
static const int8_t way_x[] = {0, 0, -1, 1};

typedef struct {
    int8_t y, x;
} Spot;

/* The middle of each cell. Those that the level does not use have this x. */
#define NOWHERE (-128)
static Spot spots[SIDE * SIDE];
/* The same at PLACING_SCALE. */
static Spot tile_spots[SIDE * SIDE];
/* The y and x of one side of the gap, then a figure from there round to the other. */
static int8_t wall[2 + 3 * (WALL_CORNERS + 1) + 1];

static uint8_t glide_way, gliding_cell, is_player_gliding;
/* How far behind its place the glider is. Past the gap, the player is ahead. */
static int8_t lag, final_lag;
static Readout taken, total, moves;

static int8_t in_wall_steps(int8_t page_steps)
{
    return (int8_t)((int16_t)page_steps * 2 / 3);
}

static int8_t *add_stretch(int8_t *figure, int8_t up, int8_t right)
{
    *figure++ = PEN_DOWN;
    *figure++ = up;
    *figure++ = right;
    return figure;
}

/* The wall runs clockwise, so along each side it goes that side's outward way turned right. */
static void plan_wall(void)
{
    int8_t reach_y = in_wall_steps((int8_t)(PITCH / 2 + WALL_MARGIN + spots[0].y));
    int8_t reach_x = in_wall_steps((int8_t)(PITCH / 2 + WALL_MARGIN - spots[0].x));
    int8_t out_y = way_y[maze.plan.exit_way];
    int8_t out_x = way_x[maze.plan.exit_way];
    int8_t gap_y = out_y ? (int8_t)(out_y * reach_y) : in_wall_steps(spots[maze.plan.exit_cell].y);
    int8_t gap_x = out_x ? (int8_t)(out_x * reach_x) : in_wall_steps(spots[maze.plan.exit_cell].x);
    int8_t y = (int8_t)(gap_y - out_x * GAP_HALF);
    int8_t x = (int8_t)(gap_x + out_y * GAP_HALF);
    int8_t *figure = wall;
    uint8_t corner;

    *figure++ = y;
    *figure++ = x;
    for (corner = 0; corner < WALL_CORNERS; corner++) {
        int8_t turned_y = (int8_t)-out_x;
        int8_t corner_y = (int8_t)((int8_t)(out_y - out_x) * reach_y);
        int8_t corner_x = (int8_t)((int8_t)(out_x + out_y) * reach_x);
        figure = add_stretch(figure, (int8_t)(corner_y - y), (int8_t)(corner_x - x));
        y = corner_y;
        x = corner_x;
        out_x = out_y;
        out_y = turned_y;
    }
    figure = add_stretch(figure, (int8_t)(gap_y + out_x * GAP_HALF - y),
                         (int8_t)(gap_x - out_y * GAP_HALF - x));
    *figure = FIGURE_END;
}

static void plan_spots(Spot *spot, uint8_t pitch)
{
    int8_t y = (int8_t)((uint8_t)(maze.plan.rows - 1) * (uint8_t)(pitch >> 1));
    int8_t left = (int8_t) - (int8_t)((uint8_t)(maze.plan.columns - 1) * (uint8_t)(pitch >> 1));
    uint8_t row, column;

    for (row = 0; row < SIDE; row++, y -= (int8_t)pitch) {
        for (column = 0; column < SIDE; column++, spot++) {
            spot->y = y;
            spot->x = NOWHERE;
            if (row < maze.plan.rows && column < maze.plan.columns)
                spot->x = (int8_t)(left + (int8_t)(column * pitch));
        }
    }
}

void view_begin(void)
{
    plan_spots(spots, PITCH);
    plan_spots(tile_spots, PLACING_PITCH);
    plan_wall();
    readout_set(&total, maze.plan.diamonds);
    readout_set(&moves, 0);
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

/* This is most of the frame, so it makes its own BIOS calls. */
static void draw_tiles(void)
{
    const Spot *spot = tile_spots;
    const uint8_t *tile = maze.plan.tiles;

    for (; spot != tile_spots + SIDE * SIDE; spot++, tile++) {
        const int8_t *figure = *tile ? art_tile[*tile & PATHS] : art_solid;
        if (*tile == HOLE || spot->x == NOWHERE)
            continue;
        Reset0Ref();
        BEAM_SCALE = PLACING_SCALE;
        Moveto_d((int8_t)(spot->y + figure[0]), (int8_t)(spot->x + figure[1]));
        BEAM_SCALE = TILE_SCALE;
        if (!*tile) {
            Intensity_a(FAINT);
            Draw_VLp(art_solid + 2);
            Intensity_a(NORMAL);
            continue;
        }
        Draw_VLp(figure + 2);
        if (*tile & DIAMOND) {
            BEAM_SCALE = SMALL_SCALE;
            Draw_VLp(art_diamond);
        }
    }
}

static void set_back(Spot *spot, int8_t steps)
{
    if (glide_way == STICK_UP)
        spot->y -= steps;
    else if (glide_way == STICK_DOWN)
        spot->y += steps;
    else if (glide_way == STICK_LEFT)
        spot->x += steps;
    else
        spot->x -= steps;
}

void view_maze(void)
{
    Spot player = spots[maze.plan.player];
    int8_t tile_lag;

    if (lag != final_lag)
        lag -= GLIDE_PER_FRAME;
    if (is_player_gliding)
        set_back(&player, lag);
    Intensity_a(BRIGHT);
    draw_from(player.y, player.x, SMALL_SCALE + 2);
    Draw_VLp(art_player);

    Intensity_a(NORMAL);
    Reset0Ref();
    BEAM_SCALE = WALL_SCALE;
    Moveto_d(wall[0], wall[1]);
    Draw_VLp(wall + 2);

    /* For a tile on the move, 3 to 2 is near enough to 16 to 11. */
    tile_lag = (int8_t)(lag + (int8_t)(lag >> 1));
    if (gliding_cell != NO_CELL)
        set_back(&tile_spots[gliding_cell], tile_lag);
    draw_tiles();
    if (gliding_cell != NO_CELL)
        set_back(&tile_spots[gliding_cell], (int8_t)-tile_lag);
}

/* Working out every digit afresh would take 500 cycles of a slide's frame, which is the busiest. */
static void update_moves(void)
{
    uint8_t place = moves.length;

    if (maze.tile_moves == (uint16_t)(moves.value + 1)) {
        while (place--) {
            if (++moves.digits[place] < 10) {
                moves.value++;
                return;
            }
            moves.digits[place] = 0;
        }
    }
    readout_set(&moves, maze.tile_moves);
}

void view_counts(void)
{
    if (maze.tile_moves < LONG_COUNT) {
        readout_set(&taken, maze.diamonds_taken);
        draw_from(HEADER_Y, -90, DIGIT_SCALE);
        readout_draw(&taken);
        Draw_VLp(art_slash);
        readout_draw(&total);
    }

    update_moves();
    draw_from(HEADER_Y, (int8_t)(92 - readout_width(&moves)), DIGIT_SCALE);
    readout_draw(&moves);
}

void view_stars(int8_t y, uint8_t lit)
{
    int8_t x = -36;
    uint8_t star;
    for (star = 0; star < 3; star++, x += 36) {
        Intensity_a(star < lit ? (uint8_t)(BRIGHT - frame_pulse((uint8_t)(star << 3)))
                               : (uint8_t)FAINT);
        draw_from(y, x, star < lit ? (uint8_t)36 : (uint8_t)15);
        Draw_VLp(art_star);
    }
}
