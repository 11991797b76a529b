/* An index may lie far outside its array until the last term of the address has been added. */
#include "check.h"

const int points[4] = {10, 20, 30, 40};
const u8 bytes[4] = {1, 2, 3, 4};

struct Ship {
    int x;
    int y;
} ships[4] = {{1, 2}, {3, 4}, {5, 6}, {7, 8}};

volatile int event = 202;
volatile int bias = 200;
volatile int negative_bias = -200;
volatile u8 small_event = 202;
volatile u16 result;

static int constant_bias(void) {
    int code = event;
    if (code >= 200 && code < 204)
        return points[code - 200];
    return 0;
}

static int bias_on_a_byte(void) { return points[small_event - 200] + bytes[small_event - 200]; }

static int variable_bias(void) {
    u8 code = small_event;
    return *(points + code - bias) + *(points + code + negative_bias);
}

static int member(void) { return ships[small_event - 200].y; }

static int local_array(void) {
    int local[3] = {7, 8, 9};
    return local[small_event - 200];
}

static const int *element_address(void) { return &points[small_event - 200]; }

static int in_a_loop(void) {
    int code, sum = 0;
    for (code = event; code >= 200; code--)
        sum += points[code - 200];
    return sum;
}

/* Nothing is read here, so the size of the array says nothing of the number. */
static u16 as_a_number(void) {
    result = (u16)points + (u16)small_event * 2;
    return result - (u16)points;
}

/* Such addresses wrap round, so their order is not that of their offsets. */
static int far_addresses(void) { return (u16)bytes + 0x7000u < (u16)bytes + 0x9000u; }

int main(void) {
    CHECK(constant_bias() == 30);
    CHECK(bias_on_a_byte() == 33);
    CHECK(variable_bias() == 60);
    CHECK(member() == 6);
    CHECK(local_array() == 9);
    CHECK(element_address() == points + 2);
    CHECK(in_a_loop() == 60);
    CHECK(as_a_number() == 404);
    CHECK(far_addresses());
    return 0;
}
