#include "ending.h"

#include "draw.h"
#include "font_art.h"
#include "input.h"

#define FRAMES_BEFORE_DISMISSAL 25

/* Page y and x. */
static const int8_t firework_spots[] = {-60, -60, 70, 55, -70, 50, 75, -50,
                                        -75, -5,  80, 5,  -55, 65, 65, -65};

uint8_t ending_is_dismissed(uint16_t frame)
{
    return buttons_pressed && frame >= FRAMES_BEFORE_DISMISSAL;
}

/* Each grows and fades for 32 frames, half a life after the other. */
void ending_fireworks(uint8_t frame)
{
    uint8_t burst;
    for (burst = 0; burst < 2; burst++, frame += 32 + 16) {
        const int8_t *spot = &firework_spots[(frame >> 4) & 14];
        uint8_t age = frame & 31;
        Intensity_a((uint8_t)(BRIGHT - (uint8_t)(age << 1)));
        draw_from(spot[0], spot[1], (uint8_t)(age + 4));
        Draw_VLp(art_burst);
    }
}
