; Buttons, which are on the sound chip's port, and sticks, which are compared with the DAC. All need
; DP = $D0.

; A = which buttons report a new press rather than being held.
        entry   Read_Btns_Mask, $F1B4
        anda    Vec_Btn_State
        sta     Vec_Btn_State

; Returns the newly pressed buttons in A.
        entry   Read_Btns, $F1BA        ; 274
        ldx     #Vec_Button_1_1
        ldd     #PSG_BUTTONS << 8 | PSG_LATCH | MUX_OFF
        sta     <VIA_port_a
        stb     <VIA_port_b
        ldd     #MUX_OFF << 8 | PSG_READ | MUX_OFF
        sta     <VIA_port_b
        clr     <VIA_DDR_a
        stb     <VIA_port_b
        idle    8                       ; the chip takes time to drive the bus
        ldb     <VIA_port_a
        sta     <VIA_port_b
        com     <VIA_DDR_a
        comb                            ; a pressed button reads 0
        lda     Vec_Btn_State - Vec_Button_1_1,x
        stb     Vec_Btn_State
        sta     Vec_Prev_Btns
        coma
        anda    Vec_Btn_State
        sta     Vec_Buttons
        pshs    a
        ldb     #1
button@ tfr     b,a
        anda    ,s
        sta     ,x+
        lslb
        bne     button@
        puls    a,pc

; From X, once it has passed the axis's source.
STICK_RESULT    set     Vec_Joy_1_X - Vec_Joy_Mux_1_X - 1
FIRST_TRIAL     set     $80             ; a DAC of 0, with its sign bit flipped

        entry   Joy_Analog, $F1F5       ; 99, and about 467 an axis
        dec     Vec_Misc_Count

        entry   Joy_Digital, $F1F8      ; 92, and about 224 an axis
        ldx     #Vec_Joy_Mux_1_X
axis@   lda     ,x+
        bne     sample@
next@   cmpx    #Vec_Misc_Count
        bne     axis@
        clr     ,x
        lda     #MUX_OFF
        sta     <VIA_port_b
        rts
; The multiplexer also connects the DAC to one of the beam's capacitors, which is left at 0 or at
; the analog result.
sample@ sta     <VIA_port_b
        clr     <VIA_port_a
        dec     <VIA_port_b
        ldd     #FIRST_TRIAL << 8 | 30
charge@ decb
        bne     charge@
        tst     Vec_Misc_Count
        lbmi    read_analog
        idle    5
; Which side of the centre, then whether past half way on that side.
        lda     #STICK_ABOVE_DAC
        inc     <VIA_port_b
        bita    <VIA_port_b
        beq     below@
        ldb     #64
        stb     <VIA_port_a
        bita    <VIA_port_b
        bne     .store_axis
        bra     centre@
below@  ldb     #-64
        stb     <VIA_port_a
        bita    <VIA_port_b
        beq     .store_axis
centre@ clrb
.store_axis
        stb     STICK_RESULT,x
        bra     next@

; Successive approximation in the DAC, with the trial bit in A.
        body    read_analog
        bra     test@
trial@  tfr     a,b
        orb     <VIA_port_a
        stb     <VIA_port_a
test@   ldb     <VIA_port_b
        bitb    #STICK_ABOVE_DAC
        bne     keep@
        tfr     a,b
        eorb    <VIA_port_a
        stb     <VIA_port_a
keep@   lsra
        cmpa    Vec_Joy_Resltn          ; never equal unless that is 0 or one of the bits below $80
        bne     trial@
        ldb     <VIA_port_a
        jmp     .store_axis
