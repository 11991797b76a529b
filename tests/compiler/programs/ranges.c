/* A constant that is both compared and assigned may stand for two numbers, at two widths. */
#include "check.h"

volatile u8 small = 5;
volatile s8 signed_small = 5;
volatile u16 result;

static void byte_after_a_test_of_words(void) {
    u8 level = 200;
    if ((int)small >= 200)
        level = 3;
    result = (int)level + 1;
}

static void word_after_a_test_of_bytes(void) {
    int level = 200;
    if (signed_small <= (s8)-56)
        level = 3;
    result = level + 1;
}

int main(void) {
    byte_after_a_test_of_words();
    CHECK(result == 201);
    word_after_a_test_of_bytes();
    CHECK(result == 201);
    return 0;
}
