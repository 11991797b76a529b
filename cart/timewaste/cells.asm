; Draws the board and the score. Through the BIOS a full one would take over 40,000 cycles.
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

; A ramp lasts its scale and 3 cycles more. shapes.asm depends on the first two.
RAMP_OVERRUN    equ     3
STROKE_SCALE    equ     16-RAMP_OVERRUN
EXIT_SCALE      equ     26-RAMP_OVERRUN
SWEEP_SCALE     equ     235-RAMP_OVERRUN
SWEEP_SPEED     equ     -121            ; a cell in 27 cycles

CELL_UNITS      equ     3260
SHAPE_HALF      equ     960
FRAME_DROP      equ     3*16*10         ; from a shape's foot to the stroke that marks a frame
SCORE_Y         equ     16800
SCORE_X         equ     -3300
FIRST_CELL      equ     11

_board          IMPORT
_shapes         IMPORT

        SECTION bss

_cells_marked_mask EXPORT
_cells_marked_as   EXPORT
_cells_score       EXPORT
_cells_marked_mask rmb 1
_cells_marked_as   rmb 1
_cells_score    rmb     4
next_aim        rmb     2

        ENDSECTION

        SECTION code

_cells_draw     EXPORT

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

; The same, and sends the beam on its way to the next cell.
cell    macro
        piece
        stx     <PORT_B
        pulu    x
        stb     <LIGHT
        stx     <PORT_B
        lda     #EXIT_SCALE
        std     <SCALE
        endm

_cells_draw
        pshs    u,y
        jsr     RESET0REF
        ldx     #aims
        stx     next_aim
        ldy     #_board+FIRST_CELL+9
row     bsr     aim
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
        bsr     four_cells
        bsr     aim
        lbsr    five_cells
        leay    1+9,y
        cmpy    #_board+FIRST_CELL+90
        blo     row
        bsr     aim
        ldy     #_cells_score
        bsr     four_cells
        puls    y,u,pc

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

four_cells
        bra     last_four
five_cells
        cell
last_four
        cell
        cell
        cell
        piece                           ; no ramp may still be running when the beam is zeroed
        pulu    x                       ; these three wait for the last stroke
        nop
        nop
        stb     <LIGHT
        rts

        ENDSECTION

        SECTION rodata

; aim_at y, x, the larger of their sizes: the quickest move there from the centre, rounded to the
; nearest step.
aim_at  macro
cycles  set     (\3)/124+1
        fcb     (\1+cycles*200+cycles/2)/cycles-200,1,(\2+cycles*200+cycles/2)/cycles-200,cycles-RAMP_OVERRUN,0
        endm

; row_aims height, its size: the start of the sweep, then the corner of the middle cell.
row_aims macro
        aim_at  \1*CELL_UNITS-SHAPE_HALF-FRAME_DROP,235*121-4*CELL_UNITS-SHAPE_HALF,4*CELL_UNITS+SHAPE_HALF+FRAME_DROP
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
        aim_at  SCORE_Y,SCORE_X,SCORE_Y

        ENDSECTION
