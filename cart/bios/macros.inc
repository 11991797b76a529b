; entry Name, address: a label at a fixed address. Bytes that overrun into it are a link error.
entry   macro
        endsection
        org     \2
\1
        endm

; body name: a label on code that the linker places.
body    macro
        section code
\1
        endm

; idle cycles: spends 2 or more cycles, and changes no register or flag.
idle    macro
        if      (\1) = 8 || (\1) >= 10
        exg     a,a
        idle    (\1) - 8
        else
        if      (\1) = 6 || (\1) = 9
        tfr     a,a
        idle    (\1) - 6
        else
        if      (\1) & 1
        brn     *
        idle    (\1) - 3
        else
        fill    NOP_OPCODE, (\1) / 2
        endif
        endif
        endif
        endm
