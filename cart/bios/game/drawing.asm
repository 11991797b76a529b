; The built-in game's helpers for dots, shapes, text and its star field. All but Init_Stars need
; DP = $D0. A position is from where the beam is, at a scale of $7F.

; Y = the position. Keeps every register.
        entry   Dot_y, $EA5D
        pshs    d
        lda     #$7F
        sta     <VIA_t1_cnt_lo
        tfr     y,d
        jsr     Dot_d
        jsr     Reset0Ref
        puls    d,pc

; The same, with Y pointing at y and x as words, of which the high bytes count.
        entry   Dot_py, $EA6D
        pshs    d
        lda     #$7F
        sta     <VIA_t1_cnt_lo
        lda     ,y
        ldb     2,y
        jsr     Dot_d
        jsr     Reset0Ref
        puls    d,pc

; Y = the position, X = a list of Draw_VLp's kind, B = its scale. Keeps every register.
        entry   Draw_Pack, $EA7F
        pshs    d,x
        tfr     y,d
        jsr     Moveto_d_7F
        ldb     1,s
        jsr     Draw_VLp_b
        puls    d,x,pc

; The same, with Y pointing at y and x as words.
        entry   Draw_Pack_py, $EA8D
        pshs    d,x
        tfr     y,x
        jsr     Moveto_x_7F
        ldb     1,s
        ldx     2,s
        jsr     Draw_VLp_b
        puls    d,x,pc

; Print_Str_hwyx, but it keeps every register.
        entry   Print_Msg_hwyx, $EA9D
        pshs    d,x,u
        lda     #$7F
        sta     <VIA_t1_cnt_lo
        jsr     Print_Str_hwyx
        puls    d,x,u,pc

; Y = the position, U = text. Keeps D and X. Y ends at the start of the text, and U past it.
        entry   Print_Msg, $EAA8
        pshs    d,x,u
        tfr     y,d
        jsr     Moveto_d_7F
        jsr     Print_Str
        puls    d,x,y,pc

SCORE_SIZE      set     $FC38
SCORE_1_PLACE   set     $7FA0
SCORE_2_PLACE   set     $7F10

; Prints the score of the player whose turn it is.
        entry   Draw_Score, $EAB4
        jsr     Intensity_7F
        ldd     #SCORE_SIZE
        std     Vec_Text_Height
        lda     Game_Player
        ldy     #score_places
        ldy     a,y
        ldu     #score_texts
        ldu     a,u
        bsr     Print_Msg
        rts

; Narzod reads this table too.
        entry   score_texts, $ED9F
        fdb     Game_Score_1, Game_Score_2
score_places
        fdb     SCORE_1_PLACE, SCORE_2_PLACE

; Prints the first score and, if Vec_Num_Players is not 0, the second.
        entry   Display_Scores, $EACF
        jsr     Intensity_7F
        ldd     #SCORE_SIZE
        std     Vec_Text_Height
        ldy     #SCORE_1_PLACE
        ldu     #Game_Score_1
        bsr     Print_Msg
        lda     Vec_Num_Players
        beq     done@
        ldy     #SCORE_2_PLACE
        ldu     #Game_Score_2
        bsr     Print_Msg
done@   rts

; For Print_Msg_hwyx. Narzod shows it.
        entry   game_over_message, $EE2F
        fcb     -6, 56, -32, -40
        fcc     "GAME OVER"
        fcb     TEXT_END

STAR_GROUPS     set     8
STAR_GROUP_SIZE set     8

; Gives each group of stars its list and a scale, from 22 to 127. The cartridge draws them.
        entry   Init_Stars, $E8E3
        ldx     #stars
        ldy     #Game_Star_Lists
        ldu     #Game_Star_Scales
        lda     #22
        ldb     #STAR_GROUPS
next@   stx     ,y++
        leax    STAR_GROUP_SIZE,x
        sta     ,u+
        adda    #15
        decb
        bne     next@
        rts

; Four dots to a group, each from the one before. The pattern is ours.
        entry   stars, $EDE0
        fcb       60,   20,    -85,   35,    -30,  -85,     75,  -25
        fcb       35,   55,    -90,  -20,     20,  -90,     90,   15
        fcb       10,   65,    -70,  -55,     45,  -70,     75,   55
        fcb      -20,   60,    -35,  -80,     80,  -35,     35,   80
        fcb       50,   45,    -95,    5,     -5,  -95,     90,   -5
        fcb       65,  -15,    -45,   75,    -80,  -40,     40,  -85
        fcb      -40,   45,    -10,  -95,     90,   10,      5,   80
        fcb       25,  -60,     35,   90,    -95,   25,    -25,  -80
