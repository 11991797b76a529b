; The library functions that C cannot express, in CMOC's calling convention.

STACK_ROOM equ  128

; Calls a BIOS entry that takes D, X, Y and U, and gives the carry flag as 0 or 1.
hit_test macro
        section code
        export  \1
\1      pshs    y,u
        lda     7,s
        ldb     9,s
        ldx     10,s
        ldy     12,s
        ifne    \3
        ldu     14,s
        endc
        jsr     \2
        ldb     #0
        rolb
        puls    y,u,pc
        endsection
        endm

        hit_test _Obj_Hit,$F8FF,0
        hit_test _Obj_Will_Hit,$F8F3,1
        hit_test _Obj_Will_Hit_u,$F8E5,1

        section bss
heap_used rmb   2
        endsection

        section code
        export  _sbrk
_sbrk   ldx     heap_used
        leax    s_bss+l_bss,x
        tfr     x,d
        addd    2,s
        bcs     @full
        addd    #STACK_ROOM
        bcs     @full
        pshs    a,b
        cmps    ,s++
        blo     @full
        ldd     heap_used
        addd    2,s
        std     heap_used
        tfr     x,d
        rts
@full   ldd     #-1
        rts
        endsection
