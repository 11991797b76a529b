; The built-in game's frame: it waits, shows the score, reads the controllers and runs four timers.

; Any DP; returns with DP = $D0.
        entry   Wait_Bound, $EAF0
        jsr     Wait_Recal
        pshs    dp
        jsr     Recalibrate
        jsr     Draw_Score
        lda     Game_Button_Mask
        jsr     Read_Btns_Mask
        ldd     Game_Stick_Mux
        std     Vec_Joy_Mux_1_X
        std     Vec_Joy_Mux_2_X
        jsr     Joy_Digital

; run_timer index: counts down unless it is 0, and on reaching 0 calls the cartridge's routine, with
; DP = $C8.
run_timer macro
        lda     <Game_Timers + 3 * \1
        beq     done@
        dec     <Game_Timers + 3 * \1
        bne     done@
        jsr     [Game_Timers + 3 * \1 + 1]
done@
        endm

; Jumped to, with the caller's DP on the stack. Melody Master does so.
        entry   Run_Timers, $EB0D
        lda     #$C8
        tfr     a,dp
        run_timer 0
        run_timer 1
        run_timer 2
        run_timer 3
        puls    dp,pc
