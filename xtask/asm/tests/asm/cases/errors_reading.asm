twice   nop
twice   nop                     ; error: `twice` is defined twice
        frob    1               ; error: unknown instruction, directive or macro `frob`
lda     value                   ; error: is in column 0
        sta     #1              ; error: `sta` cannot take an immediate value
        leax    $10             ; error: `leax` cannot take a plain address
        lda     [,x+]           ; error: only by two in brackets
        lda     1,q             ; error: expected an index register
        pshs    s               ; error: `pshs` cannot move `s`
        tfr     a,w             ; error: `w` is not a 6809 register
        fcb     (1              ; error: expected `)`
        fcb     $123456789      ; error: at most 32 bits
        fcc     "open           ; error: no closing
        fcc     "é"             ; error: is not ASCII
        lda     #1)             ; error: unexpected text
        equ     1               ; error: needs a label
        .type   twice,float     ; error: a type is int8
        pragma  faster          ; error: unknown pragma `faster`
        if      unknown         ; error: `unknown` is not
        endc
        endc                    ; error: `endc` has no `if`
        ifeq    0               ; error: has no `endif`
