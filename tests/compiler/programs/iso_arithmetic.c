/* dialect: c99 */
#include "check.h"
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

uint8_t a = 200, b = 100, z;
int8_t s = -100, t = 100;

int main(void) {
    bool truth = 256;
    CHECK(a + b == 300 && (a + b) / 2 == 150 && a + b > 250);
    CHECK(z - 1 == -1 && s - t == -200 && a * 32 == 6400);
    CHECK(-a == -200 && ~a == -201 && (s & 0xff) == 156);
    CHECK(-7 / 2U == 32764 && s < a);
    CHECK(sizeof 'a' == 2 && sizeof(a < b) == 2 && sizeof 40000 == 4 && sizeof 0x8000 == 2);
    CHECK(truth == true && INT_MAX == 32767 && INT32_MIN < 0);
    return 0;
}
