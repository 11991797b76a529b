//! What `cart/lib/sound.h` promises, seen in the sound chip's registers.

use anyhow::Result;
use rayon::prelude::*;

use super::jukebox::{self, Channel, Jukebox};
use super::score::{self, Piece};
use super::{all_music, assert_plays, assert_voice_plays, music_of};

/// Version 1 of the format, with every key and every kind of word.
const SAMPLE: &str = include_str!("format-1.music.toml");

fn named<'a>(pieces: &'a [Piece], name: &str) -> &'a Piece {
    pieces.iter().find(|piece| piece.name == name).unwrap()
}

fn is_silent(heard: &[[Channel; 3]]) -> bool {
    heard.iter().flatten().all(|channel| channel.volume == 0)
}

fn assert_every_piece_plays(music: &str) -> Result<()> {
    let (jukebox, pieces) = Jukebox::new(music)?;
    for piece in &pieces {
        let mut jukebox = jukebox.clone();
        jukebox.play(&piece.name);
        assert_plays(piece, &jukebox.listen(piece.frames() + 150));
    }
    Ok(())
}

#[test]
fn every_bundled_piece_plays_as_written_and_then_loops_or_ends() -> Result<()> {
    let texts = all_music()?;
    texts
        .par_iter()
        .try_for_each(|music| assert_every_piece_plays(music))
}

#[test]
fn version_1_of_the_format_plays_as_written() -> Result<()> {
    assert_every_piece_plays(SAMPLE)
}

/// Any notes, of any lengths, with leaps that make the compiler split its phrases.
fn random_line(random: &mut fastrand::Rng, with_patterns: bool) -> String {
    let mut line = String::from("plain C4");
    for _ in 0..random.usize(..12) {
        let letter = random.char('A'..='G');
        let accidental = random.choice(["", "#", "b"]).unwrap();
        let steps = random.choice([1, 1, 2, 3, 5, 7, 16, 23]).unwrap();
        line += &match random.u8(..10) {
            0 => format!(" .:{steps}"),
            1 => format!(" -:{steps}"),
            2 => format!(" drum:{steps}"),
            3 => format!(" {}", random.choice(["plain", "wavy"]).unwrap()),
            4 | 5 if with_patterns => format!(" riff{:+}*{}", random.i8(-3..=8), random.u8(1..4)),
            _ => format!(" {letter}{accidental}{}:{steps}", random.u8(3..=6)),
        };
    }
    line
}

#[test]
fn random_tunes_play_as_written() -> Result<()> {
    for seed in 0..4 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut music = format!(
            "[instruments]
             plain = {{ volume = '12 9:20 7' }}
             wavy = {{ volume = '11', vibrato = true }}
             drum = {{ volume = '13 0', noise = 9 }}
             [patterns]
             riff = '{}'\n",
            random_line(random, false)
        );
        for tune in 0..8 {
            let loops = random.bool();
            let count = if loops { 1 } else { random.usize(1..=3) };
            let voices = Vec::from_iter((0..count).map(|_| random_line(random, true)));
            let step = random.choice([1, 2, 3, 17]).unwrap();
            music += &format!("[tunes.t{tune}]\nstep = {step}\nloop = {loops}\n");
            music += &format!("voices = {voices:?}\n");
        }
        assert_every_piece_plays(&music)?;
    }
    Ok(())
}

#[test]
fn a_note_follows_its_envelope_and_then_wavers_about_its_pitch() -> Result<()> {
    let (mut jukebox, _) = Jukebox::new(SAMPLE)?;
    jukebox.play("tune_long_note");
    let heard = jukebox.listen(36);

    let volumes = Vec::from_iter(heard.iter().map(|channels| channels[0].volume));
    assert_eq!(volumes, [vec![8], vec![12; 16], vec![10; 19]].concat());

    // 93,750 / 440 is 213.
    let periods = Vec::from_iter(heard.iter().map(|channels| channels[0].period.unwrap()));
    let wave = [212, 212, 213, 213, 214, 214, 213, 213];
    assert_eq!(periods, [&[213; 20][..], &wave, &wave].concat());
    Ok(())
}

#[test]
fn asking_for_the_loop_that_is_playing_changes_nothing_but_a_fanfare_starts_again() -> Result<()> {
    let (mut jukebox, pieces) = Jukebox::new(SAMPLE)?;
    jukebox.play("tune_round");
    let mut heard = jukebox.listen(30);
    jukebox.play("tune_round");
    heard.extend(jukebox.listen(60));
    assert_plays(named(&pieces, "tune_round"), &heard);

    for _ in 0..2 {
        jukebox.play("tune_fanfare");
        assert_plays(named(&pieces, "tune_fanfare"), &jukebox.listen(9));
    }
    Ok(())
}

#[test]
fn off_silences_only_loops_and_on_starts_the_current_one_again() -> Result<()> {
    let (mut jukebox, pieces) = Jukebox::new(SAMPLE)?;
    jukebox.play("tune_round");
    jukebox.listen(30);
    jukebox.toggle();
    assert!(is_silent(&jukebox.listen(100)[2..]));

    for name in ["tune_fanfare", "sound_zap"] {
        jukebox.play(name);
        assert_plays(named(&pieces, name), &jukebox.listen(60));
    }

    jukebox.play("tune_round");
    assert!(is_silent(&jukebox.listen(30)));
    jukebox.toggle();
    assert_plays(named(&pieces, "tune_round"), &jukebox.listen(100));
    Ok(())
}

#[test]
fn stopped_music_stays_stopped_when_it_is_switched_off_and_on() -> Result<()> {
    let (mut jukebox, _) = Jukebox::new(SAMPLE)?;
    jukebox.play("tune_round");
    jukebox.listen(30);
    jukebox.stop();
    assert!(is_silent(&jukebox.listen(30)[2..]));
    for _ in 0..2 {
        jukebox.toggle();
        assert!(is_silent(&jukebox.listen(30)));
    }
    Ok(())
}

#[test]
fn an_effect_borrows_the_third_channel_and_the_music_keeps_time() -> Result<()> {
    let (jukebox, pieces) = Jukebox::new(SAMPLE)?;
    let round = named(&pieces, "tune_round");
    let mut alone = jukebox.clone();
    alone.play("tune_round");
    let alone = alone.listen(120);

    for moment in 1..40 {
        let mut jukebox = jukebox.clone();
        jukebox.play("tune_round");
        let mut heard = jukebox.listen(moment);
        jukebox.effect_at("sound_beep", 12);
        heard.extend(jukebox.listen(120 - moment));

        assert_voice_plays(round, 0, &heard);
        assert_voice_plays(round, 1, &heard);

        // A5 an octave up is 1,760 Hz. It waits for three other notes to start, at most.
        let is_beep = |channels: &[Channel; 3]| channels[2].period == Some(53);
        let start = heard.iter().position(is_beep).unwrap();
        assert!((moment..=moment + 3).contains(&start));
        let beep = &heard[start..start + 10];
        assert!(beep.iter().all(|now| is_beep(now) && now[2].volume == 14));

        assert_eq!(heard[moment + 40..], alone[moment + 40..]);
    }
    Ok(())
}

#[test]
fn an_effect_outlasts_a_stop() -> Result<()> {
    let (mut jukebox, pieces) = Jukebox::new(SAMPLE)?;
    jukebox.play("sound_beep");
    let mut heard = jukebox.listen(2);
    jukebox.stop();
    heard.extend(jukebox.listen(20));
    assert_plays(named(&pieces, "sound_beep"), &heard);
    Ok(())
}

fn bytes_of(music: &str, names: &[&str]) -> Result<usize> {
    Ok(jukebox::build(music, names)?.image.len() - jukebox::build("", &[])?.image.len())
}

#[test]
fn only_the_pieces_that_the_sources_name_take_rom() -> Result<()> {
    let music = music_of("rotor")?;
    assert_eq!(bytes_of(&music, &[])?, 0);
    assert!((1..20).contains(&bytes_of(&music, &["sound_select"])?));

    let pieces = score::pieces(&music)?;
    let names = Vec::from_iter(pieces.iter().map(|piece| piece.name.as_str()));
    let all = bytes_of(&music, &names)?;
    println!("ROTOR's music: {all} bytes");
    assert!(all <= 1700);
    Ok(())
}

/// Cycles are counted by the emulator, so they are the same on every run.
#[test]
fn the_player_keeps_to_its_cycles_with_effects_over_every_piece_of_play() -> Result<()> {
    let (jukebox, pieces) = Jukebox::new(&music_of("rotor")?)?;
    let effects = Vec::from_iter(pieces.iter().filter(|piece| piece.is_effect()));
    let mut random = fastrand::Rng::with_seed(1);

    let is_for_play = |piece: &&Piece| piece.name.contains("chapter") || piece.name == "tune_hurry";
    for piece in pieces.iter().filter(is_for_play) {
        let mut jukebox = jukebox.clone();
        jukebox.play(&piece.name);
        jukebox.listen(3);

        let mut time = |with_effects: bool| {
            let mut cycles = Vec::new();
            for _ in 0..piece.frames().max(2000) {
                if with_effects && random.u8(..10) == 0 {
                    jukebox.play(&random.choice(&effects).unwrap().name);
                }
                cycles.push(jukebox.time_frame());
            }
            let mean = cycles.iter().sum::<u64>() / cycles.len() as u64;
            (mean, cycles.into_iter().max().unwrap())
        };
        let alone = time(false);
        let (mean, worst) = time(true);
        println!("{}: {alone:?} alone, {mean} and {worst}", piece.name);
        assert!(
            alone.0 <= 400 && alone.1.max(worst) <= 1000,
            "{}",
            piece.name
        );
    }
    Ok(())
}
