        ldd     #0
        jsr     Moveto_d_7F
        jsr     Joy_Digital
        if      FAULTY = 0
        jsr     Intensity_5F
        endif
        jsr     Dot_here        ; fault: bios-misuse, reading the sticks overwrote the intensity
        jsr     Dot_here
