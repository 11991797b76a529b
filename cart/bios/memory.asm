; Clearing, filling and copying, counters and delays. Any DP.

; Zeroes B + 1 bytes from X.
        entry   Clear_x_b, $F53F        ; 18 + 17 a byte
        clra
        bra     Clear_x_d

        entry   Clear_C8_RAM, $F542
        ldx     #Vec_Snd_Shadow

        entry   Clear_x_256, $F545
        ldd     #255

        entry   Clear_x_d, $F548
        clr     d,x
        subd    #1
        bpl     Clear_x_d
        rts

        entry   Clear_x_b_80, $F550
        lda     #$80

; Fills B + 1 bytes from X with A. The offset is signed, so a B of 0 or above 127 also writes below
; X.
        entry   Clear_x_b_a, $F552
        sta     b,x
        decb
        bne     Clear_x_b_a
        sta     ,x
        rts

        entry   Dec_3_Counters, $F55A
        ldb     #2
        bra     .own_counters

        entry   Dec_6_Counters, $F55E
        ldb     #5
.own_counters
        ldx     #Vec_Counters

; Decrements each of the B + 1 bytes at X that is not 0.
        entry   Dec_Counters, $F563
        tst     b,x
        beq     next@
        dec     b,x
next@   decb
        bpl     Dec_Counters
        rts

        entry   Delay_3, $F56D
        ldb     #3
        bra     Delay_b

        entry   Delay_2, $F571
        ldb     #2
        bra     Delay_b

        entry   Delay_1, $F575
        ldb     #1
        bra     Delay_b

        entry   Delay_0, $F579
        clrb

        entry   Delay_b, $F57A          ; 18 + 5 x B
        decb
        bpl     Delay_b

        entry   Delay_RTS, $F57D
        rts

; Copies A + 1 bytes from U to X, or for the next entry A bytes, highest first.
        entry   Move_Mem_a_1, $F67F
        ldb     a,u
        stb     a,x

        entry   Move_Mem_a, $F683       ; 18 + 15 a byte
        deca
        bpl     Move_Mem_a_1
        rts
