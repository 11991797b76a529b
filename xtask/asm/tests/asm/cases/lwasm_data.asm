* A comment in column 0.
ram     equ     $C880
        org     ram
first   rmb     2
second  rmb     1
        org     0
        fcb     $10,0x10,10h,%101,@17,&10,'A,'B' ; bytes: 10 10 10 05 0F 0A 41 42
        fcb     1+2&4,1|2&4,2+3*4,-7/2,7%4       ; bytes: 00 00 0E FD 03
        fdb     second,*,"AB                     ; bytes: C8 82 00 0D 41 42
        fqb     $01020304                        ; bytes: 01 02 03 04
        fcc     /A "/                            ; bytes: 41 20 22
        fcn     "A"                              ; bytes: 41 00
        fcs     "AB"                             ; bytes: 41 C2
        rmb     1                                ; bytes: 00
        align   4,$EE                            ; bytes: EE
        fill    7,2                              ; bytes: 07 07
        .word   1                                ; bytes: 00 01
        fcb     300                              ; bytes: 2C ; warning: does not fit in 8 bits
        lda     #1 + 2                           ; bytes: 86 01 ; warning: a space ends the operand
        pragma  newsource,cescapes
        lda     #1 + 2                           ; bytes: 86 03
        fcc     "\n"                             ; bytes: 0A
        end
        this is not read
