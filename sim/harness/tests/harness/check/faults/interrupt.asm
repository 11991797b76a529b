; The end of the move raises an interrupt, whose handler turns it off.
        ldx     #handler
        ldb     #$7E            ; jmp
        stb     Vec_IRQ_Vector
        stx     Vec_IRQ_Vector + 1
        lda     #$40
        sta     $D00D
        lda     #$C0
        sta     $D00E
        if      FAULTY
        andcc   #~$10
        endif
        ldd     #0
        jsr     Moveto_d        ; fault: bios-misuse, Moveto_d is interrupted
        orcc    #$10
        lda     #$40
        sta     $D00E
        jmp     frame
handler lda     #$40
        sta     $D00E
        rti
