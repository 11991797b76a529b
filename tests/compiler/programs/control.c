/* Switches of each shape, jumps into loops, and loops whose counters wrap. */
#include "check.h"

static u8 classify(long value) {
    switch (value) {
    case -70000:
        return 1;
    case -1:
    case 1:
        return 2;
    case 10:
    case 11:
    case 12:
    case 13:
    case 15:
        return 3;
    case 0x1000A:
        return 4;
    }
    return 0;
}

static void copy(u8 *to, const u8 *from, u8 count) {
    u8 rounds = (u8)(count + 3) / 4;
    switch (count % 4) {
    case 0:
        do {
            *to++ = *from++;
        case 3:
            *to++ = *from++;
        case 2:
            *to++ = *from++;
        case 1:
            *to++ = *from++;
        } while (--rounds);
    }
}

u8 table[256];

int main(void) {
    u8 copied[8] = {0}, index = 250;
    int sum = 0;
    CHECK(classify(-70000) == 1 && classify(-1) == 2 && classify(12) == 3 && classify(14) == 0);
    CHECK(classify(0x1000A) == 4 && classify(0x1000B) == 0);
    copy(copied, (const u8 *)"abcdefg", 6);
    CHECK(copied[0] == 'a' && copied[5] == 'f' && copied[6] == 0);
    do {
        table[index] = index;
    } while (++index != 6);
    CHECK(table[255] == 255 && table[5] == 5 && table[6] == 0);
    goto inside;
    for (; index < 10; index++) {
        sum += 100;
    inside:
        sum++;
    }
    CHECK(sum == 304);
    return 0;
}
