/* A jump out of nested calls finds the variables as they were left, and keeps the registers of the callers above. */
#include "check.h"
#include <setjmp.h>

static jmp_buf place;
volatile int given = 5;
int table[4];

/* Its loop uses every index register. */
static void fail(u8 depth, int value) {
    int *to = table, *end = table + 4, *from = end;
    while (to != end) {
        *to++ += *--from + given;
    }
    if (depth) {
        fail(depth - 1, value);
        given = 0;
    }
    longjmp(place, value);
}

static int attempt(int value) {
    int kept = given * 3;
    u8 rounds = 0;
    switch (setjmp(place)) {
    case 0:
        rounds++;
        fail(2, value);
    case 1:
        return kept + rounds;
    case 300:
        return -kept;
    }
    return 0;
}

int main(void) {
    int results[3], *result = results;
    static const int values[] = {1, 0, 300};
    for (const int *value = values; value != values + 3; value++) {
        *result++ = attempt(*value);
    }
    CHECK(results[0] == 16 && results[1] == 16 && results[2] == -15);
    return 0;
}
