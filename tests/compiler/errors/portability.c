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

char narrow(int wide) { return wide; }  // warning: wider type

int main(void) {
    static char count = 1;              // warning: never initialises
    enum { LOCAL };                     // warning: enum inside a function
    long wide = lives;
    wide >>= 5;                         // warning: negative `long`
    lives /= 2;                         // warning: signed byte as unsigned
    lives = zero ? 70000 : lives;       // warning: `long` and a narrower
    return lives | 0x100;               // warning: high byte
}
