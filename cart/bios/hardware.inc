; The VIA, and what its pins are wired to.

VIA_port_b      equ     $D000
VIA_port_a      equ     $D001           ; the DAC, and the sound chip's data bus
VIA_DDR_b       equ     $D002
VIA_DDR_a       equ     $D003
VIA_t1_cnt_lo   equ     $D004           ; the scale: how long a ramp lasts
VIA_t1_cnt_hi   equ     $D005           ; writing starts the ramp
VIA_t2_lo       equ     $D008           ; the frame timer
VIA_shift_reg   equ     $D00A           ; its output lights the beam
VIA_aux_cntl    equ     $D00B
VIA_cntl        equ     $D00C
VIA_int_flags   equ     $D00D

; The names below are `set`, which keeps them out of the symbol file.

; Port B. While MUX_OFF is clear, the chosen capacitor follows the DAC and the chosen stick axis is
; sampled.
MUX_OFF         set     $01
MUX_REFERENCE   set     $02
MUX_BRIGHTNESS  set     $04
PSG_READ        set     $08
PSG_WRITE       set     $10
PSG_LATCH       set     $18
STICK_ABOVE_DAC set     $20
RAMP_OFF        set     $80             ; only while timer 1 does not drive the pin

; VIA_aux_cntl
TIMED_RAMP      set     $98
MANUAL_RAMP     set     $18

; VIA_cntl
BEAM_ZEROED     set     $CC
BEAM_RELEASED   set     $CE

; VIA_int_flags
RAMP_DONE       set     $40
FRAME_DONE      set     $20

; The sound chip
PSG_BUTTONS     set     14
MIXER_SILENT    set     $3F

NOP_OPCODE      set     $12
HALT_OPCODE     set     $14
TEXT_END        set     $80
