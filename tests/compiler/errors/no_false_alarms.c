/* Each of these is close to something in likely_mistakes.c, and is right. */
#include <cmoc.h>
#include <vectrex.h>
#pragma vx_title "g 2026 ME!"

#define AT(array, index) ((index) < sizeof array / sizeof *array ? array[index] : 0)

struct List { char length, items[1]; } *list;
int row[4], n;
char line[] = "HI ";

void fail(void) __attribute__((noreturn));
void hang(void) { for (;;) {} }
void fill(int *place) { *place = 1; }
void print_str(const char *own) { n = *own; }

int forever(void) { while (TRUE) if (n) return 1; }
int either(void) { switch (n) { case 0: return 1; default: return 2; } }
int exits(void) { if (n) return 1; exit(1); }
int restarts(void) { if (n) return 1; Warm_Start(); }
int fails(void) { if (n) return 1; fail(); }
int hangs(void) { if (n) return 1; hang(); }
int in_d(void) { asm { ldd #1 } }

int set_in_time(void) {
    int previous, filled, sometimes, unused, i;
    struct { unsigned bit : 1; } flags;
    for (i = 0; i < 4; i++) {
        if (i > 0) n += previous;
        previous = row[i];
    }
    fill(&filled);
    if (n) sometimes = 1;
    flags.bit = 1;
    (void)unused;
    return filled + (n ? sometimes : sizeof unused) + flags.bit;
}

int main(void) {
    int *end = &row[4];
    n = end[-1] + row[3] + sizeof row[4] + AT(row, 4) + list->items[5] + ((char *)row)[7];
    if ((n = row[0])) n++;
    while (n -= 1) row[0]++;
    switch (n = row[1]) { default: n++; }
    line[2] = (char)0x80;
    Print_Str(line);
    Print_Str_d(0, 0, "HI\x80");
    print_str_c(0, 0, "HI");
    print_str("HI");
}
