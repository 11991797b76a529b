        lda     #$40 + $40 * FAULTY
        sta     Vec_Joy_Resltn
        jsr     Joy_Analog      ; fault: bios-misuse, hangs
