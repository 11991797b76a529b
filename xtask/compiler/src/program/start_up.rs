//! The start of a C program's ROM: its header, and the code that runs between that and `main`.
//!
//! The BIOS jumps to the first byte after the header. The code there gives the variables their
//! first values. The linker defines the names that it uses: `s_NAME` is the start of a section,
//! `l_NAME` its length, and `s_rwdata_load` the copy in ROM of the variables that are not zero.

use crate::header::Header;

const COPY_DATA: &str = "        ldu     #s_rwdata_load
        ldx     #s_rwdata
        bra     .copy_test
.copy   lda     ,u+
        sta     ,x+
.copy_test
        cmpx    #s_rwdata+l_rwdata
        bne     .copy
";

const CLEAR_DATA: &str = "        ldx     #s_bss+l_bss
        clra
        bra     .clear_test
.clear  sta     ,-x
.clear_test
        cmpx    #s_bss
        bne     .clear
";

/// There is nothing for `main` to return to.
const CALL_MAIN: &str = "        jsr     _main
.ended  bra     .ended
";

/// Which sections of RAM the program may have. The loop for one that it lacks is left out.
pub struct RamSections {
    /// `rwdata`, whose first values are copied from ROM.
    pub initialised: bool,
    /// `bss`, which is cleared.
    pub zeroed: bool,
}

/// The `start` section, which the linker puts at address 0.
pub fn assembly(header: &Header, room: usize, sections: RamSections) -> String {
    let mut text = String::from("        section start\n");
    text += "cartridge_header\n";
    text += &header.assembly();

    text += "program_start\n";
    text += &"        nop\n".repeat(room);
    if sections.initialised {
        text += COPY_DATA;
    }
    if sections.zeroed {
        text += CLEAR_DATA;
    }
    text += CALL_MAIN;

    text += "        endsection\n";
    text
}
