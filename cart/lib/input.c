#include "input.h"

#define FRAMES_BEFORE_REPEAT 18
#define FRAMES_BETWEEN_REPEATS 6

uint8_t buttons_held;
uint8_t buttons_pressed;
uint8_t stick_pushed;

static uint8_t awaiting_release;
/* One bit for each way that the stick leans and that has been reported. */
static uint8_t reported_ways;
static uint8_t frames_to_repeat;

void input_open(void)
{
    BIOS_STICK_2_X_SOURCE = 0;
    BIOS_STICK_2_Y_SOURCE = 0;
}

static void read_buttons(void)
{
    buttons_pressed = Read_Btns() & 0x0F;
    buttons_held = BIOS_BUTTONS_HELD & 0x0F;
    if (!buttons_held)
        awaiting_release = 0;
    if (awaiting_release)
        buttons_held = buttons_pressed = 0;
}

static uint8_t leaning_ways(void)
{
    uint8_t ways = 0;
    Joy_Digital();
    if (BIOS_STICK_Y(0))
        ways = BIOS_STICK_Y(0) > 0 ? 1 << STICK_UP : 1 << STICK_DOWN;
    if (BIOS_STICK_X(0))
        ways |= BIOS_STICK_X(0) < 0 ? 1 << STICK_LEFT : 1 << STICK_RIGHT;
    return ways;
}

/* A diagonal is two pushes, in successive frames. */
static void read_stick(void)
{
    uint8_t ways = leaning_ways();
    uint8_t way_bit = 1;

    stick_pushed = STICK_NONE;
    reported_ways &= ways;
    if (!ways)
        return;
    if (ways != reported_ways) {
        if (!reported_ways || frames_to_repeat > FRAMES_BETWEEN_REPEATS)
            frames_to_repeat = FRAMES_BEFORE_REPEAT;
    } else if (--frames_to_repeat) {
        return;
    } else {
        frames_to_repeat = FRAMES_BETWEEN_REPEATS;
        reported_ways = 0;
    }
    ways ^= reported_ways;
    for (stick_pushed = 0; !(ways & way_bit); stick_pushed++)
        way_bit <<= 1;
    reported_ways |= way_bit;
}

void input_read(void)
{
    read_buttons();
    read_stick();
}

uint8_t input_chord(uint8_t both)
{
    return (buttons_held & both) == both && (buttons_pressed & both);
}

void input_await_release(void)
{
    awaiting_release = 1;
    buttons_held = buttons_pressed = 0;
}
