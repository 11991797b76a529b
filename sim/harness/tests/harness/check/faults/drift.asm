        ldd     #0
        jsr     Moveto_d_7F
        ldx     #vectors
        lda     #30 + FAULTY
        jsr     Draw_VL_a       ; advice: drift, 32 vectors
        jsr     Reset0Ref
        ldd     #0
        jsr     Moveto_d_7F
        ldx     #1200 + 50 * FAULTY
delay   leax    -1,x
        bne     delay
        jsr     Dot_here        ; advice: drift, 1 vectors and 10

        section rodata
vectors fill    1, 80
        section start
