; Calls the built-in game's Wait_Bound, which waits for a frame and returns. Then $C880 becomes 1.
        include "head.inc"
        jsr     $EAF0
        inc     $C880
        bra     *
