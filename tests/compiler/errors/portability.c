#include <stdint.h>                     // warning: CMOC has no <stdint.h>
#pragma vx_title_pos 0x10, 0            // warning: hexadecimal
char lives = 3;                         // warning: never initialises
char zero = 0;                          // warning: never initialises
const char *const names[] = {"A"};      // warning: table of pointers
const char table[] = {[1] = 2};         // warning: designated
const char text[] = "\200";             // warning: octal
struct Flags { unsigned on : 1; };      // warning: bit-field
static inline void nothing(void) {}     // warning: `inline`
const char fine[] = {1, 2};
char also_fine;
struct { char row, heights[4]; } well;

char narrow(int wide) { return wide; }  // warning: wider type

int main(void) {
    static char count = 1;              // warning: never initialises
    enum { LOCAL };                     // warning: enum inside a function
    long wide = lives;
    wide >>= 5;                         // warning: negative `long`
    lives /= 2;                         // warning: signed byte as unsigned
    lives = zero ? 70000 : lives;       // warning: `long` and a narrower
    if (lives == fine[(int)wide]) {}    // warning: lose the index
    if (lives < well.heights[zero]) {}  // warning: lose the index
    if (lives == fine[zero] || well.heights[zero] > lives || lives == well.heights[1]) {}
    return lives | 0x100;               // warning: high byte
}
