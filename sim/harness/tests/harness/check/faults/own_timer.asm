; A program that polls the frame timer without the BIOS.
own     ldx     #3600 + 200 * FAULTY
delay   leax    -1,x
        bne     delay
        lda     #$20
poll    bita    $D00D
        beq     poll
        ldd     Vec_Rfrsh
        std     $D008           ; fault: frame-overrun, over 30000
        bra     own
