//! The samples that reach the speaker, against the score.

use anyhow::Result;
use rayon::prelude::*;
use toml::{Table, Value};
use vectrex_harness::emulator::SAMPLE_RATE;

use super::jukebox::Jukebox;
use super::score::{self, Piece, Sound};
use super::{all_music, music_of, tolerance};

const SAMPLES_PER_FRAME: usize = SAMPLE_RATE as usize / 50;
/// The recalibration that starts a frame, and the player itself, take up to 2 ms.
const SAMPLES_TO_START: usize = SAMPLE_RATE as usize / 500;

/// The same file with each voice as a tune of its own, so that it can be recorded alone.
fn solos(music: &str) -> Result<String> {
    let mut file: Table = music.parse()?;
    let mut solos = Table::new();
    for (name, tune) in file
        .get("tunes")
        .and_then(Value::as_table)
        .into_iter()
        .flatten()
    {
        for (index, voice) in tune["voices"].as_array().unwrap().iter().enumerate() {
            let mut solo = tune.clone();
            solo["voices"] = vec![voice.clone()].into();
            solos.insert(format!("{name}_{index}"), solo);
        }
    }
    file.insert("tunes".into(), solos.into());
    Ok(file.to_string())
}

/// Of a square wave, from the times between its falling edges.
fn frequency(samples: &[i16]) -> Option<f64> {
    let falls = Vec::from_iter(
        samples
            .windows(3)
            .map(|three| f64::from(three[0]) - f64::from(three[2])),
    );

    // A plucked note may fade by 12 dB within the samples.
    let threshold = falls.iter().copied().fold(0.0, f64::max) / 6.0;
    let is_edge = |&at: &usize| falls[at] > threshold && falls[at - 1] <= threshold;
    let edges = Vec::from_iter((1..falls.len()).filter(is_edge));

    // A step of the envelope can look like an edge, so gaps far from the usual one are left out.
    let mut gaps = Vec::from_iter(edges.windows(2).map(|pair| (pair[1] - pair[0]) as f64));
    gaps.sort_by(f64::total_cmp);
    let usual = *gaps.get(gaps.len() / 2)?;
    gaps.retain(|gap| (gap - usual).abs() <= 2.0 + usual / 100.0);
    Some(f64::from(SAMPLE_RATE) * gaps.len() as f64 / gaps.iter().sum::<f64>())
}

fn loudness(samples: &[i16]) -> i32 {
    let steps = samples.windows(3);
    let sizes = steps.map(|three| (i32::from(three[0]) - i32::from(three[2])).abs());
    sizes.max().unwrap()
}

/// Each note has its pitch at both of its ends, so it starts and stops in time. Returns how many
/// notes there were.
fn assert_sounds_as_written(jukebox: &Jukebox, piece: &Piece) -> usize {
    let mut jukebox = jukebox.clone();
    let voice = &piece.voices[0];
    jukebox.play(&piece.name);
    let frames = jukebox.record(voice.end + 1);

    let mut notes = 0;
    for event in &voice.events {
        let heard = frames[event.start..event.start + event.frames].concat();
        let heard = &heard[SAMPLES_TO_START..];
        let place = format!("{} {event:?}", piece.name);

        match event.sound {
            Sound::Rest => assert!(loudness(heard) < 30, "{place}"),
            Sound::Noise(_) => assert!(loudness(heard) > 30, "{place}"),
            Sound::Note(note) => {
                let window = heard.len().min(3 * SAMPLES_PER_FRAME);
                let head = &heard[..window];
                let tail = &heard[heard.len() - window..];
                let has_died_away =
                    loudness(frames[event.start + event.frames - 1].as_slice()) < 100;
                for part in [head, if has_died_away { head } else { tail }] {
                    let cents = score::cents_from(note, frequency(part).unwrap_or(1.0));
                    let most = tolerance(note, event.vibrato) + 5.0;
                    assert!(cents.abs() <= most, "{place} is {cents:.0} cents out");
                }
                notes += 1;
            }
        }
    }
    notes
}

#[test]
fn the_recording_of_rotors_title_has_the_pitches_and_times_of_its_melody() -> Result<()> {
    let (jukebox, pieces) = Jukebox::new(&solos(&music_of("rotor")?)?)?;
    let melody = pieces.iter().find(|piece| piece.name == "tune_title_0");
    assert!(assert_sounds_as_written(&jukebox, melody.unwrap()) > 100);
    Ok(())
}

#[test]
#[ignore = "records every voice of every piece"]
fn slow_every_recording_has_the_pitches_and_times_of_its_score() -> Result<()> {
    for music in all_music()? {
        let (jukebox, pieces) = Jukebox::new(&solos(&music)?)?;
        let notes = pieces
            .par_iter()
            .map(|piece| assert_sounds_as_written(&jukebox, piece));
        let notes: usize = notes.sum();
        println!("{notes} notes");
        assert!(notes > 0);
    }
    Ok(())
}

/// The figures of `docs/music.md`.
#[test]
fn the_bios_s_notes_are_within_7_cents_up_to_g5_and_25_above() -> Result<()> {
    let names = "C C# D D# E F F# G G# A A# B".split(' ');
    let all = (2..8).flat_map(|octave| names.clone().map(move |name| format!("{name}{octave}")));
    let line = Vec::from_iter(all.skip(7).take(63)).join(" ");
    let (mut jukebox, _) = Jukebox::new(&format!(
        "instruments.organ.volume = '9'\ntunes.scale = {{ step = 1, voices = ['organ {line}'] }}"
    ))?;
    jukebox.play("tune_scale");

    for (channels, note) in jukebox.listen(63).iter().zip(score::note("G2")..) {
        let cents = score::cents_from(note, channels[0].hertz().unwrap());
        let most = if note <= score::note("G5") { 7.0 } else { 25.0 };
        assert!(cents.abs() <= most, "note {note} is {cents:.1} cents out");

        // Vibrato changes only the period's low byte.
        assert!((1..255).contains(&(channels[0].period.unwrap() % 256)));
    }
    Ok(())
}
