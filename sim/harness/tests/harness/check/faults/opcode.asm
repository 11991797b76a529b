; The operand is run: it is `nop`, or $1B, which also does nothing but is not in the data sheet.
        bra     hidden + 1
hidden  lda     #$12 + 9 * FAULTY       ; fault: illegal-opcode, $1B
