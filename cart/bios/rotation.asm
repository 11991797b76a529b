; Sines and rotation, with 64 steps to a turn.
; A sine or cosine is a pair: a size in 256ths, then flags.

PAIR_NEGATIVE   set     $80
PAIR_IS_ONE     set     $01
QUARTER_TURN    set     16
HALF_TURN       set     32

; D = the cosine pair of A.
        entry   Get_Rise_Idx, $F5D9
        adda    #QUARTER_TURN

; D = the sine pair of A.
        entry   Get_Run_Idx, $F5DB
        clrb
        bita    #HALF_TURN
        beq     size@
        ldb     #PAIR_NEGATIVE
size@   anda    #HALF_TURN - 1
        cmpa    #QUARTER_TURN
        bne     load@
        incb
load@   ldx     #sines
        lda     a,x
        rts

; Sets both pairs from Vec_Angle. This and the next three need DP = $C8.
        entry   Get_Rise_Run, $F5EF     ; 112
        pshs    x
        lda     <Vec_Angle
        bsr     Get_Run_Idx
        std     <Vec_Run_Index
        lda     <Vec_Angle
        bsr     Get_Rise_Idx
        std     <Vec_Rise_Index
        puls    x,pc

; A = length, B = angle from +x, or for the next entry from +y. Returns y in A and x in B.
        entry   Rise_Run_X, $F5FF
        subb    #QUARTER_TURN

        entry   Rise_Run_Y, $F601
        stb     <Vec_Angle

        entry   Rise_Run_Len, $F603     ; about 250
        sta     <Vec_RiseRun_Len
        bsr     Get_Rise_Run
        bsr     Xform_Run
        nega
        pshs    a
        bsr     Xform_Rise
        puls    b,pc

; Rotates B + 1 pairs from X into U by the angle A, with any DP.
        entry   Rot_VL_ab, $F610        ; 161 + about 319 a vector
        sta     Vec_Angle

        entry   Rot_VL_b, $F613
        stb     Vec_Misc_Count

        entry   Rot_VL, $F616
        pshs    dp
        jsr     DP_to_C8
        bsr     Get_Rise_Run
        bra     Rot_VL_dft

; The same for a list of Draw_VLp's kind, which a negative Vec_Misc_Count stands for.
        entry   Rot_VL_Mode, $F61F
        sta     Vec_Angle

        entry   Rot_VL_Mode_angle, $F622
        pshs    dp
        jsr     DP_to_C8
        sta     <Vec_Misc_Count
        bsr     Get_Rise_Run

; This entry and the next are jumped to, with DP = $C8 and the caller's DP on the stack.
        entry   Rot_VL_M_dft, $F62B
        lda     ,x+
        sta     ,u+
        ble     Rot_VL_dft
        clr     <Vec_Misc_Count
        puls    dp,pc

.next_pair
        dec     <Vec_Misc_Count

        entry   Rot_VL_dft, $F637
        lda     ,x+                     ; y cos + x sin
        bsr     Xform_Rise_a
        sta     ,u
        lda     ,x
        bsr     Xform_Run_a
        adda    ,u
        sta     ,u+
        lda     -1,x                    ; x cos - y sin
        bsr     Xform_Run_a
        sta     ,u
        lda     ,x+
        bsr     Xform_Rise_a
        suba    ,u
        sta     ,u+
        lda     <Vec_Misc_Count
        bmi     Rot_VL_M_dft
        bne     .next_pair
        puls    dp,pc

; A = Vec_RiseRun_Len times the sine (Run) or the cosine (Rise), rounded. All four need DP = $C8.
        entry   Xform_Run_a, $F65B
        sta     <Vec_RiseRun_Len

        entry   Xform_Run, $F65D
        ldd     <Vec_Run_Index
        bra     .multiply

        entry   Xform_Rise_a, $F661
        sta     <Vec_RiseRun_Len

        entry   Xform_Rise, $F663
        ldd     <Vec_Rise_Index
.multiply
        stb     <Vec_RiseRun_Sign
        bitb    #PAIR_IS_ONE
        beq     scale@
        lda     <Vec_RiseRun_Len
        bra     sign@
scale@  ldb     <Vec_RiseRun_Len
        bpl     size@
        negb
        com     <Vec_RiseRun_Sign
size@   mul
        adca    #0
sign@   ldb     <Vec_RiseRun_Sign
        bpl     done@
        nega
done@   rts

; min(255, round(256 x sin(index x pi / 32)))
        entry   sines, $FC6D
        fcb     0, 25, 50, 74, 98, 121, 142, 162, 181, 198, 213, 226, 237, 245, 251, 255
        fcb     255, 255, 251, 245, 237, 226, 213, 198, 181, 162, 142, 121, 98, 74, 50, 25
