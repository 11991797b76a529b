        ldd     #$073F + $40 * FAULTY
        jsr     Sound_Byte      ; fault: psg-port, bit 6
