//! The music: that the player plays what is written, what it costs, and how the pieces are made.

mod composition;
mod jukebox;
mod player;
mod recordings;
mod score;

use anyhow::Result;
use rotor_files::{Disk, Reader};
use rotor_game_tests::project;

use jukebox::Channel;
use score::{Piece, Sound};

fn read_music(path: &str) -> Result<String> {
    Ok(String::from_utf8(Disk.read(&project(path), 1)?)?)
}

fn music_of(game: &str) -> Result<String> {
    read_music(&format!("cart/{game}/{game}.music.toml"))
}

/// The text of every bundled music file.
fn all_music() -> Result<Vec<String>> {
    let mut texts = vec![read_music("cart/lib/menu.music.toml")?];
    for game in rotor_cart::CARTRIDGES {
        texts.push(music_of(game.name)?);
    }
    Ok(texts)
}

/// How far from equal temperament a note may be, in cents. A period is a whole number, so it is up
/// to half a step out, and vibrato moves it by one more.
fn tolerance(note: i32, vibrato: bool) -> f64 {
    let steps = if vibrato { 1.5 } else { 0.5 };
    let period = 93_750.0 / score::hertz(note);
    1200.0 * (period / (period - steps)).log2()
}

/// `heard` starts with the frame in which the piece was asked for.
fn assert_plays(piece: &Piece, heard: &[[Channel; 3]]) {
    for index in 0..piece.voices.len() {
        assert_voice_plays(piece, index, heard);
    }
}

fn assert_voice_plays(piece: &Piece, index: usize, heard: &[[Channel; 3]]) {
    // Each voice of a tune runs a frame behind the one before.
    let channel = if piece.is_effect() { 2 } else { index };
    for (frame, channels) in heard.iter().skip(index).enumerate() {
        let now = channels[channel];
        let place = || format!("{} voice {index}, frame {frame}: {now:?}", piece.name);
        let Some(event) = piece.voices[index].at(frame, piece.loops) else {
            assert_eq!(now.volume, 0, "{}", place());
            continue;
        };

        match event.sound {
            Sound::Rest => assert_eq!(now.volume, 0, "{}", place()),
            Sound::Noise(period) => {
                assert_eq!((now.period, now.noise), (None, Some(period)), "{}", place());
            }
            Sound::Note(note) => {
                let cents = score::cents_from(note, now.hertz().unwrap_or(1.0));
                assert!(cents.abs() <= tolerance(note, event.vibrato), "{}", place());
                assert_eq!(now.noise, None, "{}", place());
            }
        }
        if frame == event.start {
            assert_eq!(now.volume, event.first_volume, "{}", place());
        }
    }
}
