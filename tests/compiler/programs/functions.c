/* Recursion, pointers to functions, `...`, old definitions, and many arguments. */
#include "check.h"
#include <stdarg.h>

static u8 is_odd(u8 n);
static u8 is_even(u8 n) { return n ? is_odd(n - 1) : 1; }
static u8 is_odd(u8 n) { return n ? is_even(n - 1) : 0; }
static long factorial(u8 n) { return n ? n * factorial(n - 1) : 1; }

static int twice(int n) { return 2 * n; }
static int negate(int n) { return -n; }
int (*const operations[])(int) = {twice, negate};

static long total(u8 count, ...) {
    va_list list;
    long sum = 0;
    va_start(list, count);
    while (count--) {
        sum += va_arg(list, int);
    }
    sum += va_arg(list, long);
    va_end(list);
    return sum;
}

int old(a, b)
char b;
{
    return a - b;
}

__gcccall int in_registers(u8 a, int b, u8 c, int d) { return b - a + d - c; }

/* Fills every register, so that the address of a local cannot reach D by way of an index register. */
long crowded(long a, long b, long c) { return a + b - c; }

volatile u8 one = 1;

/* `flag` is pushed on entry, which sets no flags for the test that follows. */
u16 spilled(u16 word, u8 flag, s8 small) {
    s8 is_clear = !flag;
    if (((one == small ? word : small) & 15) == 2) {
        for (u16 i = 1; i < 4; i++) {
        }
    }
    return (u16)flag + one + ((u16)one + is_clear);
}

int main(void) {
    CHECK(is_even(10) && !is_odd(10) && factorial(12) == 479001600);
    CHECK(operations[one](5) == -5 && (*operations[!one])(5) == 10);
    CHECK(total(3, 1, (s8)-2, (u8)200, 100000L) == 100199);
    CHECK(spilled(2, one - 1, one) == 3 && spilled(one, one, -16) == 3 && spilled(one, 0, 4) == 3);
    CHECK(old(10, -3) == 13);
    CHECK(in_registers(one, 1000, 2, 30) == 1027);
    CHECK(crowded(one, 70000, 2) == 69999 && crowded(5, one, one) == 5);
    return 0;
}
