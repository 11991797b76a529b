; Keeps a loop counter 7 bytes below S across three BIOS calls, as Berzerk does when a robot explodes.
; Under the original BIOS the loop ends, and $C880 becomes 1.
        include "head.inc"
        lda     #6
        sta     -7,s
again   ldd     #$E112
        jsr     $F2FC           ; Moveto_d_7F
        ldd     #$0103
        jsr     $F2C3           ; Dot_d
        jsr     $F354           ; Reset0Ref
        dec     -7,s
        bne     again
        inc     $C880
        bra     *
