//! The rules that the looping pieces were composed by, since nobody has listened to them.

use anyhow::Result;

use super::jukebox::Jukebox;
use super::music_of;
use super::score::{self, Piece, Sound};

const MELODY: usize = 0;
const BASS: usize = 1;

struct Claim {
    game: &'static str,
    tune: &'static str,
    /// From the tonic up.
    scale: &'static str,
    least_seconds: usize,
}

const fn claim(
    game: &'static str,
    tune: &'static str,
    scale: &'static str,
    least_seconds: usize,
) -> Claim {
    Claim {
        game,
        tune,
        scale,
        least_seconds,
    }
}

const CLAIMS: &[Claim] = &[
    claim("rotor", "title", "G A B C D E F#", 60),
    claim("rotor", "chapter_1", "G A B C D E F#", 30),
    claim("rotor", "chapter_2", "C D E F# G A B", 30),
    claim("rotor", "chapter_3", "D E F# G A B C", 30),
    claim("rotor", "chapter_4", "A B C D E F# G", 30),
    claim("rotor", "chapter_5", "E F# G A B C D", 30),
    claim("rotor", "chapter_6", "B C# D E F# G A", 30),
    claim("rotor", "chapter_7", "B C D E F# G A", 30),
    claim("rotor", "chapter_8", "E F# G A B C D", 30),
    claim("rotor", "hurry", "G A B C D E F#", 9),
    claim("rotor", "ending", "G A Bb B C D Eb E F F#", 30),
    claim("numeris", "title", "C D E F G A B", 30),
    claim("numeris", "play", "C D E F G A B", 30),
    claim("timewaste", "title", "D E F# G A B C#", 30),
    claim("timewaste", "play", "D E F# G A B C#", 45),
];

fn classes(names: &str) -> Vec<i32> {
    Vec::from_iter(
        names
            .split(' ')
            .map(|name| score::note(&format!("{name}4")) % 12),
    )
}

fn notes_of(piece: &Piece) -> impl Iterator<Item = i32> {
    let events = piece.voices.iter().flat_map(|voice| &voice.events);
    events.filter_map(|event| match event.sound {
        Sound::Note(note) => Some(note),
        _ => None,
    })
}

/// The melody's and the bass's notes at the start of each bar.
fn downbeats(piece: &Piece) -> Vec<Option<(i32, i32)>> {
    let bars = (0..piece.frames()).step_by(piece.frames_per_bar.unwrap());
    Vec::from_iter(bars.map(|frame| piece.note_at(MELODY, frame).zip(piece.note_at(BASS, frame))))
}

/// Gives `faults_of` each claimed piece and its scale, and wants no faults back.
fn check(faults_of: impl Fn(&Claim, &Piece, &[i32]) -> Vec<String>) -> Result<()> {
    let mut faults = Vec::new();
    for claim in CLAIMS {
        let name = format!("tune_{}", claim.tune);
        let pieces = score::pieces(&music_of(claim.game)?)?;
        let piece = pieces.iter().find(|piece| piece.name == name).unwrap();
        for fault in faults_of(claim, piece, &classes(claim.scale)) {
            faults.push(format!("{} {name}: {fault}", claim.game));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    Ok(())
}

#[test]
fn each_piece_keeps_to_its_scale() -> Result<()> {
    check(|_, piece, scale| {
        let strays = notes_of(piece).filter(|note| !scale.contains(&(note % 12)));
        strays.map(|note| format!("note {note}")).collect()
    })
}

#[test]
fn each_piece_is_long_enough_and_its_voices_loop_together_in_whole_bars() -> Result<()> {
    check(|claim, piece, _| {
        assert!(
            piece.loops && piece.frames() >= claim.least_seconds * 50,
            "{}",
            piece.name
        );
        let rounds = piece
            .voices
            .iter()
            .map(|voice| voice.end - voice.loop_start);
        let is_odd = |&frames: &usize| {
            frames % piece.frames_per_bar.unwrap() != 0 || piece.frames() % frames != 0
        };
        rounds
            .filter(is_odd)
            .map(|frames| format!("{frames} frames"))
            .collect()
    })
}

/// A full close has the tonic in the bass, and a half close the dominant.
#[test]
fn each_piece_closes_on_its_tonic_or_its_dominant() -> Result<()> {
    check(|_, piece, scale| {
        let last_bar = piece.frames() - piece.frames_per_bar.unwrap();
        let bass = piece.note_at(BASS, last_bar).unwrap();
        let (melody, _) = downbeats(piece).into_iter().flatten().last().unwrap();

        let is_close = [0, 7].contains(&(bass - scale[0]).rem_euclid(12));
        let is_in_chord = [0, 3, 4, 7].contains(&(melody - bass).rem_euclid(12));
        Vec::from_iter((!is_close || !is_in_chord).then(|| format!("{melody} over {bass}")))
    })
}

#[test]
fn no_bar_starts_on_a_clash_or_in_parallel_fifths_or_octaves() -> Result<()> {
    check(|claim, piece, _| {
        let downbeats = downbeats(piece);
        let mut faults = Vec::new();
        for (index, &now) in downbeats.iter().enumerate() {
            let Some((melody, bass)) = now else { continue };
            let interval = (melody - bass).rem_euclid(12);
            if [1, 6, 11].contains(&interval) {
                faults.push(format!("bar {} clashes", index + 1));
            }

            // The hurry is one figure, moved up whole.
            let Some(Some((next_melody, next_bass))) = downbeats.get(index + 1) else {
                continue;
            };
            let is_parallel = (next_melody - next_bass).rem_euclid(12) == interval
                && (next_bass - bass) % 12 != 0;
            if is_parallel && [0, 7].contains(&interval) && claim.tune != "hurry" {
                faults.push(format!("bar {} moves in parallel", index + 1));
            }
        }
        faults
    })
}

#[test]
fn rotors_effects_agree_with_every_piece_of_play() -> Result<()> {
    let pentatonic = classes("G A B D E");
    for claim in CLAIMS.iter().filter(|claim| claim.game == "rotor") {
        let scale = classes(claim.scale);
        assert!(pentatonic.iter().all(|class| scale.contains(class)));
    }

    let pieces = score::pieces(&music_of("rotor")?)?;
    for effect in pieces.iter().filter(|piece| piece.is_effect()) {
        assert!(notes_of(effect).all(|note| pentatonic.contains(&(note % 12))));
        if ["sound_pluck", "sound_home", "sound_star"].contains(&effect.name.as_str()) {
            assert!(notes_of(effect).all(|note| note + 24 <= score::note("A7")));
        }
    }
    Ok(())
}

#[test]
fn every_loop_sounds_in_nearly_all_of_its_tenths_of_a_second() -> Result<()> {
    for game in rotor_cart::CARTRIDGES {
        let (jukebox, pieces) = Jukebox::new(&music_of(game.name)?)?;
        for piece in pieces.iter().filter(|piece| piece.loops) {
            let mut jukebox = jukebox.clone();
            jukebox.play(&piece.name);
            let heard = jukebox.listen(piece.frames());

            // Below 4 is over 30 dB under full volume.
            let tenths = heard.chunks(5);
            let silent = tenths.filter(|tenth| tenth.iter().flatten().all(|now| now.volume < 4));
            assert!(silent.count() * 5 <= heard.len() / 10, "{}", piece.name);
        }
    }
    Ok(())
}
