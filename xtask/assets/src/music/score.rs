//! Lays out each voice in time, with its patterns opened, and checks that it can be played.

use std::collections::BTreeMap;

use super::file::{Entry, MusicFile, TuneTable};
use super::instrument::Instrument;
use super::notation::{self, Mention, Pitch, Word};

pub(super) const VOICES: usize = 3;
/// In semitones. A note is stored as its height above the lowest of its phrase.
pub(super) const WIDEST_PHRASE: i32 = 27;
const LONGEST_STEP: u8 = 127;
const DEEPEST_NESTING: usize = 8;
/// In a voice, with its patterns opened: more than would fit a cartridge.
const MOST_WORDS: usize = 50_000;

#[derive(Clone, Copy)]
pub(super) enum Action<'a> {
    Note(Pitch),
    Drum(&'a Instrument),
    Rest,
    Hold,
}

pub(super) struct Event<'a> {
    pub action: Action<'a>,
    pub steps: usize,
}

/// Events that are written together, and played on one instrument.
#[derive(Default)]
pub(super) struct Phrase<'a> {
    /// None if it has no notes.
    pub instrument: Option<&'a Instrument>,
    pub events: Vec<Event<'a>>,
    /// Its lowest and highest notes.
    pub compass: Option<(Pitch, Pitch)>,
}

/// What one voice plays.
pub(super) struct Part<'a> {
    /// Played once, before a loop.
    pub intro: Vec<Phrase<'a>>,
    pub phrases: Vec<Phrase<'a>>,
}

pub(super) struct Tune<'a> {
    pub frames_per_step: u8,
    pub loops: bool,
    pub voices: Vec<Part<'a>>,
}

/// The instruments and patterns of one file.
pub(super) struct Library<'a> {
    file: &'a MusicFile,
    instruments: BTreeMap<&'a str, Instrument>,
    patterns: BTreeMap<&'a str, Vec<Word<'a>>>,
}

impl<'a> Library<'a> {
    pub fn new(file: &'a MusicFile) -> Result<Self, String> {
        let mut instruments = BTreeMap::new();
        for (name, table) in &file.instruments {
            let instrument = Instrument::new(table)
                .map_err(|message| file.fault(Entry::new("instruments", name), None, &message))?;
            instruments.insert(name.as_str(), instrument);
        }

        let mut patterns = BTreeMap::new();
        for (name, line) in &file.patterns {
            let words = notation::words(line)
                .map_err(|message| file.fault(Entry::new("patterns", name), None, &message))?;
            patterns.insert(name.as_str(), words);
        }
        Ok(Self {
            file,
            instruments,
            patterns,
        })
    }

    pub fn tune(&self, name: &str, table: &TuneTable) -> Result<Tune<'_>, String> {
        let fault =
            |voice, message: String| self.file.fault(Entry::new("tunes", name), voice, &message);
        if !(1..=LONGEST_STEP).contains(&table.step) {
            return Err(fault(
                None,
                format!("`step` is from 1 to {LONGEST_STEP} frames"),
            ));
        }
        if table.bar == Some(0) {
            return Err(fault(None, "`bar` is at least 1 step".into()));
        }
        if !(1..=VOICES).contains(&table.voices.len()) {
            let count = table.voices.len();
            let message = format!("has {count} voices, and needs from 1 to {VOICES}");
            return Err(fault(None, message));
        }

        let mut voices = Vec::new();
        for (index, line) in table.voices.iter().enumerate() {
            let mut voice = Voice::new(self, table.bar.map(usize::from), table.loops);
            let mut outcome = voice.read(line);
            if table.loops {
                outcome = outcome.and_then(|()| voice.finish_last_bar());
            }
            if let Err(message) = outcome {
                let message = format!("voice {}{}: {message}", index + 1, voice.place());
                return Err(fault(Some(index), message));
            }
            voices.push(voice);
        }
        if table.loops {
            check_loop_together(&voices).map_err(|(index, message)| fault(Some(index), message))?;
        }

        Ok(Tune {
            frames_per_step: table.step,
            loops: table.loops,
            voices: voices.into_iter().map(Voice::into_part).collect(),
        })
    }

    pub fn sound(&self, line: &str) -> Result<Phrase<'_>, String> {
        let mut voice = Voice::new(self, None, false);
        voice.read(line)?;
        match <[Phrase; 1]>::try_from(voice.phrases) {
            Ok([phrase]) => Ok(phrase),
            Err(_) => Err(format!(
                "an effect is one run of notes on one instrument, within {WIDEST_PHRASE} semitones"
            )),
        }
    }
}

/// A short voice goes round several times while the longest goes round once. An error has the index
/// of its voice.
fn check_loop_together(voices: &[Voice]) -> Result<(), (usize, String)> {
    let longest = voices.iter().map(|voice| voice.steps).max().unwrap_or(0);
    for (index, voice) in voices.iter().enumerate() {
        if !longest.is_multiple_of(voice.steps) {
            let message = format!(
                "voice {}: it lasts {}, which does not go evenly into the longest voice's {}",
                index + 1,
                voice.describe(voice.steps),
                voice.describe(longest)
            );
            return Err((index, message));
        }
    }
    Ok(())
}

/// A voice while it is being laid out. After an error it stays where that was found.
struct Voice<'a> {
    library: &'a Library<'a>,
    steps_per_bar: Option<usize>,
    may_start_loop: bool,
    instrument: Option<&'a Instrument>,
    /// Outermost first.
    open_patterns: Vec<&'a str>,
    words_read: usize,
    steps: usize,
    last_bar_line: usize,
    phrase: Phrase<'a>,
    phrases: Vec<Phrase<'a>>,
    intro: Vec<Phrase<'a>>,
}

impl<'a> Voice<'a> {
    fn new(library: &'a Library, steps_per_bar: Option<usize>, loops: bool) -> Self {
        Self {
            library,
            steps_per_bar,
            may_start_loop: loops,
            instrument: None,
            open_patterns: Vec::new(),
            words_read: 0,
            steps: 0,
            last_bar_line: 0,
            phrase: Phrase::default(),
            phrases: Vec::new(),
            intro: Vec::new(),
        }
    }

    fn into_part(self) -> Part<'a> {
        Part {
            intro: self.intro,
            phrases: self.phrases,
        }
    }

    fn read(&mut self, line: &str) -> Result<(), String> {
        self.add_words(&notation::words(line)?, 0)?;
        if self.phrases.is_empty() {
            return Err("there is nothing to play".into());
        }
        Ok(())
    }

    fn add_words(&mut self, words: &[Word], semitones: i32) -> Result<(), String> {
        for &word in words {
            self.count_word()?;
            match word {
                Word::BarLine => self.add_bar_line()?,
                Word::LoopStart => self.start_loop()?,
                Word::Note { pitch, steps } => self.add_note(pitch, semitones, steps)?,
                Word::Rest { steps } => self.add_event(Action::Rest, steps),
                Word::Hold { steps } => self.add_hold(steps)?,
                Word::Name(mention) => self.add_mention(mention, semitones)?,
            }
        }
        self.end_phrase();
        Ok(())
    }

    fn count_word(&mut self) -> Result<(), String> {
        self.words_read += 1;
        if self.words_read > MOST_WORDS {
            return Err(format!("its patterns come to over {MOST_WORDS} words"));
        }
        Ok(())
    }

    fn add_mention(&mut self, mention: Mention, semitones: i32) -> Result<(), String> {
        let name = mention.name;
        let Some(instrument) = self.library.instruments.get(name) else {
            return self.add_pattern(mention, semitones);
        };
        if mention.semitones.is_some() || mention.repeats.is_some() {
            return Err(format!(
                "`{name}` is an instrument, and only a pattern is transposed or repeated"
            ));
        }

        if instrument.noise.is_some() {
            self.add_event(Action::Drum(instrument), mention.steps.unwrap_or(1));
        } else if mention.steps.is_some() {
            return Err(format!(
                "`{name}` has no `noise`, so it takes no length: its notes follow it"
            ));
        } else {
            if self.phrase.instrument.is_some() {
                self.end_phrase();
            }
            self.instrument = Some(instrument);
        }
        Ok(())
    }

    fn add_pattern(&mut self, mention: Mention, semitones: i32) -> Result<(), String> {
        let Some((&name, words)) = self.library.patterns.get_key_value(mention.name) else {
            return Err(format!(
                "no instrument or pattern is named `{}`",
                mention.name
            ));
        };
        if mention.steps.is_some() {
            return Err(format!(
                "`{name}` is a pattern, which takes no length: {name}*2 plays it twice"
            ));
        }
        if self.open_patterns.contains(&name) {
            return Err(format!("`{name}` is inside itself"));
        }
        if self.open_patterns.len() == DEEPEST_NESTING {
            return Err(format!("patterns nest at most {DEEPEST_NESTING} deep"));
        }

        self.end_phrase();
        self.open_patterns.push(name);
        for _ in 0..mention.repeats.unwrap_or(1) {
            self.count_word()?;
            self.add_words(words, semitones + mention.semitones.unwrap_or(0))?;
        }
        self.open_patterns.pop();
        Ok(())
    }

    fn add_note(&mut self, written: Pitch, semitones: i32, steps: usize) -> Result<(), String> {
        let pitch = Pitch(written.0 + semitones);
        if !(Pitch::LOWEST..=Pitch::HIGHEST).contains(&pitch) {
            let note = match semitones {
                0 => format!("{written}"),
                _ => format!("{written}, transposed by {semitones:+} to {pitch},"),
            };
            return Err(format!(
                "{note} is out of range: notes go from {} to {}",
                Pitch::LOWEST,
                Pitch::HIGHEST
            ));
        }
        if self.instrument.is_none() {
            return Err(format!("name an instrument before the first note, {pitch}"));
        }

        let (lowest, highest) = self.phrase.compass.unwrap_or((pitch, pitch));
        let mut compass = (lowest.min(pitch), highest.max(pitch));
        if compass.1.0 - compass.0.0 > WIDEST_PHRASE {
            self.end_phrase();
            compass = (pitch, pitch);
        }
        self.phrase.compass = Some(compass);
        self.phrase.instrument = self.instrument;
        self.add_event(Action::Note(pitch), steps);
        Ok(())
    }

    fn add_hold(&mut self, steps: usize) -> Result<(), String> {
        if self.steps == 0 {
            return Err("`-` holds the note before it, and there is none".into());
        }
        self.add_event(Action::Hold, steps);
        Ok(())
    }

    fn add_event(&mut self, action: Action<'a>, steps: usize) {
        self.steps += steps;
        match (self.phrase.events.last_mut(), action) {
            (Some(last), Action::Hold) => last.steps += steps,
            (Some(last), Action::Rest) if matches!(last.action, Action::Rest) => {
                last.steps += steps;
            }
            _ => self.phrase.events.push(Event { action, steps }),
        }
    }

    fn end_phrase(&mut self) {
        if !self.phrase.events.is_empty() {
            self.phrases.push(std::mem::take(&mut self.phrase));
        }
    }

    /// Bar lines may be left out, so each only has to fall at the end of some bar.
    fn add_bar_line(&mut self) -> Result<(), String> {
        let Some(steps_per_bar) = self.steps_per_bar else {
            return Err("`|` needs a tune with `bar`, the number of steps in a bar".into());
        };
        if !self.steps.is_multiple_of(steps_per_bar) {
            let steps = self.steps - self.last_bar_line;

            // The place to show is where the faulty bar starts.
            self.steps = self.last_bar_line;
            return Err(format!(
                "there are {steps} steps from here to the next bar line, and a bar has \
                 {steps_per_bar}"
            ));
        }
        self.last_bar_line = self.steps;
        Ok(())
    }

    /// Bars are counted from here, so an intro may be a pickup, or an echo's delay.
    fn start_loop(&mut self) -> Result<(), String> {
        if !self.may_start_loop {
            return Err("`|:` comes once in a voice, and only in a tune with `loop = true`".into());
        }
        self.may_start_loop = false;

        self.end_phrase();
        self.intro = std::mem::take(&mut self.phrases);
        self.steps = 0;
        self.last_bar_line = 0;
        Ok(())
    }

    fn finish_last_bar(&mut self) -> Result<(), String> {
        match self.steps_per_bar {
            Some(_) => self.add_bar_line(),
            None => Ok(()),
        }
    }

    /// Such as `, bar 5, in pattern verse`.
    fn place(&self) -> String {
        let mut place = String::new();
        if let Some(steps_per_bar) = self.steps_per_bar.filter(|_| self.words_read > 0) {
            place += &format!(", bar {}", self.steps / steps_per_bar + 1);
        }
        if let Some(pattern) = self.open_patterns.last() {
            place += &format!(", in pattern {pattern}");
        }
        place
    }

    fn describe(&self, steps: usize) -> String {
        match self.steps_per_bar {
            Some(steps_per_bar) => format!("{} bars", steps / steps_per_bar),
            None => format!("{steps} steps"),
        }
    }
}
