        pragma  autobranchlength,autojump
        section code
near    lbeq    next                    ; bytes: 27 00
next    jsr     near                    ; bytes: 8D FC
        beq     next+$200               ; bytes: 10 27 01 FA
        lbsr    $F192                   ; bytes: BD F1 92
        bra     $F192                   ; bytes: 7E F1 92
        jmp     >near                   ; bytes: 7E 00 00
        endsection
