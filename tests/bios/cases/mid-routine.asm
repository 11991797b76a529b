; Calls the built-in game just after its score display. Under the original BIOS that waits for a frame and returns.
        include "head.inc"
        jsr     $EAF0
        inc     $C880
        bra     *
