* What a slip turns into a comment stays one, but not in silence.
five    equ     5
        nop                     ; bytes: 12
lda #1                          ; warning: its operand as a comment
ldb #later                      ; warning: the rest as a comment
rts                             ; warning: `rts` is in column 0
swi:
        fcb     $FF $FE         ; bytes: FF ; warning: taken as a comment
        fcb     1 2 3           ; bytes: 01 ; warning: taken as a comment
        fdb     1 five          ; bytes: 00 01 ; warning: taken as a comment
        fcc     "A" "B"         ; bytes: 41 ; warning: taken as a comment
        pshs    a b             ; bytes: 34 02 ; warning: taken as a comment
        lda     #2 * 3          ; bytes: 86 02 ; warning: taken as a comment
        lda     #1 << 2         ; bytes: 86 01 ; warning: taken as a comment
        inca    #2              ; bytes: 4C ; warning: takes no operand
        ifne    0
        else    ifne 0          ; warning: a test after `else`
        endc

* Prose is left alone.
        ldb     #5 5 lives      ; bytes: C6 05
        ldb     #5 a life each  ; bytes: C6 05
        clra    * no carry      ; bytes: 4F
        clra    *****           ; bytes: 4F
later   rts     -- 5            ; bytes: 39
