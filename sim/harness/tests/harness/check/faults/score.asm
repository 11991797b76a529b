        ldx     #buffer
        jsr     Clear_Score
        lda     #FAULTY
        sta     Vec_Misc_Count
        jsr     Add_Score_a     ; fault: bios-misuse, adds $C823 as well
