        ldx     #$CA00
        ldb     #1 - FAULTY
        jsr     Clear_x_b_80    ; fault: bios-misuse, also writes below X
