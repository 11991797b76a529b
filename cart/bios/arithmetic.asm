; Random numbers, bits, sizes and directions.

        entry   Random_3, $F511         ; 176
        pshs    b,x
        ldb     #2
        bra     .random_steps

; Shifts the little-endian 24-bit state left, feeding in bit 13 XOR bit 16. Returns its first byte
; in A.
        entry   Random, $F517           ; 83
        pshs    b,x
        clrb
.random_steps
        ldx     Vec_Seed_Ptr
step@   lda     1,x
        lsla
        lsla
        lsla
        rola
        eora    2,x
        lsra
        rol     ,x
        rol     1,x
        rol     2,x
        decb
        bpl     step@
        lda     ,x
        puls    b,x,pc

        entry   Bitmask_a, $F57E
        ldx     #bit_masks
        lda     a,x
        rts

        entry   bit_masks, $F9DC
        fcb     $01, $02, $04, $08, $10, $20, $40, $80

; absolute register: -128 gives 127.
absolute macro
        tst\1
        bpl     done@
        neg\1
        bvc     done@
        dec\1
done@
        endm

        entry   Abs_a_b, $F584
        absolute a

        entry   Abs_b, $F58B
        absolute b
        rts

ARCTANGENT_SIZE set     10

; halve_until register: halves y and x until the larger, which is that register, is within the
; table.
halve_until macro
        bra     test@
halve@  lsra
        lsrb
test@   cmp\1   #ARCTANGENT_SIZE
        bhs     halve@
        endm

; negate register: -128 gives 127.
negate  macro
        neg\1
        bvc     done@
        dec\1
done@
        endm

; A = y, B = x. Returns the direction from +x, 0-64, in A, B and Vec_Angle. Needs DP = $C8.
; Each quadrant is reflected into the first, and its angle back.
        entry   Rise_Run_Angle, $F593   ; 140 to 204
        pshs    x
        tsta
        bmi     lower@
        tstb
        bmi     second@
        jsr     like_signs
        idle    10
        bra     done@
second@ negate  b
        jsr     unlike_signs
        nega
        adda    #32
        idle    5
        bra     done@
lower@  negate  a
        tstb
        bmi     third@
        jsr     unlike_signs
        nega
        adda    #64
        idle    5
        bra     done@
third@  negate  b
        jsr     like_signs
        adda    #32
        idle    11
done@   jmp     return_angle

        body    return_angle
        clrb                            ; for the carry
        sta     <Vec_Angle
        tfr     a,b
        idle    16
        puls    x,pc

; first_quadrant cycles: returns in A the angle of a y and an x that are not negative, after that
; many more cycles if it is shallow. Vec_RiseRun_Tmp gets the larger and then the smaller, as they
; were halved to fit the table.
first_quadrant macro
        stb     <Vec_Angle
        cmpa    <Vec_Angle
        bhs     steep@
        idle    \1
        halve_until b
        stb     <Vec_RiseRun_Tmp
        sta     <Vec_RiseRun_Tmp + 1
        bra     look_up@
steep@  halve_until a
        std     <Vec_RiseRun_Tmp
look_up@
        ldx     #arctangents
        abx
        ldb     #ARCTANGENT_SIZE
        mul
        lda     b,x
        rts
        endm

like_signs
        first_quadrant 10
unlike_signs
        first_quadrant 12

; round(atan2(y, x) x 32 / pi), a row for each y. The origin counts as a diagonal.
        section rodata
arctangents
        fcb      8,  0,  0,  0,  0,  0,  0,  0,  0,  0
        fcb     16,  8,  5,  3,  2,  2,  2,  1,  1,  1
        fcb     16, 11,  8,  6,  5,  4,  3,  3,  2,  2
        fcb     16, 13, 10,  8,  7,  6,  5,  4,  4,  3
        fcb     16, 14, 11,  9,  8,  7,  6,  5,  5,  4
        fcb     16, 14, 12, 10,  9,  8,  7,  6,  6,  5
        fcb     16, 14, 13, 11, 10,  9,  8,  7,  7,  6
        fcb     16, 15, 13, 12, 11, 10,  9,  8,  7,  7
        fcb     16, 15, 14, 12, 11, 10,  9,  9,  8,  7
        fcb     16, 15, 14, 13, 12, 11, 10,  9,  9,  8
