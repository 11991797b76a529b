        if      FAULTY
        sta     tune            ; fault: rom-write, (tune), which is ROM
        sta     $F000           ; fault: rom-write, $F000
        else
        sta     counter
        sta     counter + $400
        endif
