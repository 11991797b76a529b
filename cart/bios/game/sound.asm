; The built-in game's falling shot, and its tune and envelope. The sounds are ours.

VOLUME_A        set     8

; sweep channel, step, limit: lengthens the channel's period by the step or, at the limit, silences
; the channel.
sweep   macro
        ldb     Vec_Snd_Shadow + 2 * \1
        addb    #\2
        cmpb    #\3
        bhs     silence@
        lda     #2 * \1
        jsr     Sound_Byte
        bra     done@
silence@
        ldd     #(VOLUME_A + \1) << 8
        jsr     Sound_Byte
done@
        endm

; U = pairs of register and value, as for Sound_Bytes. This entry and the next need DP = $D0.
        entry   Start_Sweep, $ED07
        jsr     Sound_Bytes

; Once a frame: lowers the pitch of channels A and B.
        entry   Sweep_Sound, $ED0A
        sweep   0, $10, $A0
        sweep   1, $20, $F0
        rts

; A high tone on channel B, and nothing else. Spectrum I+ passes it to Start_Sweep.
        entry   shot_sound, $ED5A
        fcb     7, MIXER_SILENT & ~$02
        fcb     VOLUME_A, 0,  VOLUME_A + 1, 15,  VOLUME_A + 2, 0
        fcb     0, 0,  1, 0,  2, $30,  3, 0
        fcb     $FF

        entry   Vec_Music_0, $ED77
        fdb     sustained_envelope, no_vibrato
        fcb     D3, 30,  A3, 30,  F4, 30,  E4, 40
        fcb     As3, 30,  Cs4, 30,  D3+AND, D4, 60
        end_of_tune

; Homebrew libraries offer this one for a cartridge's own tunes.
        entry   sustained_envelope, $ED8F
        fqb     $FFFEDDCB, $BBA99888, $77777777, $77777777
