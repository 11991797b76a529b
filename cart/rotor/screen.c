/* The loop that most screens share. */
#include "controls.h"
#include "frame.h"
#include "input.h"
#include "menu.h"
#include "screens.h"
#include "sound.h"

#define FRAMES_OF_DEAFNESS 25

uint16_t screen_frame;
uint8_t screen_wants_pause;

static uint8_t deaf_frames;

void screen_next_frame(void)
{
    frame_next();
    if (input_chord(PAUSE_CHORD))
        screen_wants_pause = 1;
}

uint8_t screen_run(uint16_t frames, Drawer draw)
{
    uint8_t first_heard_frame = deaf_frames;

    deaf_frames = menu_chosen = menu_count = 0;
    frame_begin_transition();
    for (screen_frame = 0;; screen_frame++) {
        screen_next_frame();
        if (buttons_pressed && screen_frame >= first_heard_frame)
            return 1;
        if (screen_frame == frames)
            return 0;
        menu_follow_stick();
        draw();
    }
}

uint8_t screen_run_after_play(uint16_t frames, Drawer draw)
{
    deaf_frames = FRAMES_OF_DEAFNESS;
    return screen_run(frames, draw);
}
