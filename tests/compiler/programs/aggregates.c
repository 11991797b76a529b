/* Structs and unions by value, bit-fields, and every form of initialiser. */
#include "check.h"

typedef struct {
    char tag;
    int count;
    long total;
} Sum;

struct Flags {
    unsigned on : 1, level : 3;
    int bias : 5;
    u32 wide : 20;
};

struct Big {
    u8 bytes[300];
};

const char *const names[] = {"one", [2] = "three"};
const struct {
    const Sum *sum;
    union {
        u16 word;
        u8 bytes[2];
    };
} linked = {&(const Sum){.total = 70000, .tag = 'x'}, .word = 0x1234};
int grid[2][3] = {1, 2, 3, {4}};
int *corner = &grid[1][0];
struct Big first, second;

Sum add(Sum sum, u8 amount) {
    sum.count++;
    sum.total += amount;
    return sum;
}

int counter(void) {
    static int calls = 10;
    return ++calls;
}

int main(void) {
    Sum start = {'s', 1, 65535}, end = add(add(start, 1), 2);
    struct Flags flags = {1, 5, -3, 0xABCDE};
    char text[12] = "ab";
    CHECK(sizeof(Sum) == 7 && start.count == 1);
    CHECK(end.tag == 's' && end.count == 3 && end.total == 65538);
    flags.level += 4;
    CHECK(flags.on == 1 && flags.level == 1 && flags.bias == -3 && flags.wide == 0xABCDE);
    CHECK((flags.bias = 16) == -16);
    CHECK(names[0][1] == 'n' && !names[1] && names[2][4] == 'e');
    CHECK((u16)names < 0x8000 && (u16)&linked < 0x8000);
    CHECK(linked.sum->total == 70000 && linked.sum->count == 0 && linked.bytes[0] == 0x12);
    CHECK(*corner == 4 && corner[1] == 0 && grid[0][2] == 3);
    CHECK(text[1] == 'b' && text[2] == 0 && text[11] == 0);
    first.bytes[0] = 1, first.bytes[299] = 2;
    second = first;
    CHECK(second.bytes[0] == 1 && second.bytes[299] == 2);
    counter();
    CHECK(counter() == 12);
    return 0;
}
