/* The end of a round: a wave through the sorted board and a card of its stars and score, or the
 * board's collapse. */
#include "coach.h"
#include "font_art.h"
#include "frame.h"
#include "game.h"
#include "hud.h"
#include "motion.h"
#include "page.h"
#include "records.h"
#include "rotor_art.h"
#include "rotor_music.h"
#include "round.h"
#include "screens.h"
#include "sound.h"
#include "view.h"

#define FRAMES_OF_WAVE 50
#define FRAMES_OF_CARD 255
#define FRAMES_OF_COLLAPSE 110
/* The card's events. The first is a power of two. */
#define FRAMES_PER_STAR 16
#define FRAME_OF_COUNT 60
#define FRAME_OF_GOAL 160
#define FRAME_OF_LIFE 205

#define STARS_Y 42
#define SCALE_OF_RAYS 26
#define SHRINKING_PER_FRAME 4

static const int8_t star_places[] = {-46, 0, 46};

static uint8_t flags;
static uint8_t stars, stars_shown;
/* The seconds that are still to be shown going into the score. */
static uint8_t uncounted;
static uint8_t earns_life;

static void draw_wave(void)
{
    uint8_t cell = (uint8_t)screen_frame >> 1;

    if (cell < view_cells && !((uint8_t)screen_frame & 1))
        motion_ripple(cell);
    motion_advance(MOTION_PLAY);
    view_board();

    /* In a transition the heading would pass through the board. */
    if (!frame_transition && frame_has_time(CYCLES(6400)))
        page_draw(page_wave, flags);
    view_ripples();
}

static void show_news(uint8_t news)
{
    flags = (uint8_t)(flags & (RESULT_COACHED | RESULT_COUNTING)) | news;
}

static void count_bonus(uint8_t frame)
{
    flags = (uint8_t)(flags & ~RESULT_SOLVED) | RESULT_COUNTING;
    if (!uncounted)
        return;
    uncounted--;
    if (frame & 1)
        sound_effect(sound_count);
    page_set(NUMBER_SCORE, game.score - uncounted);
    page_set(NUMBER_SECONDS, (uint8_t)(round.seconds_left - uncounted));
}

static void move_the_card_on(uint8_t frame)
{
    if (stars_shown < stars && (frame & (FRAMES_PER_STAR - 1)) == FRAMES_PER_STAR - 1)
        motion_chime(sound_star, (uint8_t)(stars_shown++ << 1));
    if (game.mode == MODE_ARCADE && frame >= FRAME_OF_COUNT)
        count_bonus(frame);
    if (frame == FRAME_OF_GOAL && stars < 3 && !coach.has_helped)
        show_news(RESULT_GOAL | RESULT_PAR);
    if (frame == FRAME_OF_LIFE && earns_life) {
        show_news(RESULT_LIFE);
        music_play(tune_life);
    }
}

/* They spread from a star as it lands. */
static void draw_rays(uint8_t frame)
{
    uint8_t star = (uint8_t)(frame / FRAMES_PER_STAR - 1);
    uint8_t age = frame & (FRAMES_PER_STAR - 1);

    if (star >= stars_shown || !frame_has_time(CYCLES(2400)))
        return;
    Intensity_a((uint8_t)(NORMAL - (uint8_t)(age << 2)));
    draw_from(STARS_Y, star_places[star], (uint8_t)(age + SCALE_OF_RAYS));
    Draw_VLp(art_burst);
}

static void draw_card(void)
{
    uint8_t star;

    page_draw(page_result, flags);
    for (star = 0; star < 3; star++) {
        if (star < stars_shown) {
            draw_light(BRIGHT);
            draw_figure(STARS_Y, star_places[star], art_large_star);
        } else {
            draw_light(DIM);
            hud_stars(STARS_Y, star_places[star], 1);
        }
    }
    draw_rays((uint8_t)screen_frame);
    move_the_card_on((uint8_t)screen_frame);
}

static void grade(void)
{
    uint8_t goal = level.facts.three_star_turns;
    uint8_t turns = TURNS_UNCOUNTED;

    if (round.turns < TURNS_UNCOUNTED && !coach.has_helped)
        turns = (uint8_t)round.turns;
    records_offer_turns(level.index, turns);
    stars = records_grade(level.index, turns);
    stars_shown = 0;

    flags = turns <= level.facts.par ? RESULT_PERFECT : RESULT_SOLVED | RESULT_PAR;
    if (coach.has_helped)
        flags |= RESULT_COACHED;
    page_set(NUMBER_TURNS, round.turns);
    page_set(NUMBER_PAR, level.facts.par);
    page_set(NUMBER_COUNT, goal);
}

uint8_t result_screen(void)
{
    view_board();
    flags = RESULT_SOLVED;
    if (game.mode == MODE_DEMO)
        return screen_run(2 * FRAMES_OF_WAVE, draw_wave);

    grade();
    uncounted = earns_life = 0;
    if (game.mode == MODE_ARCADE) {
        uncounted = round.seconds_left;
        earns_life = game_solve_level(uncounted);

        /* At once, since most long games end with the power switch. */
        records_offer_score(game.score);
    }

    music_play(flags & RESULT_PERFECT ? tune_par : tune_solved);
    screen_run_after_play(FRAMES_OF_WAVE, draw_wave);
    return screen_run_after_play(FRAMES_OF_CARD, draw_card);
}

static void draw_collapse(void)
{
    if (view_size != LEAST_SIZE) {
        view_size -= SHRINKING_PER_FRAME;
        view_board();
    } else {
        page_draw(page_time_up, 0);
    }
    hud_header();
}

void time_up_screen(void)
{
    view_board();
    music_play(tune_time_up);
    screen_run_after_play(FRAMES_OF_COLLAPSE, draw_collapse);
}
