; A header whose tune is $FEE6, which is silent under the original BIOS.
        org     0
        fcc     "g GCE 2026"
        fcb     $80
        fdb     $FEE6
        fcb     $F8,$50,32,-40
        fcc     "QUIET"
        fcb     $80,0
        bra     *
        fill    $CC,$1430-*     ; loud volumes, for a BIOS that takes its filler of $1414 for the envelope's address
