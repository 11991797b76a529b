#include "draw.h"
#include "frame.h"
#include "high_score.h"
#include "input.h"
#include "menu.h"
#include "outline.h"
#include "rotor_art.h"
#include "rotor_music.h"
#include "screens.h"
#include "sound.h"

#define FRAMES_BEFORE_DEMO (10 * FRAMES_PER_SECOND)
/* The credits change places when this bit of the frame does: a frame has no time for both. */
#define CREDIT_SWAP 128
#define LOGO_Y 58
#define LOGO_PITCH 38
#define LOGO_SCALE 45

/* From -63 to 63, for an angle in 256ths of a turn. */
static int8_t sine(uint8_t angle)
{
    int8_t size = (int8_t)(BIOS_SINES[(angle >> 2) & 31] >> 2);
    return angle & 0x80 ? (int8_t)-size : size;
}

static void draw_spinning_rotor(int8_t x, uint8_t size, uint8_t angle, uint8_t angle_between)
{
    Point corners[MAX_ROTOR_SIZE];
    int8_t figure[OUTLINE_BYTES(1, MAX_ROTOR_SIZE)];
    uint8_t slot;

    for (slot = 0; slot < size; slot++, angle += angle_between) {
        corners[slot].y = sine((uint8_t)(angle + 64));
        corners[slot].x = sine(angle);
    }
    outline_polygon(figure, corners, size);
    draw_from(LOGO_Y, x, LOGO_SCALE);
    Dot_here();
    Draw_VLp(figure);
}

static void draw_letter(int8_t x, const int8_t *letter)
{
    draw_from(LOGO_Y, x, LOGO_SCALE);
    Draw_VLp(letter);
}

static void draw_logo(void)
{
    uint8_t angle = (uint8_t)((uint8_t)frame_count << 1);
    Intensity_a(BRIGHT);
    draw_letter(-2 * LOGO_PITCH, art_title_r);
    draw_spinning_rotor(-LOGO_PITCH, 6, angle, 43);
    draw_letter(0, art_title_t);
    draw_spinning_rotor(LOGO_PITCH, 5, (uint8_t)-angle, 51);
    draw_letter(2 * LOGO_PITCH, art_title_r);
}

uint8_t title_screen(void)
{
    char best[sizeof "BEST 999999"];
    uint16_t frame;

    frame_next();
    high_score_append(text_append(best, TEXT("BEST ")));
    music_play(tune_title);
    for (frame = 0; frame < FRAMES_BEFORE_DEMO; frame++) {
        frame_next();
        draw_logo();
        Intensity_a(NORMAL);
        draw_text(14, SMALL_TEXT, frame & CREDIT_SWAP ? TEXT("DESIGN BY") : TEXT("UNOFFICIAL"));
        draw_text(-1, SMALL_TEXT, frame & CREDIT_SWAP ? TEXT("PEER JOHANNSEN") : TEXT("REMAKE"));
        draw_text(-48, PLAIN_TEXT, best);
        Intensity_a((uint8_t)(BRIGHT - (uint8_t)(frame_pulse(0) * 3)));
        draw_text(-102, PLAIN_TEXT + 2, TEXT("PRESS 4"));
        if (buttons_pressed) {
            music_stop();
            sound_effect(sound_menu_choose);
            return 1;
        }
    }
    return 0;
}
