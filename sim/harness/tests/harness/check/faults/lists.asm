        if      FAULTY = 0
        ldd     #0
        jsr     Moveto_d
        endif
        ldd     #$0101
        jsr     Draw_Line_d     ; fault: bios-misuse, held at the centre
        ldd     #0
        jsr     Moveto_d_7F
        lda     #FAULTY
        sta     Vec_Misc_Count
        ldx     #vectors
        jsr     Draw_Line_d     ; fault: bios-misuse, $C823 is not 0
        ldx     #vectors + 3 * FAULTY
        jsr     Draw_VLp        ; fault: bios-misuse, an empty list
        ldx     #long
        jsr     Draw_VLc        ; fault: bios-misuse, at most 129 vectors
        clr     Vec_Misc_Count
        lda     #129 * FAULTY
        ldx     #vectors
        jsr     Draw_VL_a       ; fault: bios-misuse, at most 129 vectors
        clr     Vec_Misc_Count
        if      FAULTY
        ldy     #grid
        jsr     Draw_Grid_VL    ; fault: bios-misuse, later consoles
        endif

        section rodata
vectors fcb     -1, 2, 3, 1, 2, 3, 1
long    fcb     129 * FAULTY, 1, 1
grid    fcb     $21, $11
        section start
