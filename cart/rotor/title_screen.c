/* The logo, a row that sorts itself, and the first menu. */
#include "frame.h"
#include "high_score.h"
#include "input.h"
#include "menu.h"
#include "motion.h"
#include "outline.h"
#include "page.h"
#include "rotor_art.h"
#include "rotor_music.h"
#include "screens.h"
#include "sound.h"
#include "view.h"

#define LOGO_Y 69
#define LOGO_PITCH 38
#define LOGO_SCALE 21
#define LOWER_LINE_Y 4
#define LINE_OVER_ROW_Y 41
#define ROW_SIZE 184
#define SIXTH_OF_A_TURN 43
#define QUARTER_TURN 64

/* A frame has time for one of these between the logo and the menu, so they take turns. */
enum { SCENE_PRESS, SCENE_GOAL, SCENE_BEST, SCENE_DESIGNER, SCENES };
/* Both are powers of two. */
#define FRAMES_PER_SCENE 128
#define FRAMES_PER_MOVE 32

/* Three turns reverse the row, and three more sort it. */
static const uint8_t moves[] = {NO_TURN, TURN(0, 1), TURN(1, 1), TURN(0, 1),
                                NO_TURN, TURN(1, 0), TURN(0, 0), TURN(1, 0)};

/* These go on while the stick puts off the demo. */
static uint8_t scene, frames_of_show;

/* From -127 to 127, for an angle in 256ths of a turn. */
static int8_t sine(uint8_t angle)
{
    int8_t size = (int8_t)(BIOS_SINES[(angle >> 2) & 31] >> 1);
    return angle & 0x80 ? (int8_t)-size : size;
}

/* The logo's two Os. A hexagon's sides are as long as its spokes. */
static void draw_spinning_rotors(void)
{
    int8_t figure[OUTLINE_BYTES(1, 6)];
    int8_t *side = figure + 3;
    uint8_t angle = (uint8_t)(frames_of_show << 1);
    int8_t x;

    for (; side != figure + VECTORS(4); side += VECTORS(1), angle += SIXTH_OF_A_TURN)
        outline_opposite_sides(side, VECTORS(3), sine((uint8_t)(angle + QUARTER_TURN)),
                               sine(angle));

    /* The way from the centre to the first corner is the same as the fifth side. */
    figure[0] = PEN_UP;
    figure[1] = figure[VECTORS(5) + 1];
    figure[2] = figure[VECTORS(5) + 2];
    figure[VECTORS(7)] = FIGURE_END;

    for (x = -LOGO_PITCH; x <= LOGO_PITCH; x += 2 * LOGO_PITCH) {
        draw_from(LOGO_Y, x, LOGO_SCALE);
        Dot_here();
        Draw_VLp(figure);
    }
}

/* A pack's title and author take the places of the first two. */
static void draw_scene(void)
{
    char best[sizeof "BEST 999999"];

    draw_light(NORMAL);
    if (scene == SCENE_PRESS && pack.identity) {
        draw_text(LINE_OVER_ROW_Y, PLAIN_TEXT, pack.title);
    } else if (scene == SCENE_GOAL && pack.author[0] != TEXT_END) {
        page_draw(page_credits, CREDITS_AUTHOR);
        draw_text(LOWER_LINE_Y, SMALL_TEXT, pack.author);
        return;
    } else {
        page_draw(scene < SCENE_BEST ? page_captions : page_credits,
                  scene & 1 ? CAPTIONS_SECOND : CAPTIONS_FIRST);
    }

    if (scene == SCENE_BEST) {
        high_score_append(text_append(best, TEXT("BEST ")));
        draw_text(LOWER_LINE_Y, SMALL_TEXT, best);
    } else if (scene != SCENE_DESIGNER &&
               frame_has_time(motion.turns_queued ? CYCLES(5200) : CYCLES(4500))) {
        view_board();
    }
}

static void move_the_show_on(void)
{
    uint8_t move = moves[frames_of_show / FRAMES_PER_MOVE];

    if (!(frames_of_show & (FRAMES_PER_MOVE - 1)) && move != NO_TURN && scene <= SCENE_GOAL)
        motion_queue(move);
    motion_advance(MOTION_SILENT);
    if (!(++frames_of_show & (FRAMES_PER_SCENE - 1)))
        scene = (uint8_t)(scene + 1) & (SCENES - 1);
}

static void draw_title(void)
{
    if (stick_pushed != STICK_NONE)
        screen_frame = 0;
    move_the_show_on();

    page_draw(page_title, 0);
    draw_spinning_rotors();
    draw_scene();
}

uint8_t title_screen(void)
{
    view_load_level(&tutorial, TUTORIAL_ROW);
    view_size = ROW_SIZE;
    scene = frames_of_show = 0;
    music_play(tune_title);

    if (!screen_run(SCENES * FRAMES_PER_SCENE, draw_title))
        return TITLE_LEFT_ALONE;
    sound_effect(sound_menu_choose);
    return menu_chosen;
}
