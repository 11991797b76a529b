//! What a stored state holds reaches the chips, and comes back from them unchanged.

use serde_json::{Value, json};
use vectrex_emulator::{BIOS_SIZE, Console, Options, SaveChip};

const BIOS: [u8; BIOS_SIZE] = [0; BIOS_SIZE];

fn state_at_power_on() -> Value {
    let mut options = Options::default();
    options.save_chip = Some(SaveChip::Ds2431);
    let console = Console::new(&[], &BIOS, &options).unwrap();
    serde_json::to_value(console.state()).unwrap()
}

/// What a console stores after it has loaded `state`.
fn through_a_console(state: &Value) -> Value {
    let state = serde_json::from_value(state.clone()).unwrap();
    let console = Console::from_state(&[], &BIOS, state).unwrap();
    serde_json::to_value(console.state()).unwrap()
}

/// The JSON pointer of each number and flag. Of a list, only those of its first item.
fn leaves(value: &Value, place: &str) -> Vec<String> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, field)| leaves(field, &format!("{place}/{name}")))
            .collect(),
        Value::Array(items) if !items.is_empty() => leaves(&items[0], &format!("{place}/0")),
        Value::Number(_) | Value::Bool(_) => vec![place.into()],
        _ => Vec::new(),
    }
}

#[test]
fn each_number_and_flag_is_kept() {
    let mut original = state_at_power_on();
    let stroke = json!({
        "from": { "x": 1, "y": 2 }, "to": { "x": 3, "y": 4 },
        "intensity": 5, "duration": 6.0, "rest_before": 7.0, "rest_after": 8.0,
    });
    let chips = &mut original["chips"];
    chips["picture"]["strokes"] = json!([stroke]);
    chips["wiring"]["beam"]["dark_moves"] = json!([stroke]);
    chips["wiring"]["eeprom"]["programming"] = json!({ "address": 8, "old": [1], "ends": 9 });
    chips["wiring"]["eeprom"]["outgoing"] = json!([true, false]);
    // Loading lets the VIA catch up, so nothing may be due.
    chips["via"]["next_event"] = json!(1000);

    let places = leaves(&original, "");
    assert!(places.len() > 100, "{places:?}");
    for place in places {
        let mut state = original.clone();
        let leaf = state.pointer_mut(&place).unwrap();
        *leaf = match (leaf.as_bool(), leaf.as_i64()) {
            (Some(flag), _) => json!(!flag),
            (_, Some(whole)) => json!(whole ^ 1),
            _ => json!(0.5),
        };
        assert!(through_a_console(&state) == state, "{place}");
    }
}

#[test]
fn each_variant_is_kept() {
    let original = state_at_power_on();
    for (place, variants) in [
        ("/banking", json!(["Flat", "TwoBanks", "FourBanks"])),
        (
            "/cpu/activity",
            json!(["Running", "Syncing", "Waiting", "LockedUp"]),
        ),
        ("/chips/via/timer2/pulses", json!([null, 7])),
        (
            "/chips/wiring/beam/drawing",
            json!(["Off", "Lit", "WithDarkMoves"]),
        ),
        ("/chips/wiring/eeprom/kind", json!(["Ds2431", "Ds2430a"])),
        (
            "/chips/wiring/eeprom/phase",
            json!(["Idle", "RomCommand", { "Search": 5 }, "MemoryCommand", "Copied"]),
        ),
    ] {
        for variant in variants.as_array().unwrap() {
            let mut state = original.clone();
            *state.pointer_mut(place).unwrap() = variant.clone();
            assert!(through_a_console(&state) == state, "{place}: {variant}");
        }
    }
}
