; The tune player, which fills the work buffer for Do_Sound. All need DP = $C8. tunes.asm describes
; the format.

PLAYING         set     $80
LAST_STEP       set     31              ; of an envelope
NOTE_IS_NOISE   set     $40

; Once a frame. Vec_Music_Flag: 0 does nothing, $01-$7F starts the tune at U, and PLAYING advances
; it.
        entry   Init_Music_chk, $F687   ; 23 when idle, about 465 within a note
        lda     <Vec_Music_Flag
        bmi     .advance
        beq     .music_done

        entry   Init_Music, $F68D
        ldx     #note_periods

        entry   Init_Music_table, $F690
        stx     <Vec_Freq_Table

        entry   Init_Music_dft, $F692
Init_Music_x equ Init_Music_dft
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
        idle    2
        jmp     play_event

.music_done
        rts

.advance
        jmp     advance_tune

silence_and_return macro
        jsr     Init_Music_Buf
        clr     <Vec_Music_Flag
        rts
        endm

        entry   Stop_Music, $F742       ; 299
        silence_and_return

; Steps each voice's envelope and vibrato. The vibratos repeat after 8, 9 and 10 frames, so that
; they drift apart.
        body    advance_tune
        ldx     #Vec_ADSR_Timers
step@   lda     ,x+
        cmpa    #LAST_STEP
        beq     held@
        inc     -1,x
held@   cmpx    #Vec_ADSR_Timers + 3
        bne     step@
        ldx     <Vec_Twang_Table
        ldu     #Vec_Music_Twang
        ldb     #7
twang@  inc     ,u
        cmpb    ,u
        bge     phase@
        clr     ,u
phase@  lda     ,u+
        anda    #7
        lda     a,x
        sta     ,u+
        incb
        cmpb    #10
        bne     twang@
        dec     <Vec_Duration
        bne     fill_buffer

; Gives each note of the next event to the next voice, in the order A, C, B.
play_event
note@   ldb     <Vec_Music_Chan
        decb
        bpl     voice@
        ldb     #2
voice@  stb     <Vec_Music_Chan
        ldu     #Vec_ADSR_Timers
        clr     b,u
        lda     [Vec_Music_Ptr]
        bita    #NOTE_IS_NOISE
        beq     tone@
        anda    #$1F
        sta     Vec_Music_Noise
        ldx     #noise_masks
        bra     mixer@
tone@   ldu     #Vec_Music_Freq
        lslb
        leau    b,u
        anda    #$3F
        lsla
        ldx     <Vec_Freq_Table
        ldd     a,x
        std     ,u
        ldb     <Vec_Music_Chan
        ldx     #tone_masks
mixer@  abx
        lda     <Vec_Music_Mixer
        anda    ,x
        ora     3,x
        sta     <Vec_Music_Mixer
        ldx     <Vec_Music_Ptr
        lda     ,x+
        stx     <Vec_Music_Ptr
        tsta
        bpl     last@
        idle    8
        bra     note@
last@   lda     ,x+
        bpl     wait@
        silence_and_return
wait@   idle    11
        stx     <Vec_Music_Ptr
        anda    #$3F
        sta     <Vec_Duration

; Each voice's volume from its envelope, and its period from its note and vibrato.
fill_buffer
        ldy     <Vec_ADSR_Table
        ldx     #Vec_ADSR_Timers
        ldu     #Vec_Music_Mixer
volume@ lda     ,x+
        lsra
        lda     a,y
        bcc     high@                   ; an even step is the high nibble
        idle    2
        bra     nibble@
high@   lsra
        lsra
        lsra
        lsra
nibble@ anda    #$0F
        sta     ,-u
        cmpx    #Vec_ADSR_Timers + 3
        bne     volume@
        ldu     #Vec_Music_Freq + 6
        ldx     #Vec_Music_Tone_A - 4
period@ ldb     Vec_Music_Twang - Vec_Music_Freq - 1,u
        bpl     bend@
        idle    17
bend@   sex
        addd    ,--u
        std     ,x++
        cmpx    #Vec_Music_Tone_A + 2
        bne     period@
        rts

; 93750 / (440 x 2^((index - 26) / 12)), from G2 to A7. The last is a rest.
        entry   note_periods, $FC8D
        fdb     957, 903, 852, 804, 759, 717, 676, 638, 603, 569, 537, 507
        fdb     478, 451, 426, 402, 380, 358, 338, 319, 301, 284, 268, 253
        fdb     239, 226, 213, 201, 190, 179, 169, 160, 151, 142, 134, 127
        fdb     120, 113, 107, 101, 95, 90, 85, 80, 75, 71, 67, 63
        fdb     60, 56, 53, 50, 47, 45, 42, 40, 38, 36, 34, 32
        fdb     30, 28, 27, 0
