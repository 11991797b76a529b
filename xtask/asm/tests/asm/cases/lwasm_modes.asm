        org     0
zero    equ     0
start   lda     #$7F            ; bytes: 86 7F
        LDY     #-2             ; bytes: 10 8E FF FE
        ldb     #~$80           ; bytes: C6 7F
        lda     $10             ; bytes: 96 10
        lda     >$10            ; bytes: B6 00 10
        lda     <$D004          ; bytes: 96 04
        lda     later           ; bytes: B6 00 01
        setdp   $D0
        clr     $D00A           ; bytes: 0F 0A
        jmp     $10             ; bytes: 7E 00 10
        lda     ,x              ; bytes: A6 84
        lda     0,x             ; bytes: A6 00
        lda     zero,x          ; bytes: A6 84
        lda     [0,x]           ; bytes: A6 98 00
        lda     -16,y           ; bytes: A6 30
        lda     16,u            ; bytes: A6 C8 10
        lda     128,s           ; bytes: A6 E9 00 80
        lda     $FFFF,x         ; bytes: A6 89 FF FF
        lda     later,x         ; bytes: A6 89 00 01
        lda     <later,x        ; bytes: A6 88 01
        lda     <<later,x       ; bytes: A6 01
        ldd     [,--y]          ; bytes: EC B3
        leax    d,u             ; bytes: 30 CB
        jsr     [$C880]         ; bytes: AD 9F C8 80
        lda     5,pc            ; bytes: A6 8C 05
back    nop                     ; bytes: 12
        leax    back,pcr        ; bytes: 30 8C FC
        leax    ahead,pcr       ; bytes: 30 8D 00 00
ahead   pshs    d,x,u,pc        ; bytes: 34 D6
        pulu    s,cc            ; bytes: 37 41
        tfr     a,dp            ; bytes: 1F 8B
        lbeq    *               ; bytes: 10 27 FF FC
        lbsr    *               ; bytes: 17 FF FD
        pragma  noforwardrefmax
        lda     later,x         ; bytes: A6 01
later   equ     1
