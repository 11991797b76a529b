/* dialect: cmoc. Each result was observed with CMOC 0.1.98. */
#include "check.h"

u8 a = 200, b = 100, z, all = 255;
s8 s = -100, t = 100, minus = -1;
int i = -7;

#define IS(expression, expected) CHECK((int)(expression) == (int)(expected))

int main(void) {
    IS(a + b, 44);
    IS((a + b) / 2, 22);
    IS(a + b > 250, 0);
    IS(z - 1, 255);
    IS(s - t, 56);
    IS(a + 255, 199);
    IS(a + 256, 456);
    IS(a * 32, 0);
    IS(a << 4, 128);
    IS(a << 8, 0);
    IS(-a, 56);
    IS(~a, 55);
    CHECK((long)-(u16)a == -200L);
    IS(s & 0xff, -100);
    IS('a' + 'b', -61);
    IS((int)a + b, 300);
    IS(200 + 100, 300);
    IS(2 * minus, 254);
    IS(-1 + all, -2);
    IS(i / 2U, -3);
    IS(i < (u8)1, 0);
    IS(all == minus, 1);
    IS(all == -1, 0);
    IS(minus == 255, 1);
    IS(255 == minus, 0);
    IS(*&minus == 255, 0);
    IS(all > (s8)-2, 0);
    IS(a ? 200 : 1, -56);
    IS(sizeof 'a', 1);
    IS(sizeof(a < b), 1);
    IS(sizeof(1 << a), 2);
    IS(sizeof 40000, 2);
    IS('\0101', 'A');
    switch (minus) {
    case 0x80FF: // warning: no byte has this value
        return __LINE__;
    }
    /* CMOC's own result here is wrong. */
    IS(a | 0x100, 456);
    return 0;
}
