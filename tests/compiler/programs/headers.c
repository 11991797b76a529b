/* What a program says before a header does not change the header. */
#include "check.h"

#define TRUE 7
#define count 3
#define abs(value) 9
#pragma push_calling_convention __gcccall
#include <cmoc.h>
#include <vectrex.h>
#pragma pop_calling_convention

char text[] = "abcdef";

/* Its own call, in CMOC's convention, shows which one the library has. */
size_t (*const measure)(const char *) = strlen;

int main(void) {
    CHECK(TRUE == 7 && FALSE == 0 && abs(1) == 9);
    CHECK(measure(text + count) == 3);
    return 0;
}
