; Writing to the sound chip. All but Init_Music_Buf need DP = $D0.

; A = register, B = value. A survives, and B becomes 1.
        entry   Sound_Byte, $F256       ; 57
        ldx     #Vec_Snd_Shadow

        entry   Sound_Byte_x, $F259
        stb     a,x

        entry   Sound_Byte_raw, $F25B
        sta     <VIA_port_a
        lda     #PSG_LATCH | MUX_OFF
        sta     <VIA_port_b
        lda     #MUX_OFF
        sta     <VIA_port_b
        lda     <VIA_port_a
        stb     <VIA_port_a
        ldb     #PSG_WRITE | MUX_OFF
        stb     <VIA_port_b
        ldb     #MUX_OFF
        stb     <VIA_port_b
        rts

; Register 14 gets 0. As in the original, the others get 1, which hums faintly until the next
; Do_Sound.
        entry   Clear_Sound, $F272      ; 1202
        ldd     #PSG_BUTTONS << 8
next@   bsr     Sound_Byte
        deca
        bpl     next@
        jmp     Init_Music_Buf

; U = pairs of register and value, up to a negative register.
        entry   Sound_Bytes, $F27D
        ldx     #Vec_Snd_Shadow
        bra     Sound_Bytes_x

.next_sound_byte
        bsr     Sound_Byte_x

        entry   Sound_Bytes_x, $F284
        ldd     ,u++
        bpl     .next_sound_byte
        rts

; Writes what differs between the work buffer and the shadow.
        entry   Do_Sound, $F289         ; 287 + 53 a register
        ldx     #Vec_Snd_Shadow

        entry   Do_Sound_x, $F28C
        lda     #13
        ldu     #Vec_Music_Work
next@   ldb     ,u+
        cmpb    a,x
        beq     same@
        bsr     Sound_Byte_x
same@   deca
        bpl     next@
        rts

        entry   Init_Music_Buf, $F533   ; 280
        ldx     #Vec_Music_Work
        ldb     #13
        bsr     Clear_x_b
        lda     #MIXER_SILENT
        sta     Vec_Music_Mixer - Vec_Music_Work,x
        rts

; For channels A to C: three masks to AND into the mixer, then three to OR. A mixer bit of 0 means
; on.
        entry   noise_masks, $F9E4
        fcb     ~$08, ~$10, ~$20, $01, $02, $04

        entry   tone_masks, $F9EA
        fcb     ~$01, ~$02, ~$04, $08, $10, $20
