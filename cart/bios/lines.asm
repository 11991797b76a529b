; Lists of vectors at X. All need DP = $D0 and a released beam, and end as Check0Ref does.
;
; The beam moves about 12 cycles after the VIA says so, but lights at once. The cycles between each
; store to the shift register and the ramp therefore decide how the ends of a line look.

; Waits for the ramp, and for the beam to catch up with it, then goes dark.
finish_line macro
        ldd     #RAMP_DONE
        await_ramp
        idle    2
        sta     <VIA_shift_reg
        endm

; Sets up the vector in D, steps X past its pair, and loads A with the beam pattern \1.
start_counted_line macro
        sample_y
        leax    2,x
        idle    2
        hold_y
        ldd     #(\1) << 8
        endm

; Counted lists whose first vector is dark. A count of n means n + 1 vectors.
        entry   Mov_Draw_VLc_a, $F3AD
        lda     ,x+
        bra     Mov_Draw_VL_a

        entry   Mov_Draw_VL_b, $F3B1
        stb     <VIA_t1_cnt_lo
        bra     Mov_Draw_VL

        entry   Mov_Draw_VLcs, $F3B5
        ldd     ,x++

        entry   Mov_Draw_VL_ab, $F3B7
        stb     <VIA_t1_cnt_lo

        entry   Mov_Draw_VL_a, $F3B9
        sta     Vec_Misc_Count

        entry   Mov_Draw_VL, $F3BC
        ldd     ,x

        entry   Mov_Draw_VL_d, $F3BE
        start_counted_line $00
        bra     .ramp

; Counted lists.
        entry   Draw_VLc, $F3CE
        lda     ,x+
        bra     Draw_VL_a

        entry   Draw_VL_b, $F3D2
        stb     <VIA_t1_cnt_lo
        bra     Draw_VL

        entry   Draw_VLcs, $F3D6
        ldd     ,x++

        entry   Draw_VL_ab, $F3D8
        stb     <VIA_t1_cnt_lo

        entry   Draw_VL_a, $F3DA
        sta     Vec_Misc_Count

        entry   Draw_VL, $F3DD
        ldd     ,x

        entry   Draw_Line_d, $F3DF      ; 15, and the scale + 71 a vector
        start_counted_line $FF
.ramp   sta     <VIA_shift_reg
        stb     <VIA_t1_cnt_hi
        finish_line
        lda     Vec_Misc_Count
        deca
        bpl     Draw_VL_a
        jmp     Check0Ref

; Lists of pattern, y, x, up to a pattern of $01-$7F. The first is not tested.
        entry   Draw_VLp_FF, $F404
        ldb     #$FF
        bra     Draw_VLp_b

        entry   Draw_VLp_7F, $F408
        ldb     #$7F
        bra     Draw_VLp_b

        entry   Draw_VLp_scale, $F40C
        ldb     ,x+

        entry   Draw_VLp_b, $F40E
        stb     <VIA_t1_cnt_lo

        entry   Draw_VLp, $F410         ; 25, and the scale + 63 a vector
        ldd     1,x
        sample_y
        lda     ,x
        leax    3,x
        hold_y
        sta     <VIA_shift_reg
        clr     <VIA_t1_cnt_hi
        finish_line
        lda     ,x
        ble     Draw_VLp
        jmp     Check0Ref

; Counted lists, dashed with Vec_Pattern. This first entry takes the true number of vectors in A.
        entry   Draw_Pat_VL_count, $F433
        deca

        entry   Draw_Pat_VL_a, $F434
        sta     Vec_Misc_Count

        entry   Draw_Pat_VL, $F437
        ldd     ,x

        entry   Draw_Pat_VL_d, $F439    ; 23, and about the scale + 78 a vector
        sample_y
        leax    2,x
        hold_y
        lda     Vec_Pattern
        ldb     #RAMP_DONE
        sta     <VIA_shift_reg
        clr     <VIA_t1_cnt_hi
        bitb    >VIA_int_flags
        beq     repeat@
; The ramp was over within one pattern. The original leaves out Check0Ref on this path.
        clr     <VIA_shift_reg
        lda     Vec_Misc_Count
        bne     Draw_Pat_VL_count
        rts
; One turn takes the 18 cycles that a byte needs to shift out.
repeat@ sta     <VIA_shift_reg
        idle    2
        bitb    <VIA_int_flags
        bne     done@
        idle    2
        bra     repeat@
done@   lda     Vec_Misc_Count
        clr     <VIA_shift_reg
        tsta
        bne     Draw_Pat_VL_count
        jmp     Check0Ref

; Mode, y, x: 0 moves, 1 ends the list, $02-$7F draws, $80-$FF draws dashed.
        entry   Draw_VL_mode, $F46E     ; 71, and the scale + 111 a vector
        lda     Vec_0Ref_Enable
        pshs    a
        clr     Vec_0Ref_Enable         ; not after each vector
next@   lda     ,x+
        bmi     dashed@
        beq     move@
        deca
        beq     end@
        jsr     Draw_VL
        bra     next@
move@   jsr     Mov_Draw_VL
        bra     next@
dashed@ bsr     Draw_Pat_VL
        bra     next@
end@    puls    a
        sta     Vec_0Ref_Enable
        jmp     Check0Ref

GRID_COUNT      set     $0F
GRID_LAST       set     $20
GRID_DARK       set     $80

; D = the vector in the next byte at Y.
unpack_vector macro
        lda     ,y
        anda    #$F0
        asra
        ldb     ,y+
        lslb
        lslb
        lslb
        lslb
        asrb
        endm

; Y = groups of a flag byte and vectors of two signed nibbles, each times 8. Later consoles read the
; list differently.
        entry   Draw_Grid_VL, $FF9F
group@  lda     ,y+
        ; Peer Johannsen's ROTOR knows the first revision by a $20 at $FFA1.
        bra     flags@
again@  idle    3
line@   unpack_vector
        idle    9
        jsr     Draw_Line_d
        dec     Vec_Grid_Flags
        lda     Vec_Grid_Flags
        bita    #GRID_COUNT
        bne     again@
        bita    #GRID_LAST
        beq     group@
        rts
flags@  sta     Vec_Grid_Flags
        bpl     line@
        suba    #GRID_DARK + 1
        sta     Vec_Grid_Flags
        idle    21
        unpack_vector
        jsr     Mov_Draw_VL_d
        bra     line@
