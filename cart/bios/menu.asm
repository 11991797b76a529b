; The menu of players and games.

IDLE_FRAMES     set     243
REPEAT_FRAMES   set     12
repeat_timer    set     Vec_Counters
idle_timer      set     Vec_Counters + 1

; A = most players, B = most games; 0 hides a line. Any DP; returns with DP = $C8.
; Button 1 steps the players, 2 and 3 step the game up and down, and 4 or a long pause accepts.
        entry   Select_Game, $F7A9
        jmp     select_game

        body    select_game
        std     Vec_Max_Players
        tsta
        beq     games@
        lda     #1
games@  tstb
        beq     start@
        ldb     #1
start@  std     Vec_Num_Players
        ldd     #$F850
        std     Vec_Text_Height
held@   bsr     show_menu
        bne     held@
        bsr     restart@
        bra     count@
acted@  stb     ,x
        bsr     restart@
frame@  bsr     show_menu
count@  jsr     Dec_3_Counters
        ldb     <idle_timer
        beq     done@
        ldb     <repeat_timer
        bne     frame@
        bita    #%1000
        bne     done@
        ldx     #Vec_Num_Players
        lsra
        bcc     game@
        ldb     ,x
        bne     up@
game@   leax    1,x
        ldb     ,x
        beq     frame@
        lsra
        bcs     up@
        lsra
        bcc     frame@
        decb
        bne     acted@
        ldb     <Vec_Max_Games
        bra     acted@
up@     cmpb    Vec_Max_Players - Vec_Num_Players,x
        blo     step@
        clrb
step@   incb
        bra     acted@
restart@
        ldx     #REPEAT_FRAMES << 8 | IDLE_FRAMES
        stx     <repeat_timer
done@   rts

; One frame. Returns the held buttons in A and the flags, with DP = $C8.
show_menu
        jsr     Wait_Recal
        jsr     Read_Btns
        jsr     Intensity_7F
        lda     Vec_Num_Players
        ldy     #players_option
        jsr     Display_Option
        lda     Vec_Num_Game
        ldy     #game_option
        jsr     Display_Option
        jsr     DP_to_C8
        lda     <Vec_Btn_State
        rts

        section rodata
players_option
        fcb     32, -64, 64, -64
        fcc     "PLAYER"
        fcb     TEXT_END
game_option
        fcb     -32, -64, 1, -64
        fcc     " GAME"
        fcb     TEXT_END

; A = a value, which prints nothing if 0. Y = its y and x, then a label's y, x and text. Needs DP = $D0.
        entry   Display_Option, $F835
        pshs    a
        ldx     #Vec_Option_Text
        bsr     Clear_Score
        lda     ,s+
        beq     done@
        bsr     Add_Score_a
        ldd     ,y++
        tfr     x,u
        jsr     Print_Str_d
        tfr     y,u
        jsr     Print_Str_yx
done@   rts
