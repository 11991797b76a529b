        ldd     #$0070
        jsr     Moveto_d_7F
        ldd     #$0010
        jsr     Draw_Line_d
        ldd     #$0004 + 8 * FAULTY
        jsr     Draw_Line_d     ; advice: off-screen, x=18
        jsr     Reset0Ref
