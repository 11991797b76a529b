        if      FAULTY
        lda     tune + 9        ; fault: unmapped-access, past the end of the ROM
        lda     $C7FF           ; fault: unmapped-access, reads $C7FF, where nothing answers
        sta     $8000           ; fault: unmapped-access, writes $8000
        lda     $D80D           ; fault: unmapped-access, RAM and the VIA both answer
        else
        lda     tune + 8
        lda     $C800
        lda     $D7FD
        endif
