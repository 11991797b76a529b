; What the Vide IDE's assembler allows beyond as09.
size    equ     2
size    equ     2
        struct  First
        db      field
        end struct
        struct  Second, 3
        db      field
        end struct
twice   macro
        endm
twice   macro
mark:                           ; #noDoubleWarn
        db      mark
        endm
        dw      #size           ; bytes: 00 02
        twice                   ; bytes: 02
        twice                   ; bytes: 03
        stb     field, sp       ; bytes: E7 63
        ldb     #$CCEC          ; bytes: C6 EC ; warning: does not fit in 8 bits
