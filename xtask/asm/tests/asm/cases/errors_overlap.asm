        pragma  placeorg
        fdb     1,2
        org     3
        nop                     ; error: overlaps other bytes at $0003
