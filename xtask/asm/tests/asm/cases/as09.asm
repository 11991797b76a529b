        bss
        org     $C880
score   ds      2
        code
        org     0
        struct  Point, 1
        db      PointY
        ds      PointX, 2
        end struct
text    macro   words, last
        local   start
start   db      words, last
        dw      start
        if      \0 = 2
        exitm
        endif
        db      \3
        endm
        text    "A,B", $80              ; bytes: 41 2C 42 80 00 00
        text    "\n", 1, 2              ; bytes: 0A 01 00 06 02
        db      1 << 2 | 1, hi score, lo score + 1 ; bytes: 05 C8 81
        db      1 | 2 & 4, 16#ff, 0b11  ; bytes: 01 FF 03
        db      PointY, PointX, Point   ; bytes: 01 02 04
        lda     $10                     ; bytes: B6 00 10
        direct  $C8
        lda     score + 1               ; bytes: 96 81
        lda     0, x                    ; bytes: A6 84
        lbne    next                    ; bytes: 26 00
next:   jsr     $F192                   ; bytes: BD F1 92
        jsr     0                       ; bytes: BD 00 00
        noopt
        lbra    next                    ; bytes: 16 FF F7
count = 1
count = count + 1
        nop     count                   ; bytes: 12 12
        cmap    "a", "AB"
        db      "abc"                   ; bytes: 41 42 63
        org     * + 2                   ; bytes: FF FF
        db      'x'                     ; bytes: 78
