//! Reads a music file as `docs/music.md` describes it, with none of the compiler's code.

use anyhow::Result;
use toml::Table;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    /// MIDI's number for it.
    Note(i32),
    Noise(u8),
    Rest,
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub sound: Sound,
    pub start: usize,
    pub frames: usize,
    pub vibrato: bool,
    pub first_volume: u8,
}

#[derive(Clone, Default)]
pub struct Voice {
    pub events: Vec<Event>,
    pub loop_start: usize,
    pub end: usize,
}

impl Voice {
    /// What sounds in this frame, if the voice plays only once or goes round.
    pub fn at(&self, frame: usize, loops: bool) -> Option<Event> {
        let round = self.end - self.loop_start;
        let skipped = match loops && frame >= self.end {
            true => (frame - self.loop_start) / round * round,
            false => 0,
        };
        let found = self
            .events
            .iter()
            .find(|event| (event.start..event.start + event.frames).contains(&(frame - skipped)));
        found.map(|&event| Event {
            start: event.start + skipped,
            ..event
        })
    }
}

pub struct Piece {
    /// As C has it.
    pub name: String,
    pub loops: bool,
    pub frames_per_bar: Option<usize>,
    pub voices: Vec<Voice>,
}

impl Piece {
    pub fn is_effect(&self) -> bool {
        self.name.starts_with("sound_")
    }

    pub fn frames(&self) -> usize {
        let lengths = self.voices.iter().map(|voice| voice.end - voice.loop_start);
        lengths.max().unwrap()
    }

    pub fn note_at(&self, voice: usize, frame: usize) -> Option<i32> {
        match self.voices.get(voice)?.at(frame, self.loops)?.sound {
            Sound::Note(note) => Some(note),
            _ => None,
        }
    }
}

/// Equal temperament, with A4 at 440 Hz.
pub fn hertz(note: i32) -> f64 {
    440.0 * 2f64.powf(f64::from(note - 69) / 12.0)
}

pub fn cents_from(note: i32, heard: f64) -> f64 {
    1200.0 * (heard / hertz(note)).log2()
}

/// From a name such as `F#4`.
pub fn note(name: &str) -> i32 {
    let natural = "C D EF G A B".find(&name[..1]).unwrap() as i32;
    let accidental = i32::from(name.contains('#')) - i32::from(name.contains('b'));
    let octave: i32 = name[name.len() - 1..].parse().unwrap();
    12 * (octave + 1) + natural + accidental
}

pub fn pieces(text: &str) -> Result<Vec<Piece>> {
    let file: Table = text.parse()?;
    let entries = |table| {
        file.get(table)
            .into_iter()
            .flat_map(|table| table.as_table().unwrap())
    };
    let mut pieces = Vec::new();

    for (name, tune) in entries("tunes") {
        let step = tune["step"].as_integer().unwrap() as usize;
        let bar = tune.get("bar").and_then(|bar| bar.as_integer());
        let lines = tune["voices"].as_array().unwrap().iter();
        pieces.push(Piece {
            name: format!("tune_{name}"),
            loops: tune.get("loop").is_some_and(|flag| flag.as_bool().unwrap()),
            frames_per_bar: bar.map(|bar| bar as usize * step),
            voices: lines.map(|line| voice(&file, line, step)).collect(),
        });
    }
    for (name, line) in entries("sounds") {
        pieces.push(Piece {
            name: format!("sound_{name}"),
            loops: false,
            frames_per_bar: None,
            voices: vec![voice(&file, line, 1)],
        });
    }
    Ok(pieces)
}

fn voice(file: &Table, line: &toml::Value, step: usize) -> Voice {
    let mut reader = Reader {
        file,
        step,
        instrument: None,
        voice: Voice::default(),
    };
    reader.read(line.as_str().unwrap(), 0);
    reader.voice
}

struct Reader<'a> {
    file: &'a Table,
    step: usize,
    instrument: Option<&'a toml::Value>,
    voice: Voice,
}

impl Reader<'_> {
    fn read(&mut self, text: &str, shift: i32) {
        let music = text.lines().map(|line| line.split(';').next().unwrap());
        for word in music.flat_map(str::split_whitespace) {
            match word {
                "|" => {}
                "|:" => self.voice.loop_start = self.voice.end,
                _ => self.read_word(word, shift),
            }
        }
    }

    fn read_word(&mut self, word: &str, shift: i32) {
        let (word, steps) = word.split_once(':').unwrap_or((word, "1"));
        let frames = steps.parse::<usize>().unwrap() * self.step;

        if word == "-" {
            self.voice.events.last_mut().unwrap().frames += frames;
            self.voice.end += frames;
        } else if word == "." {
            self.add(Sound::Rest, frames, None);
        } else if word.starts_with(char::is_uppercase) {
            self.add(Sound::Note(note(word) + shift), frames, self.instrument);
        } else if let Some(instrument) = self.file["instruments"].get(word) {
            match instrument.get("noise").and_then(|noise| noise.as_integer()) {
                Some(period) => self.add(Sound::Noise(period as u8), frames, Some(instrument)),
                None => self.instrument = Some(instrument),
            }
        } else {
            let (word, times) = word.split_once('*').unwrap_or((word, "1"));
            let (name, by) = word.split_at(word.find(['+', '-']).unwrap_or(word.len()));
            for _ in 0..times.parse().unwrap() {
                let pattern = self.file["patterns"][name].as_str().unwrap();
                self.read(pattern, shift + by.parse().unwrap_or(0));
            }
        }
    }

    fn add(&mut self, sound: Sound, frames: usize, instrument: Option<&toml::Value>) {
        let key = |name| instrument.and_then(|instrument| instrument.get(name));
        let volumes = key("volume").map_or("0", |volume| volume.as_str().unwrap());
        self.voice.events.push(Event {
            sound,
            start: self.voice.end,
            frames,
            vibrato: key("vibrato").is_some_and(|flag| flag.as_bool().unwrap()),
            first_volume: volumes.split([' ', ':']).next().unwrap().parse().unwrap(),
        });
        self.voice.end += frames;
    }
}
