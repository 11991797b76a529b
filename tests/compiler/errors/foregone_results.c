#include <vectrex.h>

unsigned char cells[256];
struct {
    unsigned ready : 1;
} flags;
int8_t x;

char *name(void) {
    char text[4];
    text[0] = 0;
    return text; // warning: the address of a local variable
}

int *second(void) {
    struct { int a[2]; } pair = {{1, 2}};
    return &pair.a[1]; // warning: the address of a local variable
}

char *kept(char *given) {
    static char text[4];
    return given ? given + 1 : text;
}

void loops(void) {
    unsigned char i;
    for (i = 0; i < 256; i++) // warning: always true, since `unsigned char` runs from 0 to 255
        if (cells[i]) break;
    for (i = 9; i >= 0; i--) // warning: always true
        if (cells[i]) break;
    for (i = 0; i < 255; i++) cells[i] = 0;
}

void tests(unsigned n, int m) {
    if (Vec_Joy_1_X < 0) x--; // warning: never true
    if ((int8_t)Vec_Joy_1_X < 0) x--;
    if (flags.ready == 2) x++; // warning: never true, since the bit-field runs from 0 to 1
    if (n >= 0 && n < 10) x++;
    if (cells[1] & 1 == 0) x++; // warning: the comparison is made before the `&`
    if ((cells[1] & 1) == 0) x++;
    if (n == 1 & m == 2) x++;
    if (!n & 4) x++; // warning: the `!` is applied before the `&`
    if (0 < m < m) x++; // warning: compares the truth of a comparison
    m = cells[0] << 8; // warning: shifts out every bit
    m = (unsigned)cells[0] << 8;
}

int main(void) {
    cells[0] == 2; // warning: to assign, write `=`
    loops; // warning: to call the function, add `()`
    VIA_port_a;
    return 0;
}
