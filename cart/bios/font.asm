; The font: codes $20-$6F, stored as seven rows of 80 bytes. Bit 7 is the leftmost dot.

; Defines a name for every run of dots, such as .XXX. for %01110000.
; dots name, value, weight, last weight
dots    macro
        if      \3 < \4
\1      set     \2
        else
        dots    \1., \2, \3 / 2, \4
        dots    \1X, \2 + \3, \3 / 2, \4
        endif
        endm

        dots    , 0, $80, $08
        dots    , 0, $80, $01

; glyphs code: the next seven `row`s draw the glyphs from that code on.
glyphs  macro
row_start set   font + \1 - ' '
        endm

row     macro
        org     row_start
        fcb     \*
row_start set   row_start + FONT_ROW
        endm

        entry   font, $F9F4

        glyphs  $20
        row     ....., ..X.., .X.X., .X.X., ..X.., XX..X, .XX.., ..X..
        row     ....., ..X.., .X.X., .X.X., XXXXX, XX..X, X..X., ..X..
        row     ....., ..X.., .X.X., XXXXX, X.X.., ...X., X..X., .X...
        row     ....., ..X.., ....., .X.X., XXXXX, ..X.., .XX.., .....
        row     ....., ..X.., ....., XXXXX, ..X.X, .X..., X..XX, .....
        row     ....., ....., ....., .X.X., XXXXX, X..XX, X..X., .....
        row     ....., ..X.., ....., .X.X., ..X.., X..XX, .XX.X, .....

        glyphs  $28
        row     ...XX, XX..., ....., ....., ....., ....., ....., ....X
        row     ..X.., ..X.., X.X.X, ..X.., ....., ....., ....., ....X
        row     ..X.., ..X.., .XXX., ..X.., ....., ....., ....., ...X.
        row     ..X.., ..X.., XXXXX, XXXXX, ....., XXXXX, ....., ..X..
        row     ..X.., ..X.., .XXX., ..X.., .XX.., ....., ....., .X...
        row     ..X.., ..X.., X.X.X, ..X.., ..X.., ....., .XX.., X....
        row     ...XX, XX..., ....., ....., .X..., ....., .XX.., X....

        glyphs  $30
        row     .XXX., ..X.., XXXX., XXXX., X...., XXXXX, .XXXX, XXXXX
        row     X...X, XXX.., ....X, ....X, X..X., X...., X...., ....X
        row     X...X, ..X.., ....X, ....X, X..X., X...., X...., ....X
        row     X.X.X, ..X.., .XXX., .XXX., X..X., XXXX., XXXX., ...X.
        row     X...X, ..X.., X...., ....X, XXXXX, ....X, X...X, ..X..
        row     X...X, ..X.., X...., ....X, ...X., ....X, X...X, ..X..
        row     .XXX., XXXXX, XXXXX, XXXX., ...X., XXXX., .XXX., ..X..

        glyphs  $38
        row     .XXX., .XXX., ....., ....., ...XX, ....., XX..., XXXX.
        row     X...X, X...X, .XX.., .XX.., ..X.., ....., ..X.., ....X
        row     X...X, X...X, .XX.., .XX.., .X..., XXXXX, ...X., ....X
        row     .XXX., .XXXX, ....., ....., X...., ....., ....X, ..XX.
        row     X...X, ....X, .XX.., .XX.., .X..., XXXXX, ...X., ..X..
        row     X...X, ....X, .XX.., ..X.., ..X.., ....., ..X.., .....
        row     .XXX., XXXX., ....., .X..., ...XX, ....., XX..., ..X..

        glyphs  $40
        row     .XXX., .XXX., XXXX., .XXXX, XXXX., .XXXX, .XXXX, .XXXX
        row     X...X, X...X, X...X, X...., X...X, X...., X...., X....
        row     X.XXX, X...X, X...X, X...., X...X, X...., X...., X....
        row     X.X.X, X...X, XXXX., X...., X...X, XXXX., XXXX., X..XX
        row     X.XXX, XXXXX, X...X, X...., X...X, X...., X...., X...X
        row     X...., X...X, X...X, X...., X...X, X...., X...., X...X
        row     .XXXX, X...X, XXXX., .XXXX, XXXX., .XXXX, X...., .XXXX

        glyphs  $48
        row     X...X, XXXXX, ..XXX, X...X, X...., X...X, X...X, .XXX.
        row     X...X, ..X.., ....X, X...X, X...., XX.XX, XX..X, X...X
        row     X...X, ..X.., ....X, X..X., X...., XXXXX, XX..X, X...X
        row     XXXXX, ..X.., ....X, XXX.., X...., X.X.X, X.X.X, X...X
        row     X...X, ..X.., ....X, X..X., X...., X...X, X..XX, X...X
        row     X...X, ..X.., X...X, X...X, X...., X...X, X..XX, X...X
        row     X...X, XXXXX, .XXX., X...X, .XXXX, X...X, X...X, .XXX.

        glyphs  $50
        row     XXXX., .XXX., XXXX., .XXXX, XXXXX, X...X, X...X, X...X
        row     X...X, X...X, X...X, X...., ..X.., X...X, X...X, X...X
        row     X...X, X...X, X...X, X...., ..X.., X...X, X...X, X...X
        row     X...X, X...X, X...X, .XXX., ..X.., X...X, X...X, X.X.X
        row     XXXX., X...X, XXXX., ....X, ..X.., X...X, .X.X., XXXXX
        row     X...., X..X., X..X., ....X, ..X.., X...X, .X.X., XX.XX
        row     X...., .XX.X, X...X, XXXX., ..X.., .XXXX, ..X.., X...X

        glyphs  $58
        row     X...X, X...X, XXXXX, .XXXX, X...., XXXX., ..X.., .....
        row     X...X, X...X, ....X, .X..., X...., ...X., .X.X., .....
        row     .X.X., X...X, ...X., .X..., .X..., ...X., X...X, .....
        row     ..X.., .XXX., ..X.., .X..., ..X.., ...X., ....., .....
        row     .X.X., ..X.., .X..., .X..., ...X., ...X., ....., .....
        row     X...X, ..X.., X...., .X..., ....X, ...X., ....., .....
        row     X...X, ..X.., XXXXX, .XXXX, ....X, XXXX., ....., XXXXX

; Car, up, note, down, ring, disc, small disc, copyright
        glyphs  $60
        row     ........, ...X...., ...XX..., ..XXX..., ..XXX..., ..XXX..., ........, .XXXXX..
        row     ..XXX..., ..XXX..., ...X.X.., ..XXX..., .X...X.., .XXXXX.., ........, X.....X.
        row     .X..XX.., .XXXXX.., ...X..X., ..XXX..., X.....X., XXXXXXX., ..XXX..., X..XX.X.
        row     XXXXXXX., XXXXXXX., ...X...., XXXXXXX., X.....X., XXXXXXX., ..XXX..., X.X...X.
        row     XXXXXXX., ..XXX..., .XXX...., .XXXXX.., X.....X., XXXXXXX., ..XXX..., X..XX.X.
        row     .X...X.., ..XXX..., XXXX...., ..XXX..., .X...X.., .XXXXX.., ........, X.....X.
        row     ........, ..XXX..., .XX....., ...X...., ..XXX..., ..XXX..., ........, .XXXXX..

; Spaceship, figure, smile, frown, infinity, box, block, block with a gap
        glyphs  $68
        row     ...X...., ..XXX..., ........, ........, ........, XXXXXXX., XXXXXXXX, XXXXXXX.
        row     ...X...., ..XXX..., .XX.XX.., .XX.XX.., ........, X.....X., XXXXXXXX, XXXXXXX.
        row     ..XXX..., ...X...., .XX.XX.., .XX.XX.., .XX.XX.., X.....X., XXXXXXXX, XXXXXXX.
        row     X.X.X.X., XXXXXXX., ........, ........, X..X..X., X.....X., XXXXXXXX, XXXXXXX.
        row     XXXXXXX., ...X...., X.....X., ..XXX..., X..X..X., X.....X., XXXXXXXX, XXXXXXX.
        row     XX.X.XX., ..X.X..., .X...X.., .X...X.., .XX.XX.., X.....X., XXXXXXXX, XXXXXXX.
        row     X.....X., .X...X.., ..XXX..., X.....X., ........, XXXXXXX., XXXXXXXX, XXXXXXX.
