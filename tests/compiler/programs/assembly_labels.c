/* Assembly can reach code that C cannot. */
#include "check.h"

#define DEBUG 0

u8 after_return(u8 value) {
    asm {
        ldb     :value
        bne     other
    }
    return 1;
    asm {
other:
    }
    return 2;
}

u8 after_endless_loop(u8 value) {
    while (1) {
        value++;
        asm {
            ldb     :value
            cmpb    #9
            beq     finished
        }
    }
    value = value > 3 ? 100 : 101;
    asm {
finished
    }
    return value + 1;
}

u8 in_a_false_branch(u8 value) {
    asm {
        tst     :value
        bne     hidden
    }
    if (0) {
        asm {
hidden  inc     :value
        }
        value += 10;
    }
    return value;
}

u8 table_after_return(u8 index) {
    u8 square;
    asm {
        ldx     #squares
        ldb     :index
        ldb     b,x
        stb     :square
    }
    return square;
    asm {
squares fcb     0,1
    }
    asm {
        fcb     4,9
    }
}

/* One block's constant, in code that never runs, serves another function. */
void defines_a_constant(void) {
    return;
    asm {
ANSWER  equ     42
    }
}

u8 uses_the_constant(void) {
    asm {
        ldb     #ANSWER
    }
}

/* Nothing else names the label, so the arm that is not taken goes, with its missing routine. */
u8 one_label_in_both_arms(u8 count) {
    if (DEBUG) {
        asm {
again   jsr     missing
        bra     again
        }
    } else {
        asm {
again   dec     :count
        bne     again
        }
    }
    return count;
}

int main(void) {
    CHECK(after_return(0) == 1 && after_return(1) == 2);
    CHECK(after_endless_loop(0) == 10);
    CHECK(in_a_false_branch(0) == 0 && in_a_false_branch(1) == 12);
    CHECK(table_after_return(1) == 1 && table_after_return(3) == 9);
    CHECK(uses_the_constant() == 42);
    CHECK(one_label_in_both_arms(3) == 0);
    return 0;
}
