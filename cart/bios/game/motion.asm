; The built-in game's helpers for moving and scattering things. Each keeps every register but its
; results.

; The stack after `pshs d,x,y`.
SAVED_X         set     2
SAVED_Y         set     4

; D = 8 times the signed byte in B.
times_eight macro
        sex
        lslb
        rola
        lslb
        rola
        lslb
        rola
        endm

; A = speed, B = angle from +y. Returns 8 times the step along x in X, and along y in Y.
; Needs DP = $C8.
        entry   Displ8_xy, $E7B5
        pshs    d,x,y
        jsr     Rise_Run_Y
        sta     SAVED_Y,s
        times_eight
        std     SAVED_X,s
        ldb     SAVED_Y,s
        times_eight
        std     SAVED_Y,s
        puls    d,x,y,pc

; The same, but 16 times the steps.
        entry   Displ16_xy, $E7D2
        pshs    d,x,y
        bsr     Displ8_xy
        tfr     y,d
        lslb
        rola
        std     SAVED_Y,s
        tfr     x,d
        lslb
        rola
        std     SAVED_X,s
        puls    d,x,y,pc

; Returns a random place on the screen in D: any y, and an x of -96 to 96.
        entry   Ranpos, $E98A
        pshs    d
        jsr     Random
        sta     ,s
again@  jsr     Random
        cmpa    #96
        bgt     again@
        cmpa    #-96
        blt     again@
        idle    3
        sta     1,s
        puls    d,pc

; Returns a random angle in B, at least 4 steps from each axis.
        entry   Rnd_Cone, $EA3E
        pshs    d
        jsr     Random
        tfr     a,b
        anda    #3 * QUARTER_TURN
        sta     1,s
        andb    #QUARTER_TURN - 1
        cmpb    #4
        bhs     high@
        addb    #4
high@   cmpb    #QUARTER_TURN - 4
        bls     add@
        subb    #4
add@    addb    1,s
        stb     1,s
        puls    d,pc
