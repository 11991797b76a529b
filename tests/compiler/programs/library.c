/* The functions of cmoc.h. */
#include "check.h"
#include <cmoc.h>

#define SAME(text, expected) CHECK(!strcmp(text, expected))

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

/* A program's own function takes the place of the library's. */
int rand(void) { return 4; }

/* The library's strtoul and atoi still get the library's own isspace. */
int isspace(int character) { return character == '_'; }

int main(void) {
    char text[48], *end;
    int numbers[] = {5, -3, 9, 0, 5, 120, -40, 7, 1}, key = 7;
    unsigned high, pair[2] = {0x1234, 0x5678};
    CHECK(sprintf(text, "%d %u %x %ld %c%%", -32767 - 1, 65535U, 0xBEEF, -65536L, 'z') == 27);
    SAME(text, "-32768 65535 BEEF -65536 z%");
    sprintf(text, "[%5d|%-4s|%05d|%p|%lu]", 42, "ab", -42, (void *)0x1F, 4000000000UL);
    SAME(text, "[   42|ab  |-0042|$001F|4000000000]");
    SAME(itoa(-5, text, 10), "-5");
    SAME(ultoa(0x80000001, text, 2), "10000000000000000000000000000001");
    CHECK(atoi(" -123x") == -123 && atol("100000") == 100000 && strtol("0x1fz", &end, 0) == 31 && *end == 'z');
    SAME(strcat(strcpy(text, "one,"), " two"), "one, two");
    CHECK(strlen(text) == 8 && strchr(text, 'o') == text && strrchr(text, 'o') == text + 7 && strstr(text, "tw") == text + 5);
    SAME(strtok(text, ", "), "one");
    SAME(strupr(strtok(NULL, ", ")), "TWO");
    CHECK(!strtok(NULL, ", ") && !stricmp("Ab", "aB") && strncmp("abc", "abd", 3) < 0 && strcmp("\x80", "a") > 0);
    strncpy(text, "abc", 6);
    memmove(text + 1, text, 3);
    CHECK(!memcmp(text, "aabc\0", 6) && memchr(memset(text, 7, 2), 'b', 4) == text + 2);
    CHECK(isspace('_') && !isalpha('@') && isalnum('7') && tolower('Q') == 'q' && toupper('{') == '{');
    CHECK(abs(-4) == 4 && labs(-70000) == 70000 && sqrt16(65535) == 255 && sqrt32(1000000) == 1000 && rand() == 4);
    CHECK(mulww(&high, 0x1234, 0x5678) == 0x0060 && high == 0x0626);
    divdww(pair, 0x100);
    CHECK(pair[0] == 0x12 && pair[1] == 0x3456);
    qsort(numbers, 9, sizeof(int), compare);
    for (u8 at = 1; at < 9; at++) {
        CHECK(numbers[at - 1] <= numbers[at]);
    }
    CHECK(numbers[0] == -40 && bsearch(&key, numbers, 9, sizeof(int), compare) == numbers + 6);
    end = sbrk(10);
    CHECK(sbrk(0) == end + 10 && sbrk(30000) == (void *)-1);
    return 0;
}
