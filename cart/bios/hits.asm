; Whether the point X is within a box: centre Y, half height A, half width B. Sets the carry if so,
; edges included, and keeps every register. Any DP.

; The box is first moved by the pair at U.
        entry   Obj_Will_Hit_u, $F8E5
        pshs    y
        pshs    d,x,y
        ldd     ,u
        jmp     move_box

; The box is first moved by the pair in U.
        entry   Obj_Will_Hit, $F8F3
        pshs    y
        pshs    d,x,y
        tfr     u,d
        idle    3
        jmp     move_box

        entry   Obj_Hit, $F8FF          ; 80 to 164
        pshs    y
        pshs    d,x,y
        jmp     test_box

; The stack. Each is a pair.
HALF_SIZE       set     0
POINT           set     2
CENTRE          set     4

; test_axis index: edges stop at the ends of the byte's range.
test_axis macro
        ldb     CENTRE + \1,s
        lda     CENTRE + \1,s
        adda    HALF_SIZE + \1,s
        bvc     upper@
        lda     #127
upper@  cmpa    POINT + \1,s
        blt     .miss
        idle    5 - \1
        subb    HALF_SIZE + \1,s
        bvc     lower@
        ldb     #-128
lower@  cmpb    POINT + \1,s
        bgt     .miss
        endm

        body    move_box
        adda    CENTRE,s
        addb    CENTRE + 1,s
        std     CENTRE,s
        idle    3
test_box
        idle    2
        test_axis 0
        idle    4
        test_axis 1
        idle    8
        clra
        orcc    #1
        puls    d,x,y
        puls    y,pc
.miss   andcc   #~1
        puls    d,x,y
        puls    y,pc
