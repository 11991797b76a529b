//! The instruction table, the assembler and the disassembler against each other, the data sheet and
//! lwasm.

use vectrex_asm::{Mode, disassemble};

const ORIGIN: u16 = 0x4000;

/// Every documented opcode with every operand byte, as text and bytes.
fn all_encodings() -> Vec<(String, Vec<u8>)> {
    let mut encodings = Vec::new();
    for page in [&[][..], &[0x10], &[0x11]] {
        for (opcode, operand) in
            (0..=255).flat_map(|opcode| (0..=255).map(move |operand| (opcode, operand)))
        {
            let bytes = [page, &[opcode, operand, 0x05, 0x34]].concat();
            let Some(decoded) = disassemble(&bytes, ORIGIN) else {
                continue;
            };
            // In these modes the CPU ignores the register bits, which an assembler leaves at 0.
            let ignored_bits =
                decoded.mode == Mode::Indexed && operand & 0x8C == 0x8C && operand & 0x60 != 0;
            let is_prefix = page.is_empty() && matches!(opcode, 0x10 | 0x11);
            if !ignored_bits && !is_prefix && (decoded.length > page.len() + 1 || operand == 0) {
                encodings.push((decoded.to_string(), bytes[..decoded.length].to_vec()));
            }
        }
    }
    encodings
}

#[test]
fn disassembly_assembles_to_the_same_bytes() {
    for (text, bytes) in all_encodings() {
        assert_eq!(
            crate::image(&format!(" org {ORIGIN}\n {text}")),
            bytes,
            "{text}"
        );
    }
}

#[test]
fn the_opcode_map_has_the_data_sheets_counts() {
    let count = |page: &[u8]| {
        let opcodes =
            (0..=255).filter(|opcode| !(page.is_empty() && matches!(opcode, 0x10 | 0x11)));
        opcodes
            .filter(|&opcode| disassemble(&[page, &[opcode, 0, 0]].concat(), 0).is_some())
            .count()
    };
    assert_eq!([count(&[]), count(&[0x10]), count(&[0x11])], [221, 38, 9]);
}

#[test]
fn cycles_match_the_data_sheet() {
    let costs = [
        ("lda #1", 2),
        ("lda <1", 4),
        ("lda >1", 5),
        ("lda ,x", 4),
        ("lda 1,x", 5),
        ("lda ,x+", 6),
        ("lda [d,x]", 11),
        ("lda [$1000]", 9),
        ("ldd #1", 3),
        ("addd #1", 4),
        ("cmpu #1", 5),
        ("ldy >1", 7),
        ("jsr >1", 8),
        ("jmp >1", 4),
        ("clr >1", 7),
        ("pshs a,x,pc", 10),
        ("lbsr 0", 9),
        ("leax >0,pcr", 9),
        ("mul", 11),
    ];
    for (text, cycles) in costs {
        assert_eq!(
            disassemble(&crate::image(&format!(" {text}")), 0)
                .unwrap()
                .cycles,
            cycles,
            "{text}"
        );
    }
}

#[test]
#[ignore = "needs lwasm"]
fn cmoc_lwasm_encodes_every_instruction_alike() {
    let encodings: Vec<_> = all_encodings()
        .into_iter()
        .filter(|(text, _)| !text.ends_with("#0"))
        .collect();
    for batch in encodings.chunks(2000) {
        let source: String = batch
            .iter()
            .map(|(text, _)| format!(" org {ORIGIN}\n {text}\n"))
            .collect();
        let expected: Vec<u8> = batch.iter().flat_map(|(_, bytes)| bytes.clone()).collect();
        assert!(
            crate::lwasm(&source).unwrap() == expected,
            "the batch from `{}` differs",
            batch[0].0
        );
    }
}
