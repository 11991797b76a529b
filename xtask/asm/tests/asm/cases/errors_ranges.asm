        ldb     #300            ; error: 300 does not fit in 8 bits
        lda     <200,x          ; error: offset 200 does not fit in 8 bits
        lda     <<16,x          ; error: does not fit in 5 bits
        bne     *+130           ; error: 128 bytes away
        bne     *+129
        bne     *-126
        fcb     1/0             ; error: division by zero
        rmb     -1              ; error: the count is negative
