; Raster text at U, ended by a byte with bit 7 set. All need DP = $D0, and leave the beam zeroed.

FONT_ROW        set     80

; U = height, width, y, x, text.
        entry   Print_Str_hwyx, $F373
        ldd     ,u++
        std     Vec_Text_Height

        entry   Print_Str_yx, $F378
        ldd     ,u++

        entry   Print_Str_d, $F37A      ; 1347 + 234 a character
        jsr     Moveto_d_7F
        jsr     Delay_1
        jmp     Print_Str

.next_sized_line
        bsr     Print_Str_hwyx

; Records as above, up to one that starts with 0.
        entry   Print_List_hw, $F385
        lda     ,u
        bne     .next_sized_line
        rts

        entry   Print_List, $F38A
        bsr     Print_Str_yx

        entry   Print_List_chk, $F38C
        lda     ,u
        bne     Print_List
        rts

        entry   Print_Ships_x, $F391
        ldx     ,x

; X = position, B = count, A = icon.
        entry   Print_Ships, $F393      ; 2109
        jmp     print_ships

INFINITY        set     $6C

; The text is built below the stack, where the original has it.
        body    print_ships
        leau    -15,s
        stx     ,u
        sta     4,u
        cmpb    #9
        bls     digit@
        ldb     #INFINITY - '0'
digit@  addb    #'0'
        stb     2,u
        ldd     #'-' << 8 | TEXT_END
        sta     3,u
        stb     5,u
        idle    4
        jmp     Print_Str_yx

        entry   Print_Str, $F495        ; 1117 + 234 a character
        stu     Vec_Str_Ptr

        entry   Print_Str_ptr, $F498
; Seven sweeps, each under the program's own timing: every cycle while the ramp is on is distance on
; the screen.
; A sweep and its return take 18 cycles a character and 18 more, and the step between rows takes 25.
        ldx     #font - ' '
        ldd     #MANUAL_RAMP << 8 | RAMP_OFF | MUX_REFERENCE | MUX_OFF
        clr     <VIA_port_a
        sta     <VIA_aux_cntl
        idle    3
; The DAC is at 0: sample it as the reference, and then as y, which stops the step down.
row@    stb     <VIA_port_b
        dec     <VIA_port_b
        ldd     #(RAMP_OFF | MUX_OFF) << 8 | RAMP_OFF
        idle    2
        inc     <VIA_port_b
        sta     <VIA_port_b
        stb     <VIA_port_b
        idle    7
        inc     <VIA_port_b
        lda     Vec_Text_Width
        sta     <VIA_port_a
        ldu     Vec_Str_Ptr
        ldd     #MUX_OFF << 8
        sta     <VIA_port_b
        bra     fetch@
dots@   lda     a,x
        sta     <VIA_shift_reg
fetch@  lda     ,u+
        bpl     dots@
        lda     #RAMP_OFF | MUX_OFF
        sta     <VIA_port_b
; Back to the left. As in the original, the count wraps for fewer than two characters and throws the
; beam far off.
        neg     <VIA_port_a
        lda     #MUX_OFF
        sta     <VIA_port_b
        cmpx    #font - ' ' + 6 * FONT_ROW
        beq     done@
        leax    <FONT_ROW,x
        tfr     u,d
        subd    Vec_Str_Ptr
        subb    #2
        lslb
        idle    3
back@   lda     #RAMP_OFF | MUX_OFF
        idle    2
        decb
        bne     back@
        sta     <VIA_port_b
; Down a row.
        lda     Vec_Text_Height
        sta     <VIA_port_a
        dec     <VIA_port_b
        ldd     #(RAMP_OFF | MUX_OFF) << 8 | MUX_OFF
        idle    2
        sta     <VIA_port_b
        clr     <VIA_port_a
        stb     <VIA_port_b
        sta     <VIA_port_b
        ldb     #MUX_REFERENCE | MUX_OFF
        bra     row@
done@   lda     #TIMED_RAMP
        sta     <VIA_aux_cntl
        jmp     Reset0Ref
