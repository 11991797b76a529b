; Uses what Clear_Score leaves in D, as Star Hawk does to append "00" and the terminator to its score.
; Under the original BIOS that is $3080, and $C880 becomes 1.
        include "head.inc"
        ldx     #$C890
        jsr     $F84F           ; Clear_Score
        cmpd    #$3080
        bne     *
        inc     $C880
        bra     *
