wait    macro
        ldb     #\1
loop@   decb
        bne     loop@
        ifgt    \#-1
        fcb     {2}
        endc
        endm
        wait    3               ; bytes: C6 03 5A 26 FD
        WAIT    4,9             ; bytes: C6 04 5A 26 FD 09
count   set     1
        fcb     count           ; bytes: 01
count   set     count+1
        fcb     count           ; bytes: 02
        ifdef   missing
        if      missing
        else
        error   never
        endc
        else
        fcb     3               ; bytes: 03
        endif
here@   bra     here@           ; bytes: 20 FE

here@   bra     here@           ; bytes: 20 FE
!       nop                     ; bytes: 12
        bra     <               ; bytes: 20 FD
        bra     >               ; bytes: 20 00
!       nop                     ; bytes: 12
Point   struct
y       rmb     1
x       rmb     2
        endstruct
origin  Point                   ; bytes: 00 00 00
        fcb     Point.x,sizeof{Point},origin.x-origin ; bytes: 01 03 01
