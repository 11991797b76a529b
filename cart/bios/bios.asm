; A free system ROM for the Vectrex, written from a description of what cartridges can observe of
; the original.
;
; Every entry is at its usual address and keeps its awkward side effects, so that a cartridge that
; works here works on a console. For the same reason none is faster than the original: `idle` marks
; time that is spent on purpose. Cartridges also rely on what an entry leaves in registers and below
; the stack pointer, so that is kept too.
;
; A cost in a comment is the original's, in cycles, with the call and the return.
;
; Entries lie at fixed addresses from $F000, many too close together for a jump, and fall into one
; another. What does not fit between them goes in sections, which the linker puts from $E000, where
; a console has its built-in game. The build fills all other bytes with an opcode that halts the
; CPU.

        pragma  newsource, placeorg
        setdp   -1                      ; direct addressing is always written out, as `<`

        include "macros.inc"
        include "hardware.inc"
        include "ram.inc"

; A cartridge that starts the built-in game must halt, not run into the middle of our code. The
; harness also knows by the first of these bytes that there is no built-in game.
        section start
        fill    HALT_OPCODE, 64
        endsection

        include "boot.asm"
        include "system.asm"
        include "input.asm"
        include "beam.asm"
        include "lines.asm"
        include "text.asm"
        include "sound.asm"
        include "music.asm"
        include "explosion.asm"
        include "arithmetic.asm"
        include "rotation.asm"
        include "memory.asm"
        include "scores.asm"
        include "hits.asm"
        include "menu.asm"
        include "font.asm"
        include "tunes.asm"

; What cartridges borrow from the built-in game, at the addresses that it has there.
        include "game/motion.asm"
        include "game/drawing.asm"
        include "game/frame.asm"
        include "game/sound.asm"

        entry   cpu_vectors, $FFF0
        fdb     0, Vec_SWI3_Vector, Vec_SWI2_Vector, Vec_FIRQ_Vector
        fdb     Vec_IRQ_Vector, Vec_SWI_Vector, Vec_NMI_Vector, Cold_Start
