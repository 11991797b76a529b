        jsr     Clear_C8_RAM
        if      FAULTY = 0
        jsr     Init_OS_RAM
        endif
again   jsr     Wait_Recal      ; fault: bios-misuse, a frame period of 0
        bra     again
