; Draws the board and the panel round it. Through the BIOS a full one would take over 40,000 cycles.
;
; It saves time by fetching each vector while the last one's ramp runs, and by counting cycles where
; the BIOS polls. The direct page is $D0. So that every console draws it well:
; - The DAC is left alone for 8 cycles more than a ramp's scale, and y is sampled for 10.
; - The beam is zeroed twice a row, for 75 cycles.
; - Rows are drawn from the right. A ramp that lasts a cycle too long moves all that follows by its
;   vector. Most shapes end to the right of their start, so the move to the left then cancels them.

PORT_B          equ     $00             ; a word here also sets the DAC
DAC             equ     $01
SCALE           equ     $04             ; a word here also starts the ramp
RAMP_START      equ     $05
LIGHT           equ     $0A
CONTROL         equ     $0C
INTERRUPT_FLAGS equ     $0D

SAMPLE_Y        equ     0
HOLD_Y          equ     1
ZEROED          equ     $CC
RELEASED        equ     $CE
RAMP_IS_OVER    equ     $40
RESET0REF       equ     $F354
INTENSITY_A     equ     $F2AB

; A ramp lasts its scale and 3 cycles more. shapes.asm depends on the stroke's and the exit's.
RAMP_OVERRUN    equ     3
STROKE_SCALE    equ     15-RAMP_OVERRUN
EXIT_SCALE      equ     40-RAMP_OVERRUN
SWEEP_SCALE     equ     235-RAMP_OVERRUN
RETURN_SCALE    equ     20-RAMP_OVERRUN
FRAME_SCALE     equ     23-RAMP_OVERRUN
FRAME_SPEED     equ     121
SWEEP_SPEED     equ     121             ; a cell in 27 cycles

CELL_UNITS      equ     3260
SHAPE_HALF      equ     900
FRAME_DROP      equ     480             ; from a shape's foot to the stroke that marks a frame
SWEEP_START     equ     0-4*CELL_UNITS-SHAPE_HALF-370
SWEEP_RETURN    equ     4*CELL_UNITS-SHAPE_HALF-SWEEP_START-235*SWEEP_SPEED
AIM_BYTES       equ     5
EARLY_RETURN    equ     40              ; cycles
FIRST_CELL      equ     11
PANEL_LABELS    equ     5*4
PANEL_SHAPES    equ     9*4
FRAME_CORNERS   equ     $C83F           ; cells.h's cells_frames
LABEL_LIGHT     equ     $48
FRAME_LIGHT     equ     $50
; A frame's corner is aimed at with one length of ramp, in which a cell is 28 steps.
CORNER_SCALE    equ     116-RAMP_OVERRUN

; The panel's places: where each label starts, and each number's last digit.
READOUT_Y       equ     15700
LABEL_Y         equ     18200
PRICE_Y         equ     -17700
LEVEL_LABEL_X   equ     -14000
SCORE_LABEL_X   equ     -2300
BEST_LABEL_X    equ     10370
LEVEL_X         equ     -10500
SCORE_X         equ     1200
BEST_X          equ     12875
BOMB_X          equ     0
JOKER_X         equ     12000

_board          IMPORT
_shapes         IMPORT

        SECTION bss

_cells_marked_mask EXPORT
_cells_marked_as   EXPORT
_cells_underlines  EXPORT
_cells_panel       EXPORT
_cells_panel_end   EXPORT
_cells_cursor      EXPORT
_cells_frames_end  EXPORT
_cells_marked_mask rmb 1
_cells_marked_as   rmb 1
_cells_underlines rmb 1
_cells_panel    rmb     PANEL_SHAPES
_cells_panel_end rmb    2
_cells_frames_end rmb   2
_cells_cursor   rmb     2
corner_aim      rmb     AIM_BYTES       ; its last byte stays 0
next_aim        rmb     2

        ENDSECTION

        SECTION code

_cells_draw     EXPORT
_cells_draw_cursor EXPORT

await_ramp macro
        ldb     #RAMP_IS_OVER
wait@   bitb    <INTERRUPT_FLAGS
        beq     wait@
        endm

; vector [instruction]: sets up the pen in A, the x in B and the y in X. The instruction delays the pen.
vector  macro
        stx     <PORT_B
        \1
        sta     <LIGHT
        lda     #HOLD_Y
        std     <PORT_B
        endm

; Steps Y back, and draws the piece there. Its last vector is left in A, B and X.
piece   macro
        lda     #STROKE_SCALE
        sta     <SCALE
        lda     ,-y
        lsla                            ; drops FRAMED, and brings MARKED to the top
        bpl     shape@
        anda    _cells_marked_mask
        ora     _cells_marked_as
shape@  ldu     #_shapes
        ldu     a,u
        pulu    a,b,x
        brn     *                       ; these two wait for the move from the last cell
        nop
stroke@ nop
        vector
        clr     <RAMP_START
        pulu    a,b,x
        tsta
        ble     stroke@
        endm

; The same, and sends the beam on its way to the next cell. The last pen is 1 for a dark beam, or
; one more than a pattern that flashes it while it stands.
cell    macro
        piece
        deca
        vector
        ldd     #EXIT_SCALE*256
        std     <SCALE
        endm

_cells_draw
        pshs    u,y
        jsr     RESET0REF
        ldx     #aims
        stx     next_aim
        ldy     #_board+FIRST_CELL+9
row     tst     _cells_underlines
        bne     underline
        jsr     aim_next_but_one
        jsr     four_cells
        jsr     aim
rest    jsr     five_cells
        leay    10+9,y
        cmpy    #_board+FIRST_CELL+90
        blo     row

; A strip of the panel has up to four shapes. It starts further into four_cells for each blank.
        ldy     #_cells_panel
strip@  cmpy    #_cells_panel+PANEL_LABELS
        bne     aim@
        lda     #LABEL_LIGHT
        jsr     INTENSITY_A
aim@    jsr     aim
        ldx     #four_cells
        leau    4,y
        pshs    u
blank@  lda     ,y+
        bpl     draw@
        leax    four_cells-five_cells,x
        cmpx    #one_cell
        bls     blank@
        bra     next@
draw@   leay    ,u
        jsr     ,x
next@   puls    y
        cmpy    _cells_panel_end
        blo     strip@

; The beam is zeroed for each frame.
        lda     #FRAME_LIGHT
        jsr     INTENSITY_A
        ldy     #FRAME_CORNERS
frame@  cmpy    _cells_frames_end
        bhs     done@
        ldd     ,y++
        ldx     #frame_sides
        bsr     outline
        bra     frame@
done@   puls    y,u,pc

; One sweep from the left underlines the framed pieces, and the beam goes on from its end to the last
; one's corner.
underline
        jsr     aim
        await_ramp
        ldd     #SAMPLE_Y*256
        std     <PORT_B
        pshs    y
        leay    -9,y
        ldx     #HOLD_Y*256+SWEEP_SPEED
        stx     <PORT_B
        lda     #SWEEP_SCALE
        std     <SCALE
under@  ldb     ,y+
        sex
        anda    #%11111110
        sta     <LIGHT
        brn     *                       ; makes 27 cycles
        cmpy    ,s
        blo     under@
        ldd     #SAMPLE_Y*256+FRAME_DROP/20
        std     <PORT_B
        leas    2,s
        ldx     #HOLD_Y*256+(SWEEP_RETURN/20&$FF)
        ldd     #RETURN_SCALE*256
        stx     <PORT_B
        std     <SCALE
        jsr     four_cells
        bsr     aim_next_but_one
        jmp     rest

_cells_draw_cursor
        ldd     _cells_cursor
        ldx     #cursor_corners
; Draws the list at X from the corner whose y and x are in D.
outline pshs    x,u
        ldu     #corner_aim
        stu     next_aim
        sta     ,u
        lda     #HOLD_Y
        std     1,u
        lda     #CORNER_SCALE
        sta     3,u
        bsr     aim
        await_ramp
        lda     #FRAME_SCALE
        sta     <SCALE
        puls    u
        pulu    a,b,x
side@   vector  nop
        clr     <RAMP_START
        pulu    a,b,x
        brn     *                       ; these wait for a longer ramp than a shape's
        brn     *
        brn     *
        tsta
        ble     side@
        pulu    x                       ; and this for the last one
        clra
        sta     <LIGHT
        puls    u,pc

aim_next_but_one
        lda     #AIM_BYTES
        bra     aim_past
; Zeroes the beam for 75 cycles, and moves it to the next place in `aims`. It returns a little
; before the beam is there, since a piece takes longer than that to get ready.
aim     clra
aim_past
        ldb     #ZEROED
        stb     <CONTROL
        ldu     next_aim
        leau    a,u
        clr     <PORT_B
        pulu    a,x
        sta     <DAC
        pulu    d
        stu     next_aim
        exg     a,a                     ; these three only take time
        brn     *
        nop
        stx     <PORT_B
        ldx     #RELEASED*256+EARLY_RETURN
        exg     d,x
        sta     <CONTROL
        stx     <SCALE
wait@   cmpb    <SCALE                  ; reading it gives the cycles that are left
        blo     wait@
        rts

five_cells
        cell
four_cells
        cell
        cell
        cell
one_cell
        piece                           ; no ramp may still be running when the beam is zeroed
        pulu    x                       ; this waits for the last stroke
        deca
        sta     <LIGHT
        rts

        ENDSECTION

        SECTION rodata

; aim_at y, x, the larger of their sizes: the quickest move there from the centre, rounded to the
; nearest step.
aim_at  macro
cycles  set     (\3)/124+1
        fcb     (\1+cycles*200+cycles/2)/cycles-200,HOLD_Y,(\2+cycles*200+cycles/2)/cycles-200,cycles-RAMP_OVERRUN,0
        endm

; row_aims height, its size: the start of the sweep, then the corners of the last cell and the middle one.
row_aims macro
        aim_at  \1*CELL_UNITS-SHAPE_HALF-FRAME_DROP,SWEEP_START,4*CELL_UNITS+SHAPE_HALF+FRAME_DROP
        aim_at  \1*CELL_UNITS-SHAPE_HALF,4*CELL_UNITS-SHAPE_HALF,4*CELL_UNITS+SHAPE_HALF
        aim_at  \1*CELL_UNITS-SHAPE_HALF,0-SHAPE_HALF,\2*CELL_UNITS+SHAPE_HALF
        endm

aims    row_aims 4,4
        row_aims 3,3
        row_aims 2,2
        row_aims 1,1
        row_aims 0,1
        row_aims -1,1
        row_aims -2,2
        row_aims -3,3
        row_aims -4,4
; In the order of cells.h's panel.
        aim_at  READOUT_Y,SCORE_X,READOUT_Y
        aim_at  PRICE_Y,BOMB_X,0-PRICE_Y
        aim_at  PRICE_Y,JOKER_X,0-PRICE_Y
        aim_at  READOUT_Y,BEST_X,READOUT_Y
        aim_at  READOUT_Y,LEVEL_X,READOUT_Y
        aim_at  LABEL_Y,SCORE_LABEL_X,LABEL_Y
        aim_at  LABEL_Y,BEST_LABEL_X,LABEL_Y
        aim_at  LABEL_Y,LEVEL_LABEL_X,LABEL_Y
        aim_at  PRICE_Y+480,LEVEL_LABEL_X,0-PRICE_Y

; As shapes.asm lays a vector out: the pen, x, 0 and y.
frame_sides
        fcb     -1,0,0,FRAME_SPEED
        fcb     -1,FRAME_SPEED,0,0
        fcb     -1,0,0,-FRAME_SPEED
        fcb     -1,-FRAME_SPEED,0,0
        fcb     1

; Just outside a frame.
ARM             equ     36
GAP             equ     70
cursor_corners
        fcb     0,ARM-11,0,-11
        fcb     -1,-ARM,0,0
        fcb     -1,0,0,ARM
        fcb     0,0,0,GAP
        fcb     -1,0,0,ARM
        fcb     -1,ARM,0,0
        fcb     0,GAP,0,0
        fcb     -1,ARM,0,0
        fcb     -1,0,0,-ARM
        fcb     0,0,0,-GAP
        fcb     -1,0,0,-ARM
        fcb     -1,-ARM,0,0
        fcb     1

        ENDSECTION
