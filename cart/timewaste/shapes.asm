; The pieces' shapes, as lists for cells.asm.
;
; A shape is drawn on a grid from -4 to 4, and starts at its bottom left corner. Each `line` or
; `skip` costs 38 cycles, and a full board has time for four to a piece. Only the joker and the
; bomb, which are few, take more.

GRID_STEP       equ     15              ; of a vector's part, in a stroke of 16 cycles
GRID_UNITS      equ     GRID_STEP*16
CELL_UNITS      equ     3260
DIGIT_UNITS     equ     1800
EXIT_CYCLES     equ     26

; The pen, then y and x, each after the value for port B that sends it the right way.
vector  macro
        fcb     \1,0,\2,1,\3
        endm

stroke  macro
        vector  \1,(\3-at_y)*GRID_STEP,(\2-at_x)*GRID_STEP
at_x    set     \2
at_y    set     \3
        endm

line    macro
        stroke  -1,\1,\2
        endm

skip    macro
        stroke  0,\1,\2
        endm

; The last vector goes to the corner of the next cell, rounded to the nearest step.
done    macro
        vector  1,0-((at_y+4)*GRID_UNITS+EXIT_CYCLES/2)/EXIT_CYCLES,(pitch-(at_x+4)*GRID_UNITS+EXIT_CYCLES/2)/EXIT_CYCLES
at_x    set     -4
at_y    set     -4
        endm

; Lines through up to four points, from wherever the beam is.
path    macro
        line    \1,\2
        ifgt    \#-2
        line    \3,\4
        endc
        ifgt    \#-4
        line    \5,\6
        endc
        ifgt    \#-6
        line    \7,\8
        endc
        endm

; A small cross, for pieces that come and go.
spark   macro
        skip    0-\1,0-\2
        line    \1,\2
        skip    \2,0-\1
        line    0-\2,\1
        done
        endm

at_x    set     -4
at_y    set     -4
pitch   set     CELL_UNITS

        SECTION rodata

_shapes EXPORT
; In the order of board.h's kinds. The most distinct come first, since most levels use only those.
_shapes fdb     dot
        fdb     triangle,square,cross,zigzag,bar,hourglass,plus,vee,dash,flag,tee
        fdb     arch,funnel,slash,less,crown,cup,pennant,zed,roof,bracket,backslash
        fdb     joker,bomb
        fdb     small_spark,middle_spark,large_spark
        fdb     zero,one,two,three,four,five,six,seven,eight,nine

dot     skip    0,0
        line    0,0
        done
triangle path   0,4,4,-4,-4,-4
        done
square  path    -4,4,4,4,4,-4,-4,-4
        done
cross   line    4,4
        skip    -4,4
        line    4,-4
        done
zigzag  path    -4,4,4,-4,4,4
        done
bar     skip    0,-4
        line    0,4
        done
hourglass path  4,4,-4,4,4,-4,-4,-4
        done
plus    skip    0,-4
        line    0,4
        skip    -4,0
        line    4,0
        done
vee     skip    -4,4
        path    0,-4,4,4
        done
dash    skip    -4,0
        line    4,0
        done
flag    path    -4,4,4,0,-4,-4
        done
tee     skip    0,-4
        line    0,4
        skip    -4,4
        line    4,4
        done
arch    path    -4,4,4,4,4,-4
        done
funnel  skip    0,-4
        path    -4,4,4,4,0,-4
        done
slash   line    4,4
        done
less    skip    4,-4
        path    -4,0,4,4
        done
crown   path    -4,4,0,-1,4,4,4,-4
        done
cup     skip    -4,4
        path    -4,-4,4,-4,4,4
        done
pennant skip    -4,0
        path    4,4,4,-4,-4,0
        done
zed     skip    -4,4
        path    4,4,-4,-4,4,-4
        done
roof    path    0,4,4,-4
        done
bracket path    4,-4,4,4,-4,4
        done
backslash skip  -4,4
        line    4,-4
        done

joker   skip    0,-4
        path    -4,1,-3,4,0,2,3,4
        path    4,1,0,-4
        done
; A ball with a fuse.
bomb    skip    1,1
        path    -2,2,-4,-1,-2,-4,2,-3
        path    1,1,4,4
        done

small_spark spark 1,0
middle_spark spark 1,1
large_spark spark 3,0

; The score is drawn the same way, in half the time that the BIOS takes.
pitch   set     DIGIT_UNITS
zero    path    -4,4,1,4,1,-4,-4,-4
        done
one     skip    -1,-4
        path    -1,4,-3,2
        done
two     skip    -4,4
        path    1,4,1,0,-4,0,-4,-4
        line    1,-4
        done
three   path    1,-4,1,1,-2,1,1,4
        line    -4,4
        done
four    skip    0,-4
        path    0,4,-4,-2,1,-2
        done
five    path    1,-4,1,0,-4,0,-4,4
        line    1,4
        done
six     skip    -4,0
        path    1,0,1,-4,-4,-4,-4,4
        line    0,4
        done
seven   skip    -2,-4
        path    1,4,-4,4
        done
eight   path    -4,4,1,4,1,-4,-4,-4
        skip    -4,0
        line    1,0
        done
nine    path    1,-4,1,4,-4,4,-4,0
        line    1,0
        done

        ENDSECTION
