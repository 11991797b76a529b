; Brightness, zeroing, dark moves and dots. All but Reset0Ref_D0 need DP = $D0.

; Starts charging the y capacitor from A. `hold_y` ends that, and gives the DAC to x from B.
sample_y macro
        sta     <VIA_port_a
        clr     <VIA_port_b
        endm

hold_y  macro
        inc     <VIA_port_b
        stb     <VIA_port_a
        endm

; B must hold RAMP_DONE.
await_ramp macro
wait@   bitb    <VIA_int_flags
        beq     wait@
        endm

; charge channel: connects a capacitor to the DAC for 10 cycles. The channel is chosen before the
; switch closes.
charge  macro
        ldd     #((\1) | MUX_OFF) << 8 | (\1)
        sta     <VIA_port_b
        stb     <VIA_port_b
        idle    4
        ldb     #MUX_OFF
        stb     <VIA_port_b
        endm

        entry   Intensity_1F, $F29D
        lda     #$1F
        bra     Intensity_a

        entry   Intensity_3F, $F2A1
        lda     #$3F
        bra     Intensity_a

        entry   Intensity_5F, $F2A5
        lda     #$5F
        bra     Intensity_a

        entry   Intensity_7F, $F2A9
        lda     #$7F

        entry   Intensity_a, $F2AB      ; 43
        sta     <VIA_port_a
        sta     Vec_Brightness
        charge  MUX_BRIGHTNESS
        rts

        entry   Dot_ix_b, $F2BE
        stb     Vec_Dot_Dwell

        entry   Dot_ix, $F2C1
        ldd     ,x++

        entry   Dot_d, $F2C3
        bsr     Moveto_d

        entry   Dot_here, $F2C5         ; 30 + 5 x dwell
        lda     #$FF
        sta     <VIA_shift_reg
        ldb     Vec_Dot_Dwell
dwell@  decb
        bne     dwell@
        clr     <VIA_shift_reg
        rts

.next_dot
        dec     Vec_Misc_Count

; X = Vec_Misc_Count + 1 pairs.
        entry   Dot_List, $F2D5
        bsr     Dot_ix
        lda     Vec_Misc_Count
        bne     .next_dot
        bra     Reset0Ref

; X = flag, y, x, ... up to a flag of $01-$7F.
        entry   Dot_List_Reset, $F2DE
        lda     ,x+
        bgt     Reset0Ref
        bsr     Dot_ix
        bra     Dot_List_Reset

; A full sweep each way keeps the deflection circuits centred. It leaves the scale at $FF.
        entry   Recalibrate, $F2E6      ; 820
        ldx     #recalibration_sweeps
        bsr     Moveto_ix_FF
        jsr     Reset0Int
        bsr     Moveto_ix
        bra     Reset0Ref

; X = y and x as words, of which the high bytes count.
        entry   Moveto_x_7F, $F2F2
        lda     #$7F
        sta     <VIA_t1_cnt_lo
        lda     ,x
        ldb     2,x
        bra     Moveto_d

        entry   Moveto_d_7F, $F2FC
        sta     <VIA_port_a
        pshs    d
        lda     #$7F
        sta     <VIA_t1_cnt_lo
        clr     <VIA_port_b
        bra     .release

        entry   Moveto_ix_FF, $F308
        ldb     #$FF
        bra     Moveto_ix_b

        entry   Moveto_ix_7F, $F30C
        ldb     #$7F

        entry   Moveto_ix_b, $F30E
        stb     <VIA_t1_cnt_lo

        entry   Moveto_ix, $F310
        ldd     ,x++

; A = y, B = x. A fast move gets 20 or 40 more cycles for the beam to catch up, chosen while the
; ramp runs.
        entry   Moveto_d, $F312         ; the scale + 63, and at least 112
        sample_y
        pshs    d
.release
        lda     #BEAM_RELEASED
        sta     <VIA_cntl
        clr     <VIA_shift_reg
        hold_y
        clr     <VIA_t1_cnt_hi
; Only two bytes of stack: Berzerk and Armor Attack keep a counter just below them.
        puls    d
        jsr     Abs_a_b
        stb     -1,s
        ora     -1,s
        ldb     #RAMP_DONE
        cmpa    #64
        bhi     fast@
        await_ramp
        rts
fast@   cmpa    #100
        bls     brief@
        lda     #8
        bra     ramp@
brief@  lda     #4
ramp@   await_ramp
settle@ deca
        bne     settle@
        rts

        entry   Reset0Ref_D0, $F34A
        jsr     DP_to_D0
        bra     Reset0Ref

        entry   Check0Ref, $F34F
        lda     Vec_0Ref_Enable
        beq     .pen_reset

zero_beam macro
        ldd     #BEAM_ZEROED
        stb     <VIA_cntl
        sta     <VIA_shift_reg
        endm

        entry   Reset0Ref, $F354        ; 51
        zero_beam

; Samples 0 as the level at which the integrators stand still.
        entry   Reset_Pen, $F35B        ; 40
        clr     <VIA_port_a
        charge  MUX_REFERENCE
.pen_reset
        rts

        entry   Reset0Int, $F36B        ; 24
        zero_beam
        rts

        entry   recalibration_sweeps, $F9F0
        fcb     127, 127, -128, -128
