; Copies and clears structs and arrays, for compiled code. D is the number of bytes, and is not 0.

; Each routine is a loop between these two, which runs D times.
repeat_d macro
        addd    #255            ; A now counts the rounds of the inner loop,
        incb                    ; and B the bytes of the first round, with 0 for 256
        pshs    a
        endm

until_done macro
        decb
        bne     \1
        dec     ,s
        bne     \1
        puls    a,pc
        endm

        section code
        export  vx.copy_bytes
; From U to X. Changes D, X and U.
vx.copy_bytes
        repeat_d
.copy   lda     ,u+
        sta     ,x+
        until_done .copy
        endsection

        section code
        export  vx.clear_bytes
; At X. Changes D and X. It does not use CLR, which would read the memory first.
vx.clear_bytes
        repeat_d
        clra
.clear  sta     ,x+
        until_done .clear
        endsection
