#include "check.h"
#include <cmoc.h>

#define TEXT(x) #x
#define EXPANDED(x) TEXT(x)
#define JOIN(a, b) a##b
#define FIRST(a, ...) a
#define LIST(a, ...) {a, ##__VA_ARGS__}
#define TWICE(x) ((x) + (x))
#define APPLY(f) f(4)
#define NOTHING

int itself = 3;
#define itself itself + 1

#if defined(VECTREX) && !defined __GNUC__ && __VXCC__ && (0 && 1 / 0 || -1 < 0) && -1 > 0U
#define CHOSEN 1
#elif 1 / 0
#error not reached, and don't mind this apostrophe
#endif

int main(void) {
    int JOIN(na, me) = JOIN(, 7) + JOIN(1, ), one[] = LIST(1), three[] = LIST(1, 2, 3);
    CHECK(name == 8 && sizeof one == 2 && sizeof three == 6 && FIRST(5, 6, 7) == 5 && CHOSEN);
    CHECK(!strcmp(EXPANDED(itself), "itself + 1") && !strcmp(TEXT("a\n"   b), "\"a\\n\" b"));
    CHECK(APPLY(TWICE) == 8 && TWICE(TWICE(1)) == 4 NOTHING);
    CHECK(__LINE__ == 27 && !strcmp(__FILE__, "preprocessor.c"));
    CHECK(0b101 == 5 && 1\
0 == 10);
    return 0;
}
