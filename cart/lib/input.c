#include "input.h"

#define FRAMES_BEFORE_REPEAT 18
#define FRAMES_BETWEEN_REPEATS 6

uint8_t buttons_held;
uint8_t buttons_pressed;
uint8_t stick_pushed;
uint8_t stick_leaning;
uint8_t second_stick_pushed;

typedef struct {
    /* One bit for each way that it leans and that has been reported. */
    uint8_t reported_ways;
    uint8_t frames_to_repeat;
} Stick;

static Stick first_stick, second_stick;
static uint8_t awaiting_release;

void input_open(uint8_t with_second_stick)
{
    if (!with_second_stick) {
        BIOS_STICK_2_X_SOURCE = 0;
        BIOS_STICK_2_Y_SOURCE = 0;
    }
    second_stick_pushed = STICK_NONE;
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

static uint8_t leaning_ways(int8_t y, int8_t x)
{
    uint8_t ways = 0;
    if (y)
        ways = y > 0 ? 1 << STICK_UP : 1 << STICK_DOWN;
    if (x)
        ways |= x < 0 ? 1 << STICK_LEFT : 1 << STICK_RIGHT;
    return ways;
}

/* A diagonal is two pushes, in successive frames. */
static uint8_t next_push(Stick *stick, uint8_t ways)
{
    uint8_t way, way_bit = 1;

    stick->reported_ways &= ways;
    if (!ways)
        return STICK_NONE;
    if (!stick->reported_ways) {
        stick->frames_to_repeat = FRAMES_BEFORE_REPEAT;
    } else if (ways == stick->reported_ways) {
        if (--stick->frames_to_repeat)
            return STICK_NONE;
        stick->frames_to_repeat = FRAMES_BETWEEN_REPEATS;
        stick->reported_ways = 0;
    }
    ways ^= stick->reported_ways;
    for (way = 0; !(ways & way_bit); way++)
        way_bit <<= 1;
    stick->reported_ways |= way_bit;
    return way;
}

void input_read(void)
{
    read_buttons();
    Joy_Digital();
    stick_leaning = leaning_ways(BIOS_STICK_Y(0), BIOS_STICK_X(0));
    stick_pushed = next_push(&first_stick, stick_leaning);
    if (BIOS_STICK_2_X_SOURCE)
        second_stick_pushed =
            next_push(&second_stick, leaning_ways(BIOS_STICK_Y(1), BIOS_STICK_X(1)));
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
