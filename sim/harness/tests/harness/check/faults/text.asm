        ldu     #short
        jsr     Print_Str_hwyx  ; fault: short-string, " " is under two characters
        ldu     #lower
        jsr     Print_Str_hwyx  ; fault: bios-misuse, holds $70
        ldu     #tall
        jsr     Print_Str_hwyx  ; fault: bios-misuse, a height of -33

        section rodata
short   fcb     -8, 1, 0, 0, ' ', $20 + $60 * FAULTY, $80
lower   fcb     -8, 64, 0, 0, 'A', $6F + FAULTY, 'A', $80
tall    fcb     -32 - FAULTY, 64, 0, 0, 'A', 'B', $80
        section start
