        ldd     #$2020
        jsr     Moveto_d_7F
        lda     #$FF
        sta     $D00A
        ldx     #20 + 200 * FAULTY
dwell   leax    -1,x            ; fault: burn-in, rests at y=4160 x=4160
        bne     dwell
        clr     $D00A
