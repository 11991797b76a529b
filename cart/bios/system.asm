; Setting up the machine, and the frame.

FRAME_CYCLES    set     30000
DEFAULT_DWELL   set     5

        entry   Init_VIA, $F14C         ; 936
        bsr     DP_to_D0
        ldd     #$9FFF                  ; the comparator and the cartridge's line are inputs
        std     <VIA_DDR_b
        ldd     #MUX_OFF << 8
        std     <VIA_port_b
        lda     #TIMED_RAMP
        sta     <VIA_aux_cntl
        jsr     Reset0Ref
        idle    5
        bra     Set_Refresh

        entry   Init_OS_RAM, $F164      ; 2194
        bsr     DP_to_C8
        ldx     #Vec_Snd_Shadow
        ldb     #Vec_Num_Game - Vec_Snd_Shadow
        jsr     Clear_x_b
        ldd     #Vec_Random_Seed
        std     <Vec_Seed_Ptr
seed@   inc     <Vec_Random_Seed        ; a state of 0 would stay 0
        beq     seed@
        lda     #DEFAULT_DWELL
        sta     <Vec_Dot_Dwell
        ldd     #(FRAME_CYCLES & $FF) << 8 | FRAME_CYCLES >> 8
        std     <Vec_Rfrsh
        ldd     #$0103                  ; all four axes are read
        std     <Vec_Joy_Mux_1_X
        ldd     #$0507
        std     <Vec_Joy_Mux_2_X
        rts

        entry   Init_OS, $F18B          ; 4334
        bsr     Init_OS_RAM
        bsr     Init_VIA
        jmp     Clear_Sound

        entry   Wait_Recal, $F192       ; 881 when already late
        bsr     DP_to_D0
        ldx     Vec_Loop_Count
        leax    1,x
        stx     Vec_Loop_Count
        ; Bedlam leaves this wait by an interrupt, with these registers.
        lda     #FRAME_DONE
wait@   bita    <VIA_int_flags
        beq     wait@

        entry   Set_Refresh, $F1A2
        ldd     Vec_Rfrsh
        std     <VIA_t2_lo
        jmp     Recalibrate

        entry   DP_to_D0, $F1AA
        lda     #$D0
        tfr     a,dp
        rts

        entry   DP_to_C8, $F1AF
        lda     #$C8
        tfr     a,dp
        rts
