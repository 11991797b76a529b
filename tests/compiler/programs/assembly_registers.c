/* Assembly that changes Y or U, by itself or in what it calls, does not disturb the C that calls it. */
#include "check.h"

const u8 table[4] = {1, 2, 3, 4};

asm {
spoil_y ldy #0
        rts
}

void changes_y(void) {
    asm {
        ldy     #0
    }
}

void changes_y_in_a_frame(u8 unused) {
    asm {
        ldy     #0
    }
}

void changes_u(void) {
    asm {
        ldu     #0
    }
}

void calls_a_routine(void) {
    asm {
        jsr     spoil_y
    }
}

/* It has no frame, so it may return by itself. */
void returns_early(void) {
    asm {
        ldy     #0
        rts
    }
}

asm void naked(void) {
    asm {
        ldy     #0
        ldu     #0
    }
}

volatile u8 depth;

void recursive(void) {
    if (depth++ & 1)
        recursive();
    changes_y();
    changes_u();
}

void (*volatile pointer)(void) = naked;

/* The two pointers want Y and U. */
#define SUM_AROUND(name, call)                                                                                         \
    u8 name(void) {                                                                                                    \
        const u8 *up, *down = table + 3;                                                                               \
        u8 sum = 0;                                                                                                    \
        for (up = table; up != table + 4; up++, down--) {                                                              \
            call;                                                                                                      \
            sum += *up + *down;                                                                                        \
        }                                                                                                              \
        return sum;                                                                                                    \
    }

SUM_AROUND(around_y, changes_y())
SUM_AROUND(around_frame, changes_y_in_a_frame(1))
SUM_AROUND(around_u, changes_u())
SUM_AROUND(around_routine, calls_a_routine())
SUM_AROUND(around_return, returns_early())
SUM_AROUND(around_naked, naked())
SUM_AROUND(around_recursion, recursive())
SUM_AROUND(around_pointer, pointer())

int main(void) {
    CHECK(around_y() == 20);
    CHECK(around_frame() == 20);
    CHECK(around_u() == 20);
    CHECK(around_routine() == 20);
    CHECK(around_return() == 20);
    CHECK(around_naked() == 20);
    CHECK(around_recursion() == 20);
    CHECK(around_pointer() == 20);
    return 0;
}
