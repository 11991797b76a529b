; Draws the board and the panel round it. Through the BIOS a full one would take over 40,000 cycles.
;
; This keeps the BIOS's timing: y is sampled for at least 13 cycles, and the beam changes light 12
; cycles after a ramp stops. It saves time by fetching each vector while the last one's ramp runs,
; and by counting cycles where the BIOS polls. The beam is zeroed twice a row, so at most 29 vectors
; apart. The direct page is $D0.

PORT_B          equ     $00             ; a word here also sets the DAC
DAC             equ     $01
SCALE           equ     $04             ; a word here also starts the ramp
RAMP_START      equ     $05
LIGHT           equ     $0A
CONTROL         equ     $0C
INTERRUPT_FLAGS equ     $0D

SAMPLE_Y        equ     $0000
HOLD_Y          equ     $0100
ZEROED          equ     $CC
RELEASED        equ     $CE
RAMP_IS_OVER    equ     $40
RESET0REF       equ     $F354
INTENSITY_A     equ     $F2AB

; A ramp lasts its scale and 3 cycles more. shapes.asm depends on the first two.
RAMP_OVERRUN    equ     3
STROKE_SCALE    equ     16-RAMP_OVERRUN
EXIT_SCALE      equ     26-RAMP_OVERRUN
SWEEP_SCALE     equ     235-RAMP_OVERRUN
FRAME_SCALE     equ     23-RAMP_OVERRUN
FRAME_SPEED     equ     121
SWEEP_SPEED     equ     -121            ; a cell in 27 cycles

CELL_UNITS      equ     3260
SHAPE_HALF      equ     960
FRAME_DROP      equ     3*16*10         ; from a shape's foot to the stroke that marks a frame
FIRST_CELL      equ     11
PANEL_LABELS    equ     5*4
PANEL_SHAPES    equ     9*4
FRAME_CORNERS   equ     $C83F           ; cells.h's cells_frames
LABEL_LIGHT     equ     $48
FRAME_LIGHT     equ     $50
; A frame's corner is aimed at with one length of ramp, in which a cell is 28 steps.
CORNER_SCALE    equ     116-RAMP_OVERRUN

; The panel's places.
READOUT_Y       equ     15700
LABEL_Y         equ     18200
PRICE_Y         equ     -17700
LEVEL_X         equ     -14000
SCORE_X         equ     -4000
BEST_X          equ     7400
BOMB_X          equ     -6600
JOKER_X         equ     5200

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
corner_aim      rmb     5               ; its last byte stays 0
next_aim        rmb     2

        ENDSECTION

        SECTION code

_cells_draw     EXPORT
_cells_draw_cursor EXPORT

; Draws the piece at Y, and steps Y. B holds 0.
piece   macro
        lda     #STROKE_SCALE
        sta     <SCALE
        lda     ,y+
        lsla                            ; drops FRAMED, and brings MARKED to the top
        bpl     shape@
        anda    _cells_marked_mask
        ora     _cells_marked_as
shape@  ldu     #_shapes
        ldu     a,u
        pulu    a,x
stroke@ stx     <PORT_B
        pulu    x
        sta     <LIGHT
        stx     <PORT_B
        stb     <RAMP_START
        pulu    a,x
        tsta
        ble     stroke@
        endm

; The same, and sends the beam on its way to the next cell. The last pen is 1 for a dark beam, or
; one more than a pattern that flashes it while it stands.
cell    macro
        piece
        stx     <PORT_B
        pulu    x
        deca
        sta     <LIGHT
        stx     <PORT_B
        lda     #EXIT_SCALE
        std     <SCALE
        endm

_cells_draw
        pshs    u,y
        jsr     RESET0REF
        ldx     #aims
        stx     next_aim
        ldy     #_board+FIRST_CELL
row     tst     _cells_underlines
        bne     underline
        jsr     skip_aim
        jsr     aim
        bra     pieces
underline
        leay    9,y
        jsr     aim
; One sweep from the right underlines the framed pieces, and ends below the first one's corner.
        clra
        std     <PORT_B
        ldx     #HOLD_Y+(SWEEP_SPEED&$FF)
        leau    -9,y
        pshs    u
        stx     <PORT_B
        lda     #SWEEP_SCALE
        std     <SCALE
under@  ldb     ,-y
        sex
        anda    #%11111110
        sta     <LIGHT
        brn     *                       ; makes 27 cycles
        cmpy    ,s
        bhi     under@
        leas    2,s
        ldd     #SAMPLE_Y+FRAME_DROP/16
        std     <PORT_B
        ldd     #STROKE_SCALE*256
        ldx     #HOLD_Y
        nop
        stx     <PORT_B
        std     <SCALE
        jsr     skip_aim
pieces  jsr     four_cells
        jsr     aim
        jsr     five_cells
        leay    1,y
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
blank@  lda     ,y
        bpl     draw@
        leay    1,y
        leax    four_cells-five_cells,x
        cmpx    #one_cell
        bls     blank@
        bra     next@
draw@   jsr     ,x
next@   cmpy    _cells_panel_end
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

_cells_draw_cursor
        ldd     _cells_cursor
        ldx     #cursor_corners
; Draws the list at X from the corner whose y and x are in D.
outline pshs    x,u
        ldx     #corner_aim
        stx     next_aim
        sta     ,x
        lda     #1
        std     1,x
        lda     #CORNER_SCALE
        sta     3,x
        bsr     aim
        lda     #FRAME_SCALE
        sta     <SCALE
        puls    u
        pulu    a,x
side@   stx     <PORT_B
        pulu    x
        sta     <LIGHT
        stx     <PORT_B
        stb     <RAMP_START
        pulu    a,x
        brn     *                       ; these three wait for a longer ramp than a shape's
        nop
        nop
        tsta
        ble     side@
        pulu    x                       ; and these for the last one
        nop
        nop
        stb     <LIGHT
        puls    u,pc

skip_aim
        ldx     next_aim
        leax    5,x
        stx     next_aim
        rts

; Zeroes the beam for 50 cycles, and moves it to the next place in `aims`. Returns with B = 0.
aim     ldd     #ZEROED*256
        sta     <CONTROL
        stb     <PORT_B
        ldu     next_aim
        pulu    a,x
        sta     <DAC
        pulu    d
        stu     next_aim
        stx     <PORT_B
        ldx     #RELEASED*256+RAMP_IS_OVER
        exg     d,x
        sta     <CONTROL
        stx     <SCALE
wait@   bitb    <INTERRUPT_FLAGS
        beq     wait@
        clrb
        rts

five_cells
        cell
four_cells
        cell
        cell
        cell
one_cell
        piece                           ; no ramp may still be running when the beam is zeroed
        pulu    x                       ; these three wait for the last stroke
        nop
        deca
        sta     <LIGHT
        rts

        ENDSECTION

        SECTION rodata

; aim_at y, x, the larger of their sizes: the quickest move there from the centre, rounded to the
; nearest step.
aim_at  macro
cycles  set     (\3)/124+1
        fcb     (\1+cycles*200+cycles/2)/cycles-200,1,(\2+cycles*200+cycles/2)/cycles-200,cycles-RAMP_OVERRUN,0
        endm

; row_aims height, its size: the start of the sweep, then the corners of the first cell and the middle one.
row_aims macro
        aim_at  \1*CELL_UNITS-SHAPE_HALF-FRAME_DROP,235*121-4*CELL_UNITS-SHAPE_HALF,4*CELL_UNITS+SHAPE_HALF+FRAME_DROP
        aim_at  \1*CELL_UNITS-SHAPE_HALF,0-4*CELL_UNITS-SHAPE_HALF,4*CELL_UNITS+SHAPE_HALF
        aim_at  \1*CELL_UNITS-SHAPE_HALF,0-SHAPE_HALF,\2*CELL_UNITS+SHAPE_HALF
        endm

aims    row_aims 4,4
        row_aims 3,3
        row_aims 2,2
        row_aims 1,1
        row_aims 0,0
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
        aim_at  LABEL_Y,SCORE_X,LABEL_Y
        aim_at  LABEL_Y,BEST_X,LABEL_Y
        aim_at  LABEL_Y,LEVEL_X,LABEL_Y
        aim_at  PRICE_Y+480,LEVEL_X,0-PRICE_Y

; As shapes.asm lays a vector out.
frame_sides
        fcb     -1,0,FRAME_SPEED,1,0
        fcb     -1,0,0,1,FRAME_SPEED
        fcb     -1,0,-FRAME_SPEED,1,0
        fcb     -1,0,0,1,-FRAME_SPEED
        fcb     1

; Just outside a frame.
ARM             equ     36
GAP             equ     70
cursor_corners
        fcb     0,0,-11,1,ARM-11
        fcb     -1,0,0,1,-ARM
        fcb     -1,0,ARM,1,0
        fcb     0,0,GAP,1,0
        fcb     -1,0,ARM,1,0
        fcb     -1,0,0,1,ARM
        fcb     0,0,0,1,GAP
        fcb     -1,0,0,1,ARM
        fcb     -1,0,-ARM,1,0
        fcb     0,0,-GAP,1,0
        fcb     -1,0,-ARM,1,0
        fcb     -1,0,0,1,-ARM
        fcb     1

        ENDSECTION
