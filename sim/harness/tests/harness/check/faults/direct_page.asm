        if      FAULTY = 0
        jsr     DP_to_C8
        endif
        jsr     Get_Rise_Run    ; fault: direct-page, Get_Rise_Run needs DP = $C8, and is called with $D0
        jsr     DP_to_C8
        jsr     Random
        if      FAULTY = 0
        jsr     DP_to_D0
        endif
        jsr     Reset0Int       ; fault: direct-page, Reset0Int needs DP = $D0
