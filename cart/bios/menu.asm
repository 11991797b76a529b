; The menu of players and games.

IDLE_FRAMES     set     243
REPEAT_FRAMES   set     12
ACCEPT_BUTTON   set     %1000
repeat_timer    set     Vec_Counters
idle_timer      set     Vec_Counters + 1
awaiting_release set    Vec_RiseRun_Sign

; A = most players, B = most games; 0 hides a line. Any DP; returns with DP = $C8.
; Button 1 steps the players, 2 and 3 step the game up and down, and 4 or a long pause accepts.
; Each path takes exactly the original's time: Bedlam races an interrupt against Wait_Recal's
; polling after this.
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
        ldd     #USUAL_TEXT_SIZE
        std     Vec_Text_Height
        sta     awaiting_release
        idle    24
restart@
        ldd     #REPEAT_FRAMES << 8 | IDLE_FRAMES
        std     repeat_timer
frame@  jsr     Wait_Recal
        clra
        jsr     Read_Btns_Mask
        jsr     Dec_3_Counters
        jsr     Intensity_7F
        lda     Vec_Num_Players
        ldy     #players_option
        jsr     Display_Option
        lda     Vec_Num_Game
        ldy     #game_option
        jsr     Display_Option
        lda     #$C8
        tfr     a,dp
        idle    7
; Nothing counts until the button that led here has been released.
        lda     <awaiting_release
        beq     timers@
        lda     <Vec_Btn_State
        beq     released@
        idle    7
        bra     restart@
released@
        clr     <awaiting_release
timers@ lda     <idle_timer
        beq     give_up@
        lda     <repeat_timer
        beq     buttons@
        jmp     frame@
buttons@
        lda     <Vec_Btn_State
        bita    #ACCEPT_BUTTON
        bne     accept@
        lsra
        bcc     game@
        ldb     <Vec_Num_Players
        bne     player@
game@   ldb     <Vec_Num_Game
        idle    4
        beq     frame@
        lsra
        bcs     up@
        lsra
        idle    4
        bcc     frame@
        decb
        bne     store@
        ldb     <Vec_Max_Games
store@  stb     <Vec_Num_Game
        idle    2
        jmp     restart@
up@     incb
        idle    2
        cmpb    <Vec_Max_Games
        bls     store@
        ldb     #1
        bra     store@
player@ incb
        cmpb    <Vec_Max_Players
        bls     players@
        ldb     #1
players@
        stb     <Vec_Num_Players
        idle    9
        jmp     restart@
accept@ lda     #ACCEPT_BUTTON
        rts
give_up@
        idle    4
        rts

; Select_Game returns with Y and U pointing into these.
        entry   players_option, $F794
        fcb     32, -64, 64, -64
        fcc     "PLAYER"
        fcb     TEXT_END

        entry   game_option, $F79F
        fcb     -32, -64, 1, -64
        fcc     " GAME"
        fcb     TEXT_END

; A = a value, which prints nothing if 0. Y = its y and x, then a label's y, x and text.
; Needs DP = $D0.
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
