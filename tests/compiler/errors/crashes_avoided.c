#include <stdarg.h>
#pragma vx_copyright "26"               // error: four characters
struct List { char length, items[]; };
interrupt void tick(void);

int first(int only) {
    va_list list;
    va_start(list, only);               // error: needs a function that takes `...`
    return va_arg(list, int);
}

int main(void) {
    static struct List roomy = {2, {1, 2}};
    struct List cramped = {2, {1, 2}};  // error: only a static variable has room
    tick();                             // error: cannot be called
    return 0;
}
