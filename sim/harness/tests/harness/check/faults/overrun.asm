        ldx     #3630 + 20 * FAULTY
delay   leax    -1,x
        bne     delay
again   jsr     Wait_Recal      ; fault: frame-overrun, over 30000
