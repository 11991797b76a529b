/* Loops that the speculative passes improve, and arithmetic that needs the runtime. */
#include "check.h"

#define COUNT 200

u16 first[COUNT], second[COUNT], third[COUNT], totals[COUNT];
u8 pixels[COUNT];

/* These keep the answers from being worked out while compiling. */
volatile u8 ink = 0x5A, paper = 0x0F;
volatile int seven = 7;

static void fill_tables(void) {
    int i;
    for (i = 0; i < COUNT; i++) {
        first[i] = i;
        second[i] = 1000;
        third[i] = 20000;
    }
}

/* There are more arrays than index registers, so one offset serves them all. */
static void add_tables(void) {
    int i;
    for (i = 0; i < COUNT; i++)
        totals[i] = first[i] + second[i] + third[i];
}

/* The colour is the same in every round. */
static void paint(u8 *pixel, u8 count, u8 front, u8 back) {
    do
        *pixel++ = (u8)((front ^ back) + 3) & 0x7E;
    while (--count);
}

int main(void) {
    fill_tables();
    add_tables();
    CHECK(totals[0] == 21000 && totals[COUNT - 1] == 21199);

    paint(pixels, 100, ink, paper);
    paint(pixels + 100, 99, paper, paper);
    CHECK(pixels[0] == 0x58 && pixels[99] == 0x58);
    CHECK(pixels[100] == 2 && pixels[198] == 2 && pixels[199] == 0);

    CHECK(-1000 / seven == -142 && -1000 % seven == -6);
    CHECK(seven * 1001 == 7007);
    CHECK(3 << seven == 384);
    return 0;
}
