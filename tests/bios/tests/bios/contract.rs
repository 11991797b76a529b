//! What holds for every entry, and the documented cycle costs.

use vectrex_asm::SymbolFile;

use crate::entries::ENTRIES;
use crate::inputs::Input;
use crate::{Call, DATA, rig};

/// How the names of the entries that may change Y start.
const CHANGE_Y: [&str; 9] = [
    "Displ8_xy",
    "Displ16_xy",
    "Display_",
    "Draw_Grid_VL",
    "Draw_Score",
    "Init_Music",
    "Init_Stars",
    "Print_Msg",
    "Wait_Bound",
];

#[test]
fn every_entry_returns_tidily() {
    for entry in ENTRIES {
        let name = entry.name;
        let mut deepest = 0;
        for seed in 0..40 {
            let input = Input::new(entry, seed);
            let outcome = input
                .call(entry, &mut rig())
                .unwrap_or_else(|| panic!("{name} did not return"));
            let (before, after) = (input.registers, outcome.registers);
            assert_eq!(after.s, rotor_bios_tests::STACK_TOP, "{name}");
            assert_eq!(
                after.cc & 0x50,
                before.cc & 0x50,
                "{name} touched the interrupt masks"
            );
            let changes_y = CHANGE_Y.iter().any(|prefix| name.starts_with(prefix));
            assert!(changes_y || after.y == before.y, "{name} changed Y");
            deepest = deepest.max(outcome.stack_used);
        }
        assert_eq!(deepest, entry.stack, "{name}'s stack");
    }
}

#[test]
fn costs_are_the_originals() {
    let square = [3, 9, 0, 0, 9, 0xF7, 0, 0, 0xF7];
    // Entry, DP, D, scale, the bytes at X and U, and the original's cycles.
    let costs = [
        (0xF354, 0xD0, 0, 0, &[][..], 51),
        (0xF36B, 0xD0, 0, 0, &[], 24),
        (0xF1AA, 0xD0, 0, 0, &[], 21),
        (0xF2AB, 0xD0, 0, 0, &[], 43),
        (0xF312, 0xD0, 0x0101, 8, &[], 112),
        (0xF312, 0xD0, 0x6400, 8, &[], 139),
        (0xF312, 0xD0, 0x6500, 8, &[], 162),
        (0xF2C5, 0xD0, 0, 0, &[], 55),
        (0xF3DF, 0xD0, 0x0101, 1, &[], 89),
        (0xF3CE, 0xD0, 0, 32, &square, 34 + 4 * 102),
        (0xF410, 0xD0, 0, 32, &[0xFF, 1, 1, 0, 1, 1, 1], 25 + 2 * 96),
        (0xF495, 0xD0, 0, 0, b"ROTOR\x80", 1117 + 5 * 234),
        (0xF1BA, 0xD0, 0, 0, &[], 274),
        (0xF1F8, 0xD0, 0, 0, &[], 988),
        (0xF289, 0xD0, 0, 0, &[], 287),
        (0xF256, 0xD0, 0, 0, &[], 57),
        (0xF272, 0xD0, 0, 0, &[], 1202),
        (0xF687, 0xC8, 0, 0, &[], 23),
        (0xF92E, 0xC8, 0, 0, &[], 27),
        (0xF517, 0xC8, 0, 0, &[], 83),
        (0xF53F, 0xC8, 9, 0, &[], 18 + 10 * 17),
        (0xF57A, 0xC8, 100, 0, &[], 18 + 100 * 5),
    ];
    for (entry, dp, d, scale, data, cycles) in costs {
        let mut rig = rig();
        rig.poke(DATA, data);
        rig.poke(0xD004, &[scale]);
        rig.registers().set_d(d);
        let ours = rig
            .with(|r| (r.dp, r.x, r.u) = (dp, DATA, DATA))
            .call(entry)
            .cycles;
        assert_eq!(ours, cycles, "${entry:04X}");
    }
}

#[test]
fn the_table_of_entries_is_in_order_and_agrees_with_the_bios() {
    let symbols: SymbolFile = rotor_cart::BIOS_SYMBOLS.parse().unwrap();
    let table = vectrex_spec::entries::ENTRIES;
    assert!(table.is_sorted_by(|a, b| a.address < b.address));
    for entry in table {
        let address = symbols.get(entry.name).map(|symbol| symbol.address);
        assert_eq!(address, Some(entry.address), "{}", entry.name);
    }
}
