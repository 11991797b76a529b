Start   nop
        jmp     start           ; error: `start` is not defined
        bra     >               ; error: no `!` label
        export  nothing         ; error: `nothing` is not defined
