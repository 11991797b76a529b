//! The library behind `<vectrex/game.h>`: the bundled games' own files from `cart/lib`, and the few
//! of `cart/lib/kit` that only users need.

use std::path::PathBuf;

use rotor_assets::art::{self, Font};
use rotor_assets::music;
pub use rotor_game_library::HEADER;
use rotor_game_library::{ALWAYS, CHIP_DRIVER, FONT, MENU_SOUNDS, NO_CHIP_DRIVER, RECORDINGS};
use vectrex_compiler::Options;

use crate::files::Files;
use crate::survey::{Survey, is_in_a_name};

/// What the library's files share, but the header does not offer. These get `vx_` in front, so that
/// a program may have the same names, in this release and any later one.
const PRIVATE_NAMES: &str = "art_digit art_letter draw_pulsing_light draw_text_from \
    frame_has_time frame_pulse frame_time_left frame_transition input_await_release input_chord \
    input_open input_read menu_count menu_follow_stick one_wire_exchange one_wire_reset \
    readout_draw readout_set readout_width recording_advance recording_start save_claim \
    save_has_chip save_identity save_is_busy save_notice_ask save_notice_failure save_open \
    save_open_extra save_request save_request_extra save_work second_stick_pushed sound_advance \
    sound_menu_choose sound_menu_move";

const SOUND_FILES: &str = "the bundled games are built from it";

pub fn font() -> Font {
    Font::parse(FONT).expect(SOUND_FILES)
}

/// Returns the files that are to be compiled.
pub fn add(
    files: &mut Files,
    options: &mut Options,
    survey: &Survey,
    has_recording: bool,
) -> Vec<PathBuf> {
    let mut sources = Vec::from_iter(ALWAYS);
    if survey.has("save_load") && can_have_chip(options) {
        sources.extend(CHIP_DRIVER);
    } else {
        sources.extend(NO_CHIP_DRIVER);
    }
    if has_recording {
        sources.extend(RECORDINGS);
        options.defines.push("__VX_RECORDINGS".into());
    }

    let mut paths = Vec::new();
    let mut add = |name: &str, text: &str| {
        // All lie in one folder, where they find each other before any header of the program's.
        let name = name.rsplit('/').next().unwrap_or(name);
        let path = files.add(name, &with_private_names(text));
        if !name.ends_with(".h") {
            paths.push(path);
        }
    };
    for source in sources {
        add(source.name, source.text);
    }
    for (name, text) in tables(survey) {
        add(&name, &text);
    }
    paths
}

/// A board with banks has another use for the chip's pin.
fn can_have_chip(options: &Options) -> bool {
    let is_ruled_out = |define: &String| define.split('=').next() == Some("NO_SAVE_CHIP");
    !options.memory.has_banks && !options.defines.iter().any(is_ruled_out)
}

/// The stroke font and the menu's sounds, as far as the program has a use for them.
fn tables(survey: &Survey) -> impl Iterator<Item = (String, String)> {
    let has_letters = survey.has("draw_letters");
    let has_digits = has_letters || survey.has("draw_number");
    let is_drawn = |name: &str, _| match name {
        "art_letter" => has_letters,
        "art_digit" => has_digits,
        _ => false,
    };

    let figures = art::generate("font", FONT, &font(), &is_drawn).expect(SOUND_FILES);
    let sounds = music::generate("menu", MENU_SOUNDS, &|_| survey.has("menu_run"));
    figures.into_iter().chain(sounds.expect(SOUND_FILES))
}

fn with_private_names(text: &str) -> String {
    let mut renamed = String::new();
    for piece in text.split_inclusive(|sign| !is_in_a_name(sign)) {
        // Assembly has `_` before a C name.
        let rest = piece.strip_prefix('_').unwrap_or(piece);
        let name = rest.trim_end_matches(|sign| !is_in_a_name(sign));

        renamed += &piece[..piece.len() - rest.len()];
        if PRIVATE_NAMES.split(' ').any(|private| private == name) {
            renamed += "vx_";
        }
        renamed += rest;
    }
    renamed
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use vectrex_compiler::{InMemory, Stage, Warning};

    use super::*;
    use crate::files::{GAME_HEADER, with_own_headers};
    use crate::survey::words_in;

    /// A name that is added to this list is a promise. One that leaks is a program broken.
    #[test]
    fn the_library_takes_only_its_promised_names_and_gives_no_warning() {
        let promised = "buttons_held buttons_pressed draw_figure draw_from draw_letters draw_light \
            draw_number draw_text frame_begin_transition frame_count frame_next menu_chosen \
            menu_run music_is_off music_play music_stop music_toggle random_below random_stir \
            save_load save_store sound_effect sound_effect_at stick_leaning stick_pushed \
            text_append text_append_number";

        let mut disk = InMemory::default();
        disk.insert("all.c", promised);
        let mut options = with_own_headers(&Options {
            warnings: vec![Warning::All, Warning::GivesByte],
            ..Options::default()
        });
        let survey = Survey::of(&["all.c".into()], &options, &disk);
        let mut files = Files::over(&disk);
        files.add_header(GAME_HEADER, HEADER);

        let mut exported = BTreeSet::new();
        for path in add(&mut files, &mut options, &survey, true) {
            let object = vectrex_compiler::translate(&path, Stage::Object, &options, &files);
            let object = object.unwrap();
            assert_eq!(object.warnings, []);

            let is_export = |line: &&str| line.to_lowercase().contains("export");
            for line in object.text.lines().filter(is_export) {
                let labels = words_in(line).filter_map(|word| word.strip_prefix('_'));
                exported.extend(labels.map(str::to_owned));
            }
        }

        exported.retain(|name| !name.starts_with("vx_"));
        assert_eq!(Vec::from_iter(exported).join(" "), promised);
    }
}
