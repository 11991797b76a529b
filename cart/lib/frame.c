#include "frame.h"

#include "input.h"
#include "save.h"
#include "sound.h"

uint16_t frame_count;

void frame_next(void)
{
    save_work();
    Wait_Recal();
    frame_count++;
    input_read();
    sound_advance();
}

uint8_t frame_pulse(uint8_t phase)
{
    phase += (uint8_t)frame_count;
    if (phase & 16)
        phase ^= 15;
    return phase & 15;
}
