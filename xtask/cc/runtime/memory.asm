; Copies and clears structs and arrays, for compiled code. D is the number of bytes, and is not 0.

        section code
        export  vx.copy_bytes
; From U to X. Changes D, X and U.
vx.copy_bytes
        addd    #255            ; B now counts the odd bytes less one, and A the rounds of the inner loop
        incb
        pshs    a
@byte   lda     ,u+
        sta     ,x+
        decb
        bne     @byte
        dec     ,s
        bne     @byte
        puls    a,pc
        endsection

        section code
        export  vx.clear_bytes
; At X. Changes D and X. It does not use CLR, which would read the memory first.
vx.clear_bytes
        addd    #255
        incb
        pshs    a
        clra
@byte   sta     ,x+
        decb
        bne     @byte
        dec     ,s
        bne     @byte
        puls    a,pc
        endsection
