        if      FAULTY = 0
        clr     unset
        clr     buffer
        clr     ,-s
        leas    1,s
        endif
        lda     unset           ; fault: uninitialised-read, $C881 (unset)
        ldx     #buffer
        clrb
        jsr     Dec_Counters    ; fault: uninitialised-read, the BIOS call reads $C882 (buffer)
        leas    -60,s
        if      FAULTY = 0
        sta     1,s
        endif
        ldd     ,s              ; fault: uninitialised-read, the stack at $CBAE
        leas    60,s
