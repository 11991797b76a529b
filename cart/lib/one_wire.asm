; The 1-Wire bus on PB6, at the DS2431's standard speed. A cycle is 2/3 of a microsecond.
; Making the pin an output pulls the line low, once port B holds 0 for it. It seldom does: the BIOS
; draws with INC on the port, which copies the idle line's 1 there. The direct page is $D0.

PORT_B          equ     $00
DIRECTION_B     equ     $02

PORT_AT_REST    equ     $01             ; the analog multiplexer stays off
LINE            equ     $40
PULL            equ     $DF
RELEASE         equ     $9F

        SECTION code

_one_wire_reset    EXPORT
_one_wire_exchange EXPORT

_one_wire_reset
        ldd     #PORT_AT_REST*256+PULL
        sta     <PORT_B
        stb     <DIRECTION_B
        lda     #152                    ; low for 520 us, of 480 to 640
        bsr     wait
        lda     #RELEASE
        sta     <DIRECTION_B
        lda     #17                     ; a chip is sure to be answering from 60 to 75 us after that
        bsr     wait
        ldb     <PORT_B
        lda     #125                    ; it may take 480 us in all to finish
        bsr     wait
        comb
        andb    <PORT_B                 ; a line that stays low is a short circuit, not a chip
        andb    #LINE
        rts

_one_wire_exchange
        pshs    d
        lda     #PORT_AT_REST
        sta     <PORT_B
        ldx     #8
slot@   ldd     #PULL*256+RELEASE
        ; Bits leave the argument at the bottom, and those read enter at the top.
        lsr     1,s
        sta     <DIRECTION_B
        bcc     hold@
        nop                             ; a 1 is low for 6 us, of 5 to 15
        stb     <DIRECTION_B
        nop
        nop
        lda     <PORT_B                 ; 11 us into the slot, and the chip's bit lasts for 15
        anda    #LINE
        asla
        ora     1,s
        sta     1,s
hold@   lda     #15                     ; a 0 is low for 64 us, of 60 to 120
        bsr     wait
        stb     <DIRECTION_B
        leax    -1,x
        bne     slot@
        puls    d,pc

; Takes 12 + 5 x A cycles with the call.
wait    deca
        bne     wait
        rts

        ENDSECTION
