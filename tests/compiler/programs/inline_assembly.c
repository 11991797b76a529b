/* Inline assembly sees CMOC's frame and calling convention. */
#include "check.h"

#define STEP 3

struct Point {
    u8 y;
    int x;
} point;
int words[3];

asm {
FIVE equ 5
}

static u8 helper(u8 value) { return value + 1; }

/* Too long for a short branch to reach its start. */
asm void distant(void) {
    asm {
        fill    $12,200
    }
}

int by_offset(u8 first, int second) {
    asm {
        ldb     5,u             ; the callee's view: don't mind this apostrophe
        clra
        addd    6,u
    }
}

/* CMOC's epilogue takes S from U, so a block need not tidy the stack. */
u8 untidy(u8 value) {
    asm {
        pshs    a,b,x
        ldb     :value
    }
}

asm int naked(int value) {
    asm {
        ldd     2,s
        addd    #FIVE
    }
}

int main(void) {
    u8 count = 4, x = 0;
    int result;
    asm {
        pshs    y               // S moves, and the variables are still found
        ldb     count
@again  addb    #STEP
        dec     :count
        bne     @again
        stb     :x
        puls    y

        stb     :point.y
        ldd     #1000
        std     :point.x
        std     :words[2]
        leax    :words
        ldd     4,x
        std     result
        ldb     #41
        pshs    a,b
        jsr     helper          // it lies in the first page, which is not the direct page
        leas    2,s
        stb     _words+1
    }
    asm {
        leax    :words          a comment needs no semicolon: it may name count. Or :result
        ldb     #3 count
@again  decb
        bne     @again
        // As in CMOC, this line counts as blank, so the label is free again.
@again  incb
        bne     @again
@call   bsr     distant
    }
    asm("INC", x);
    CHECK(x == 17 && count == 0 && point.y == 16 && point.x == 1000 && result == 1000 && words[0] == 42);
    CHECK(by_offset(7, 300) == 307 && naked(10) == 15 && untidy(9) == 9);
    return 0;
}
