; A cartridge for testing the program. It draws a line across the centre and prints READY.
; Button 4 counts a press and adds 1 to the high score. Button 1 plays 440 Hz. Button 2 jumps into Mine Storm.

Wait_Recal      equ     $F192
Read_Btns       equ     $F1BA
Joy_Digital     equ     $F1F8
Sound_Byte      equ     $F256
Intensity_7F    equ     $F2A9
Moveto_d_7F     equ     $F2FC
Reset0Ref       equ     $F354
Print_Str_d     equ     $F37A
Draw_Line_d     equ     $F3DF
Add_Score_a     equ     $F85E
Vec_Btn_State   equ     $C80F
Vec_Joy_1_X     equ     $C81B
Vec_High_Score  equ     $CBEB
TONE_A          equ     0
MIXER           equ     7
VOLUME_A        equ     8

                SECTION start
                fcc     "g GCE 2026"
                fcb     $80
                fdb     $FF8F
                fcb     $F8,$50,0,-40
                fcc     "COUNTER"
                fcb     $80,0

_main           ldd     #0
                std     _frames
                std     _presses        ; and _stick
                ldd     #TONE_A*256+213
                jsr     Sound_Byte
                ldd     #(TONE_A+1)*256
                jsr     Sound_Byte
                ldd     #MIXER*256+$3E
                jsr     Sound_Byte

.frame          jsr     Wait_Recal
                ldx     _frames
                leax    1,x
                stx     _frames
                bsr     _listen
                bsr     _draw
                bra     .frame

_listen         jsr     Read_Btns
                bita    #2
                lbne    $E7B6
                bita    #8
                beq     .sound
                inc     _presses
                lda     #1
                ldx     #Vec_High_Score
                jsr     Add_Score_a
.sound          ldb     Vec_Btn_State
                andb    #1
                lda     #15
                mul
                lda     #VOLUME_A
                jsr     Sound_Byte
                jsr     Joy_Digital
                lda     Vec_Joy_1_X
                beq     .centred
                sta     _stick          ; the last direction that was pushed
.centred        rts

_draw           jsr     Intensity_7F
                ldd     #$00C0
                jsr     Moveto_d_7F
                ldd     #$007F
                jsr     Draw_Line_d
                jsr     Reset0Ref
                ldd     #$40E0
                ldu     #_ready
                jmp     Print_Str_d

_ready          fcc     "READY"
                fcb     $80
                ENDSECTION

                SECTION bss
_frames         rmb     2
_presses        rmb     1
_stick          rmb     1
                ENDSECTION
