; From reset to the cartridge's first instruction. There is no logo, and the title screen has a
; fixed length.

BOOTED          set     $7321
; The original's least, which cartridges may find in Vec_Loop_Count.
TITLE_FRAMES    set     126
HEADER_END_MARK set     10
HEADER_TUNE     set     11
HEADER_TITLE    set     13
; Pairs of bytes: y and x, or the text's height and width.
COPYRIGHT_PLACE set     $A0DE
SCORE_PLACE     set     $70E8
USUAL_TEXT_SIZE set     $F850
frames_left     set     Vec_Counters

        entry   Cold_Start, $F000
        lds     #Vec_Default_Stk
        jsr     Init_OS
        ldd     #BOOTED
        cmpd    Vec_Cold_Flag
        beq     Warm_Start
        std     Vec_Cold_Flag
        inc     Vec_RiseRun_Len
        ldx     #Vec_High_Score
        jsr     Clear_Score
        bra     Warm_Start

        entry   Warm_Start, $F06C
        jsr     check_header
        ; These and the pattern are what the original's title leaves there.
        ldd     #HEADER_TUNE
        std     Vec_Run_Index
        clrb
        std     Vec_Rise_Index
        ldd     #TITLE_FRAMES << 8 | %11001100
        sta     frames_left
        stb     Vec_Pattern
        lda     #1
        sta     Vec_Music_Flag
frame@  jsr     DP_to_C8
        ldu     HEADER_TUNE
        jsr     Init_Music_chk
        jsr     Wait_Recal
        jsr     Do_Sound
        jsr     draw_title
        pshs    u
        ; A long title overruns its frames, and must not take longer for that.
        lda     <VIA_int_flags
        bita    #FRAME_DONE
        beq     count@
        dec     frames_left
count@  puls    u
        dec     frames_left
        bgt     frame@

; Silence, and the registers that the original hands over. The cartridge's code starts after
; the header's final 0.
        pshs    u
        jsr     DP_to_C8
        clr     <frames_left
        jsr     Stop_Music
        jsr     DP_to_D0
        jsr     Do_Sound
        jsr     Reset0Ref
        ldx     #TITLE_FRAMES
        stx     Vec_Loop_Count
        ldy     Vec_ADSR_Table
        puls    u
        clra
        jmp     1,u

; Cartridges use these to animate dashed lines.
        entry   dash_patterns, $F0FD
        fcb     %11100000, %00111000, %00001110, %00000011

; Returns only if the header is valid. A console would start its built-in game instead.
        body    check_header
        ldx     #0
        ldu     #signature
next@   lda     ,x+
        cmpa    ,u+
        bne     refuse@
        cmpu    #signature_end
        bne     next@
        lda     HEADER_END_MARK
        cmpa    #TEXT_END
        bne     refuse@
        rts
refuse@ jsr     Wait_Recal
        jsr     Do_Sound
        jsr     Intensity_5F
        ldu     #no_cartridge
        jsr     Print_List_hw
        bra     refuse@

; Leaves U on the header's final 0, and the text size and pointer as the last title line set them.
        body    draw_title
        jsr     Intensity_3F
        ldu     #byline
        jsr     Print_Str_hwyx
        jsr     Intensity_5F
        ldd     #COPYRIGHT_PLACE
        ldu     #0                      ; the copyright line
        jsr     Print_Str_d
        tst     Vec_RiseRun_Len
        bne     title@
        lda     #$FF                    ; still a terminator, and what the original leaves there
        sta     Vec_High_Score + 6
        ldd     #SCORE_PLACE
        ldu     #Vec_High_Score
        jsr     Print_Str_d
title@  jsr     Intensity_7F
        ldd     #USUAL_TEXT_SIZE
        std     Vec_Text_Height
        ldu     #HEADER_TITLE
        jmp     Print_List_hw

        section rodata
signature
        fcc     "g GCE "
signature_end
byline  fcb     -5, 48, -112, -34
        fcc     "FREE  BIOS"
        fcb     TEXT_END
no_cartridge
        fcb     -8, 72, 24, -70
        fcc     "NO CARTRIDGE"
        fcb     TEXT_END
        fcb     -5, 48, -8, -88
        fcc     "OR ITS HEADER IS WRONG"
        fcb     TEXT_END, 0
