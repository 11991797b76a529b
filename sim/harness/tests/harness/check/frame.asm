; A correct cartridge around the body of a test of the console checks.
        pragma  newsource
        section bss
counter rmb     1
unset   rmb     1
buffer  rmb     100

        section start
header  fcc     "g GCE 2026"
        fcb     $80
        fdb     tune
        fcb     $F8, $50, 32, -32
        fcc     "ONE"
        fcb     $80, $F8, $50, 0, -32
        fcc     "TWO"
        fcb     $80, 0
        clr     counter
frame   jsr     Wait_Recal
        jsr     Intensity_5F
        include "body.asm"
        jmp     frame

        section rodata
tune    fdb     $FEE8, $FEB6
        fcb     $85, 9, 1, 0, $80
