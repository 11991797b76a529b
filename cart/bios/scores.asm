; A score at X is six ASCII digits, padded on the left with spaces, and a terminator. Any DP.

LAST_DIGIT      set     5
LAST_ADDED      set     2               ; the digit that takes the highest nibble of a BCD number

; Star Hawk lengthens its score with the last digit and the terminator, which it finds in D.
        entry   Clear_Score, $F84F
        ldd     #' ' << 8 | ' '
        std     ,x
        std     2,x
        sta     4,x
        ldd     #'0' << 8 | TEXT_END
        std     LAST_DIGIT,x
        rts

; Adds the binary number in A. U gets its BCD form.
        entry   Add_Score_a, $F85E      ; about 530
        ldu     #0
hundreds@
        cmpa    #100
        blo     tens@
        suba    #100
        leau    $100,u
        bra     hundreds@
tens@   cmpa    #10
        blo     units@
        suba    #10
        leau    $10,u
        bra     tens@
units@  leau    a,u
        tfr     u,d

; Adds the BCD number in D, and Vec_Misc_Count as a carry.
        entry   Add_Score_d, $F87C      ; about 430
        pshs    a
        pshs    b

; Jumped to, with that number on the stack and its low byte on top. Each digit, from the right, gets
; a nibble and the carry.
        entry   Add_Score_stack, $F880
        ldb     #LAST_DIGIT
digit@  clra
        cmpb    #LAST_ADDED
        blt     add@
        bitb    #1
        bne     low@
        puls    a
        lsra
        lsra
        lsra
        lsra
        bra     nibble@
low@    lda     ,s
nibble@ anda    #$0F
add@    adda    Vec_Misc_Count
        clr     Vec_Misc_Count
        adda    b,x
        cmpa    #'0'
        bhs     carry@
        adda    #'0' - ' '
carry@  cmpa    #'9'
        bls     store@
        suba    #10
        inc     Vec_Misc_Count
store@  sta     b,x
        decb
        bpl     digit@
        clr     Vec_Misc_Count
        clrb

; Turns leading zeros into spaces, from digit B.
        entry   Strip_Zeros, $F8B7
        lda     b,x
        cmpa    #'0'
        bne     done@
        lda     #' '
        sta     b,x
        incb
        cmpb    #LAST_DIGIT
        blt     Strip_Zeros
done@   rts

; A = 0 if the scores at X and U are equal, 1 if X's is higher, 2 if U's is.
        entry   Compare_Score, $F8C7
        pshs    x,u
        clra
next@   ldb     ,x+
        bmi     done@
        cmpb    ,u+
        beq     next@
        bhi     first@
        inca
first@  inca
done@   puls    x,u,pc

; Copies the score at X over the one at U if it is higher.
        entry   New_High_Score, $F8D8
        bsr     Compare_Score
        cmpa    #1
        bne     .copied

        entry   Copy_String, $F8DE
        lda     ,x+
        sta     ,u+
        bpl     Copy_String
.copied rts
