        jsr     DP_to_C8
        lda     #$80
        sta     Vec_Expl_Flag
        ldu     #swell
        jsr     Explosion_Snd   ; fault: bios-misuse, never silences
        lda     #$80
        sta     Vec_Expl_Flag
        ldu     #fade
        jsr     Explosion_Snd

        section rodata
swell   fcb     8, 0, 1, 2 - FAULTY
fade    fcb     8, 0, 0, 1
        section start
