; The BIOS's variables, under their usual names. $C880-$CBE9 is the cartridge's.

Vec_Snd_Shadow   equ    $C800           ; what the sound chip's registers 0-14 were last given
Vec_Btn_State    equ    $C80F           ; held buttons
Vec_Prev_Btns    equ    $C810
Vec_Buttons      equ    $C811           ; newly pressed buttons
Vec_Button_1_1   equ    $C812           ; the same, a byte for each
Vec_Joy_Resltn   equ    $C81A
Vec_Joy_1_X      equ    $C81B           ; then 1_Y, 2_X and 2_Y
Vec_Joy_Mux_1_X  equ    $C81F           ; port B for each axis, or 0 to skip it
Vec_Joy_Mux_2_X  equ    $C821
Vec_Misc_Count   equ    $C823           ; list counter, analog flag and score carry; 0 between calls
Vec_0Ref_Enable  equ    $C824
Vec_Loop_Count   equ    $C825
Vec_Brightness   equ    $C827
Vec_Dot_Dwell    equ    $C828
Vec_Pattern      equ    $C829
Vec_Text_Height  equ    $C82A
Vec_Text_Width   equ    $C82B
Vec_Str_Ptr      equ    $C82C
Vec_Counters     equ    $C82E           ; six
Vec_RiseRun_Tmp  equ    $C834
Vec_Angle        equ    $C836
Vec_Run_Index    equ    $C837           ; sine pair
Vec_Rise_Index   equ    $C839           ; cosine pair
Vec_RiseRun_Len  equ    $C83B           ; during boot: there is no high score yet
Vec_RiseRun_Sign equ    $C83C
Vec_Rfrsh        equ    $C83D           ; low byte first

; What the sound chip's registers should hold, from 13 down to 0.
Vec_Music_Work   equ    $C83F
Vec_Music_Mixer  equ    $C845           ; the volumes of A, B and C are below it
Vec_Music_Noise  equ    $C846
Vec_Music_Tone_A equ    $C84B           ; B's and C's periods are below it

Vec_Freq_Table   equ    $C84D
Vec_ADSR_Table   equ    $C84F
Vec_Twang_Table  equ    $C851
Vec_Music_Ptr    equ    $C853
Vec_Music_Chan   equ    $C855
Vec_Music_Flag   equ    $C856
Vec_Duration     equ    $C857
Vec_Music_Twang  equ    $C858           ; for each voice: vibrato phase and offset
Vec_ADSR_Timers  equ    $C85E
Vec_Music_Freq   equ    $C861

; Explosions and the menu use the music player's bytes.
Vec_Max_Players  equ    $C84F
Vec_Max_Games    equ    $C850
Vec_Expl_ChanA   equ    $C853           ; noise bits
Vec_Expl_Chans   equ    $C854           ; channels in use
Vec_Expl_1       equ    $C858           ; mixer bits
Vec_Expl_2       equ    $C859           ; noise sweep
Vec_Expl_3       equ    $C85A           ; volume sweep
Vec_Expl_4       equ    $C85B           ; speed
Vec_Expl_Chan    equ    $C85C           ; the channel last given a pitch
Vec_Expl_ChanB   equ    $C85D           ; tone bits
Vec_Option_Text  equ    $C85E

Vec_Expl_Flag    equ    $C867
Vec_Expl_Timer   equ    $C877
Vec_Num_Players  equ    $C879
Vec_Num_Game     equ    $C87A
Vec_Seed_Ptr     equ    $C87B
Vec_Random_Seed  equ    $C87D
Vec_Grid_Flags   equ    $C880           ; Draw_Grid_VL takes the cartridge's first byte

; The built-in game's variables. Only its own entries use them. `set` keeps these names off a
; cartridge's RAM in traces.
Game_Button_Mask set    $C880           ; for Read_Btns_Mask
Game_Stick_Mux   set    $C881           ; the sources of x and y
Game_Player      set    $C89B           ; 0 or 2
Game_Timers      set    $C89C           ; four, each a count of frames and the address of a routine
Game_Score_1     set    $C8A8
Game_Score_2     set    $C8AF
Game_Star_Lists  set    $CB71           ; eight addresses
Game_Star_Scales set    $CB81

Vec_Default_Stk  equ    $CBEA
Vec_High_Score   equ    $CBEB
Vec_SWI3_Vector  equ    $CBF2           ; three bytes of code each
Vec_SWI2_Vector  equ    $CBF2
Vec_FIRQ_Vector  equ    $CBF5
Vec_IRQ_Vector   equ    $CBF8
Vec_SWI_Vector   equ    $CBFB
Vec_NMI_Vector   equ    $CBFB
Vec_Cold_Flag    equ    $CBFE
