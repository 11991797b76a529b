; BIOS calls in CMOC's convention, linked only when real CMOC builds a game.
; The first byte comes in B and the first word in X. Other arguments are words on the stack, from 2,s.
; A byte result goes in B. U and Y must survive.

        SECTION code

_Wait_Recal     EXPORT
_Reset0Ref      EXPORT
_Intensity_a    EXPORT
_Moveto_d       EXPORT
_Dot_here       EXPORT
_Draw_VLp       EXPORT
_Print_Str      EXPORT
_Read_Btns      EXPORT
_Joy_Digital    EXPORT
_Sound_Byte     EXPORT
_New_High_Score EXPORT

_Wait_Recal
        jmp     $F192

_Reset0Ref
        jmp     $F354

_Intensity_a
        tfr     b,a
        jmp     $F2AB

_Moveto_d
        tfr     b,a
        ldb     3,s
        jmp     $F312

_Dot_here
        jmp     $F2C5

_Draw_VLp
        jmp     $F410

_Print_Str
        pshs    u
        tfr     x,u
        jsr     $F495
        puls    u,pc

_Read_Btns
        jsr     $F1BA
        tfr     a,b
        rts

_Joy_Digital
        jmp     $F1F8

_Sound_Byte
        tfr     b,a
        ldb     3,s
        jmp     $F256

_New_High_Score
        pshs    u
        ldu     4,s
        jsr     $F8D8
        puls    u,pc

        ENDSECTION
