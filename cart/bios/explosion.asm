; A burst of noise and random low tones that fills the work buffer for Do_Sound. Both entries need DP = $C8.

TONE_BITS       set     $07
NOISE_BITS      set     $38

; Once a frame. Bit 7 of Vec_Expl_Flag starts the explosion at U: mixer bits, noise sweep, volume sweep and speed.
        entry   Explosion_Snd, $F92E    ; 27 when idle, about 365 running
        lda     <Vec_Expl_Flag
        bmi     start@
        lda     <Vec_Expl_Timer
        bne     fall@
        rts
; A timer that lands exactly on 0 never gets here, and the sound stays on.
over@   clrb
        stb     <Vec_Expl_Timer
        jmp     Explosion_Volume
start@  anda    #$7F
        sta     <Vec_Expl_Flag
        ldd     2,u
        std     <Vec_Expl_3
        ldd     ,u
        std     <Vec_Expl_1
        tfr     a,b
        anda    #NOISE_BITS
        sta     <Vec_Expl_ChanA
        andb    #TONE_BITS
        stb     <Vec_Expl_ChanB
        lsra
        lsra
        lsra
        ora     <Vec_Expl_ChanB
        sta     <Vec_Expl_Chans
        lda     #2
        sta     <Vec_Expl_Chan
        idle    72
        lda     #127
        bra     play@
fall@   suba    <Vec_Expl_4
        bmi     over@
play@   sta     <Vec_Expl_Timer
        ldb     <Vec_Expl_ChanA
        beq     volume@
        lsra
        lsra
        ldb     <Vec_Expl_2
        beq     noise@
        bmi     fixed@
        coma
        idle    4
        bra     noise@
fixed@  lda     <Vec_Expl_2
noise@  sta     <Vec_Music_Noise
volume@ ldb     <Vec_Expl_3
        bpl     ramp@
        idle    13
        bra     set@
ramp@   ldb     <Vec_Expl_Timer
        lsrb
        lsrb
        lsrb
        cmpb    #8
        blo     sweep@
        cmpb    #15
        beq     sweep@
        incb
sweep@  lda     <Vec_Expl_3
        beq     set@
        eorb    #$0F
set@    bsr     Explosion_Volume
        lda     <Vec_Expl_1
        coma
        anda    <Vec_Music_Mixer
        sta     <Vec_Music_Mixer
        lda     <Vec_Expl_ChanB
        lbne    explosion_tone
        rts

; The next channel whose tone is on gets a coarse period of 5 to 15.
        body    explosion_tone
        idle    12
next@   dec     <Vec_Expl_Chan
        bpl     try@
        lda     #2
        sta     <Vec_Expl_Chan
try@    lda     <Vec_Expl_Chan
        jsr     Bitmask_a
        bita    <Vec_Expl_ChanB
        beq     next@
        jsr     Random
        anda    #$0F
        cmpa    #5
        bhi     pitch@
        lsla
        adda    #5
pitch@  ldb     <Vec_Expl_Chan
        lslb
        negb
        ldx     #Vec_Music_Tone_A
        leax    b,x
        ldb     <Vec_Random_Seed + 1
        std     ,x
        rts

; B = the volume for each channel in Vec_Expl_Chans.
        entry   Explosion_Volume, $F9CA
        ldx     #Vec_Music_Mixer
        lda     <Vec_Expl_Chans
next@   tsta
        beq     done@
        leax    -1,x
        lsra
        bcc     next@
        stb     ,x
        bra     next@
done@   rts
