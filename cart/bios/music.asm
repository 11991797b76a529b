; The tune player, which fills the work buffer for Do_Sound. All need DP = $C8. tunes.asm describes the format.

PLAYING         set     $80
LAST_STEP       set     31              ; of an envelope
NOTE_IS_NOISE   set     $40

; Once a frame. Vec_Music_Flag: 0 does nothing, $01-$7F starts the tune at U, and PLAYING advances it.
        entry   Init_Music_chk, $F687   ; 23 when idle, about 465 within a note
        lda     <Vec_Music_Flag
        bmi     .advance
        beq     .music_done

        entry   Init_Music, $F68D
        ldx     #note_periods

        entry   Init_Music_table, $F690
        stx     <Vec_Freq_Table

        entry   Init_Music_dft, $F692
        pulu    d,x
        std     <Vec_ADSR_Table
        stx     <Vec_Twang_Table
        stu     <Vec_Music_Ptr
        jsr     Init_Music_Buf
        ldd     #LAST_STEP << 8 | LAST_STEP
        std     <Vec_ADSR_Timers
        sta     <Vec_ADSR_Timers + 2
        ldd     #0                      ; voice A is about to get a note
        std     <Vec_Music_Freq + 2
        std     <Vec_Music_Freq + 4
        ldd     #1 << 8 | PLAYING       ; the voice after B is A
        std     <Vec_Music_Chan
        idle    38
        jmp     play_event

.music_done
        rts

; Steps each voice's envelope and vibrato. The vibratos repeat after 8, 9 and 10 frames, so that they drift apart.
.advance
        ldx     #Vec_ADSR_Timers
        ldu     #Vec_Music_Twang
        ldy     <Vec_Twang_Table
        ldb     #7
voice@  lda     ,x+
        cmpa    #LAST_STEP
        beq     twang@
        inc     -1,x
twang@  inc     ,u
        cmpb    ,u
        bge     phase@
        clr     ,u
phase@  lda     ,u+
        anda    #7
        lda     a,y
        sta     ,u+
        incb
        cmpb    #10
        bne     voice@
        idle    54
        dec     <Vec_Duration
        lbeq    play_event
        jmp     fill_buffer

        entry   Stop_Music, $F742       ; 299
        jsr     Init_Music_Buf
        clr     <Vec_Music_Flag
        rts

; Gives each note of the next event to the next voice, in the order A, C, B.
        body    play_event
        ldu     <Vec_Music_Ptr
note@   dec     <Vec_Music_Chan
        bpl     voice@
        lda     #2
        sta     <Vec_Music_Chan
voice@  ldb     <Vec_Music_Chan
        ldx     #Vec_ADSR_Timers
        clr     b,x
        lda     ,u
        bita    #NOTE_IS_NOISE
        beq     tone@
        anda    #$1F
        sta     <Vec_Music_Noise
        ldx     #noise_masks
        idle    21
        bra     mixer@
tone@   ldx     #Vec_Music_Freq
        abx
        abx
        anda    #$3F
        lsla
        ldy     <Vec_Freq_Table
        ldy     a,y
        sty     ,x
        ldx     #tone_masks
        idle    20
mixer@  abx
        lda     <Vec_Music_Mixer
        anda    ,x
        ora     3,x
        sta     <Vec_Music_Mixer
        lda     ,u+
        bmi     note@
        stu     <Vec_Music_Ptr
        lda     ,u+
        lbmi    Stop_Music
        stu     <Vec_Music_Ptr
        anda    #$3F
        sta     <Vec_Duration

; set_period voice: the voice's note, bent by its vibrato.
set_period macro
        ldb     <Vec_Music_Twang + 2 * \1 + 1
        bpl     bend@
        idle    17
bend@   sex
        addd    <Vec_Music_Freq + 2 * \1
        std     <Vec_Music_Tone_A - 2 * \1
        endm

fill_buffer
        ldy     <Vec_ADSR_Table
        ldx     #Vec_ADSR_Timers
        ldu     #Vec_Music_Mixer
voice@  lda     ,x+
        lsra
        lda     a,y
        bcs     volume@                 ; an odd step is the low nibble
        lsra
        lsra
        lsra
        lsra
volume@ anda    #$0F
        sta     ,-u
        cmpx    #Vec_ADSR_Timers + 3
        bne     voice@
        set_period 2
        set_period 1
        set_period 0
        idle    30
        rts

; 93750 / (440 x 2^((index - 26) / 12)), from G2 to A7. The last is a rest.
        entry   note_periods, $FC8D
        fdb     957, 903, 852, 804, 759, 717, 676, 638, 603, 569, 537, 507
        fdb     478, 451, 426, 402, 380, 358, 338, 319, 301, 284, 268, 253
        fdb     239, 226, 213, 201, 190, 179, 169, 160, 151, 142, 134, 127
        fdb     120, 113, 107, 101, 95, 90, 85, 80, 75, 71, 67, 63
        fdb     60, 56, 53, 50, 47, 45, 42, 40, 38, 36, 34, 32
        fdb     30, 28, 27, 0
