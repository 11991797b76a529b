; A burst of noise and random low tones that fills the work buffer for Do_Sound. Both entries need
; DP = $C8.

TONE_BITS       set     $07
NOISE_BITS      set     $38

; Once a frame. Bit 7 of Vec_Expl_Flag starts the explosion at U: mixer bits, noise sweep, volume
; sweep and speed.
        entry   Explosion_Snd, $F92E    ; 27 when idle, about 365 running
        lda     <Vec_Expl_Flag
        bmi     start@
        lda     <Vec_Expl_Timer
        bne     fall@
        rts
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
        idle    66
        lda     #127
        bra     play@
fall@   suba    <Vec_Expl_4
        bmi     over@
play@   sta     <Vec_Expl_Timer
        lsra
        lsra
; The noise period is a quarter of the timer, its complement, or fixed.
        ldb     <Vec_Expl_ChanA
        beq     volume@
        ldb     <Vec_Expl_2
        bne     other@
        sta     <Vec_Music_Noise
        bra     volume@
other@  bmi     noise@
        tfr     a,b
        comb
        idle    3
noise@  stb     Vec_Music_Noise
; The volume is about an eighth of the timer, its complement, or fixed.
volume@ lsra
        cmpa    #8
        blo     sweep@
        cmpa    #15
        beq     sweep@
        inca
sweep@  ldb     <Vec_Expl_3
        bmi     set@
        beq     fade@
        eora    #$0F
fade@   tfr     a,b
set@    bsr     Explosion_Volume
        ldb     <Vec_Expl_ChanB
        beq     .enable_channels
        jmp     explosion_tone
.enable_channels
        lda     <Vec_Expl_1
        coma
        anda    <Vec_Music_Mixer
        sta     <Vec_Music_Mixer
        rts
; A timer that lands exactly on 0 never gets here, and the sound stays on.
over@   clrb
        stb     <Vec_Expl_Timer
        bra     Explosion_Volume

; The next channel whose tone is on gets a coarse period of 5 to 15.
        body    explosion_tone
next@   lda     <Vec_Expl_Chan
        deca
        bpl     try@
        lda     #2
try@    sta     <Vec_Expl_Chan
        ldx     #bit_masks
        lda     a,x
        bita    <Vec_Expl_ChanB
        bne     found@
        idle    10
        bra     next@
found@  idle    5
        ldb     <Vec_Expl_Chan
        lslb
        negb
        ldx     #Vec_Music_Tone_A
        leax    b,x
        jsr     Random
        anda    #$0F
        cmpa    #5
        bhi     pitch@
        lsla
        adda    #5
pitch@  sta     ,x
        lda     <Vec_Random_Seed + 1
        sta     1,x
        jmp     .enable_channels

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
