; Whether the point X is within a box: centre Y, half height A, half width B. Sets the carry if so, edges included,
; and keeps every register. Any DP.

; The box is first moved by the pair at U.
        entry   Obj_Will_Hit_u, $F8E5
        pshs    d,x,y
        ldd     ,u
        jmp     move_box

; The box is first moved by the pair in U.
        entry   Obj_Will_Hit, $F8F3
        pshs    d,x,y
        tfr     u,d
        idle    3
        jmp     move_box

        entry   Obj_Hit, $F8FF          ; 80 to 164
        pshs    d,x,y
        tfr     y,d
        jmp     test_box

; The stack, once the centre is pushed. Each is a pair.
CENTRE          set     0
HALF_SIZE       set     2
POINT           set     4

; test_axis index: edges stop at the ends of the byte's range.
test_axis macro
        lda     <CENTRE + \1,s
        adda    HALF_SIZE + \1,s
        bvc     upper@
        lda     #127
upper@  cmpa    POINT + \1,s
        blt     .miss
        lda     CENTRE + \1,s
        suba    HALF_SIZE + \1,s
        bvc     lower@
        lda     #-128
lower@  cmpa    POINT + \1,s
        bgt     .miss
        idle    9
        endm

        body    move_box
        adda    4,s
        addb    5,s
        idle    15
test_box
        pshs    d
        idle    2
        test_axis 0
        test_axis 1
        orcc    #1
        leas    2,s
        puls    d,x,y,pc
.miss   andcc   #~1
        leas    2,s
        puls    d,x,y,pc
