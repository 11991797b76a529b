; Thirteen tunes, and envelopes and vibratos, at the addresses that cartridges use. The music is
; ours. Each tune lasts as many frames as the original's, since games wait for them to end.
;
; A tune is the addresses of its envelope and vibrato, then events: notes joined by AND, and a
; duration in frames.
; An envelope is 32 volumes, a nibble a frame, and holds the last. A vibrato is 8 offsets to the
; period.

AND     set     $80
DRUM    set     NOTE_IS_NOISE | 28
SNARE   set     NOTE_IS_NOISE | 6

; octave number: defines its notes' names, with s for sharp. Note 0 is G2.
octave  macro
C\1     set     12 * \1 - 31
Cs\1    set     12 * \1 - 30
D\1     set     12 * \1 - 29
Ds\1    set     12 * \1 - 28
E\1     set     12 * \1 - 27
F\1     set     12 * \1 - 26
Fs\1    set     12 * \1 - 25
G\1     set     12 * \1 - 24
Gs\1    set     12 * \1 - 23
A\1     set     12 * \1 - 22
As\1    set     12 * \1 - 21
B\1     set     12 * \1 - 20
        endm

        octave  3
        octave  4
        octave  5
        octave  6

; The note before the end mark is not heard.
end_of_tune macro
        fcb     0, $80
        endm

        entry   Vec_Music_1, $FD0D
        fdb     fading_envelope, no_vibrato
        fcb     D4, 9,  A4, 9,  D5+AND, Fs5, 60
        end_of_tune

        entry   Vec_Music_2, $FD1D
        fdb     short_envelope, gentle_vibrato
        fcb     A3+AND, E4, 12,  A4, 8,  B4, 8
        fcb     A3+AND, C5, 12,  E5, 8,  D5, 8
        fcb     G3+AND, B4, 12,  G4, 8,  A4, 8
        fcb     G3+AND, B4, 12,  D5, 8,  C5, 8
        fcb     F3+AND, A4, 12,  F4, 8,  A4, 8
        fcb     E3+AND, Gs4, 16,  B4, 16,  A3+AND, E4+AND, A4, 48
        end_of_tune

        entry   short_envelope, $FD69
        fqb     $FFFEEDDC, $BA000000, $00000000, $00000000

        entry   gentle_vibrato, $FD79
        fcb     0, 1, 1, 1, 0, -1, -1, -1

        entry   Vec_Music_3, $FD81
        fdb     fading_envelope, no_vibrato
        fcb     D3+AND, F4, 20,  A4, 10,  D5, 20
        fcb     C5, 10,  As3+AND, D5, 20,  F5, 10
        fcb     E5, 20,  D5, 10,  G3+AND, As4, 20
        fcb     D5, 10,  C5, 20,  As4, 10
        fcb     A3+AND, A4, 20,  E4, 10,  Cs5, 30
        fcb     D3+AND, A4+AND, D5, 60
        end_of_tune

        entry   drum_envelope, $FDC3
        fqb     $FDBA9877, $65543322, $11000000, $00000000

        entry   Vec_Music_4, $FDD3
        fdb     drum_envelope, no_vibrato
        fcb     E3+AND, DRUM, 16,  E4, 8,  G4, 8
        fcb     SNARE+AND, B4, 16,  A4, 8,  G4, 8
        fcb     C3+AND, DRUM, 16,  E4, 8,  G4, 8
        fcb     SNARE+AND, C5, 16,  B4, 8,  G4, 8
        fcb     D3+AND, DRUM, 16,  Fs4, 8,  A4, 8
        fcb     SNARE+AND, D5, 16,  C5, 8,  A4, 8
        fcb     B3+AND, Ds5, 16,  SNARE, 16,  E3+AND, B4+AND, E5, 32
        end_of_tune

        entry   fading_envelope, $FE28
        fqb     $FFEDCBA9, $87654321, $10000000, $00000000

        entry   Vec_Music_5, $FE38
        fdb     held_envelope, gentle_vibrato
        fcb     F3+AND, C4+AND, A4, 48,  G4, 24,  F4, 24
        fcb     As3+AND, D4+AND, D5, 48,  C5, 24,  As4, 24
        fcb     C4+AND, E4+AND, G4, 48,  A4, 24,  As4, 24
        fcb     E5, 48,  F3+AND, C5+AND, F5, 60
        end_of_tune

        entry   short_envelope_2, $FE66
        fqb     $EFFFEEDD, $C9000000, $00000000, $00000000

        entry   Vec_Music_6, $FE76
        fdb     held_envelope, no_vibrato
        fcb     G3+AND, D4+AND, B4, 36,  D5, 18,  G5, 18
        fcb     E3+AND, B4+AND, Fs5, 36,  E5, 18,  B4, 18
        fcb     C4+AND, G4+AND, E5, 36,  C5, 18,  A4, 18
        fcb     D4+AND, A4+AND, Fs5, 54,  D5, 18,  A5, 48
        fcb     G3+AND, B4+AND, G5, 60
        end_of_tune

; This one runs on into the zeros below.
        entry   brief_envelope, $FEB2
        fqb     $FFFEEDCA

        entry   no_vibrato, $FEB6
        zmb     16

        entry   Vec_Music_7, $FEC6
        fdb     fading_envelope, gentle_vibrato
        fcb     B4, 20,  G4, 20,  Fs4+AND, D4, 20
        fcb     E4, 20,  C4+AND, A4, 20,  Fs4, 20
        fcb     Ds4, 20,  E3+AND, B3+AND, E4, 60
        end_of_tune

; Many cartridges give this address as their tune, to have none. It reads as one long chord that is
; never heard: every byte of the envelope below joins another note but the last, and the first byte
; of the next tune is an end mark.
        entry   silent_tune, $FEE6
        fdb     no_vibrato

        entry   held_envelope, $FEE8
        fqb     $FFFEEEDD, $DCCCBBBA, $AAA99998, $88888878

        entry   Vec_Music_8, $FEF8
        fdb     brief_envelope, no_vibrato
        fcb     F4, 8,  As4, 8,  C5, 8
        fcb     F5, 16,  Ds5, 8,  F5, 8
        fcb     As3+AND, D5+AND, As5, 40
        end_of_tune

        entry   long_envelope, $FF16
        fqb     $FFFFEEEE, $EEEDDDCA, $00000000, $00000000

        entry   Vec_Music_9, $FF26
        fdb     long_envelope, gentle_vibrato
        fcb     D4+AND, A4, 20,  E5, 10,  D5, 20
        fcb     G4+AND, B4, 20,  Fs5, 10,  E5, 20
        fcb     D4+AND, Fs5+AND, A5, 55
        end_of_tune

        entry   Vec_Music_a, $FF44
        fdb     short_envelope_2, no_vibrato
        fcb     E5, 10,  Cs5, 10,  A4, 10
        fcb     B4, 10,  D5, 10,  Gs4, 10
        fcb     A3+AND, Cs5+AND, A5, 32
        end_of_tune

        entry   Vec_Music_b, $FF62
        fdb     held_envelope, gentle_vibrato
        fcb     Gs4, 20,  F4, 20,  Cs4+AND, E4, 20
        fcb     C4, 20,  F3+AND, Gs3+AND, C4, 61
        end_of_tune

        entry   Vec_Music_c, $FF7A
        fdb     long_envelope, no_vibrato
        fcb     G4, 12,  D5, 12,  C5, 12
        fcb     A5, 20,  G4+AND, D5+AND, B5, 48
        end_of_tune

        entry   Vec_Music_d, $FF8F
        fdb     drum_envelope, no_vibrato
        fcb     A5, 6,  E5, 6,  B5+AND, E6, 12
        end_of_tune
