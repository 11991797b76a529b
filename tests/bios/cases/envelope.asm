; A tune of our own whose envelope is the built-in game's table at $ED8F, as many homebrew games have.
        include "head.inc"
frame   jsr     $F1AF           ; DP_to_C8
        tst     <$56
        bne     playing
        inc     <$56
playing ldu     #tune
        jsr     $F687           ; Init_Music_chk
        jsr     $F192           ; Wait_Recal
        jsr     $F289           ; Do_Sound
        bra     frame
tune    fdb     $ED8F,$FEB6
        fcb     24,12,28,12,31,12,0,$80
