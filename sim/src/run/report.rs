//! What `rotor run` prints at the end. The JSON's fields are stable: add to them, and change none.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use vectrex_harness::inspect::{Caller, Write};
use vectrex_harness::{Frame, Profile, Routine, Session};

use crate::tell;

#[derive(Serialize)]
pub struct Failure {
    /// In the script, if that is what failed.
    pub line: Option<usize>,
    pub message: String,
    /// Of a crash, from the innermost function.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub backtrace: Vec<Caller>,
}

impl Failure {
    pub fn of_script(line: usize, message: String) -> Self {
        Failure {
            line: Some(line),
            message,
            backtrace: Vec::new(),
        }
    }

    /// On standard error.
    pub fn tell(&self, script: &Path) {
        let message = &self.message;
        match self.line {
            None => tell(format_args!("error: {message}")),
            Some(line) => tell(format_args!("{}:{line}: {message}", script.display())),
        }
        for (index, caller) in self.backtrace.iter().enumerate() {
            let word = if index == 0 { "in" } else { "from" };
            tell(format_args!("  {word} {caller}"));
        }
    }
}

#[derive(Clone, Copy, Serialize)]
struct WorstFrame {
    number: u64,
    busy_cycles: u64,
}

#[derive(Serialize)]
struct Text {
    text: String,
    y: i8,
    x: i8,
}

#[derive(Serialize)]
struct ProfileReport {
    frames: u64,
    worst_frame: WorstFrame,
    routines: Vec<Routine>,
}

#[derive(Default, Serialize)]
pub struct Report {
    pub cycles: u64,
    /// Lit strokes in the last whole picture.
    segments: usize,
    pictures: u64,
    /// Among the cartridge's frames.
    worst_frame: Option<WorstFrame>,
    /// Printed in the last whole picture.
    texts: Vec<Text>,
    profile: Option<ProfileReport>,
    /// By the script's `print`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub printed: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub writes: Option<Vec<Write>>,
    pub failure: Option<Failure>,
    /// What is worth knowing, but is no failure.
    pub notes: Vec<String>,
    #[serde(skip)]
    has_no_cartridge: bool,
}

impl From<Frame> for WorstFrame {
    fn from(frame: Frame) -> Self {
        WorstFrame {
            number: frame.number,
            busy_cycles: frame.busy_cycles,
        }
    }
}

impl Report {
    pub fn count(&mut self, frame: Frame) {
        self.pictures += 1;
        if frame.booted
            && self
                .worst_frame
                .is_none_or(|worst| frame.busy_cycles > worst.busy_cycles)
        {
            self.worst_frame = Some(frame.into());
        }
    }

    pub fn finish(&mut self, session: &Session, profile: Option<Profile>) {
        self.has_no_cartridge = session.console().rom().is_empty();
        self.segments = session.strokes().len();
        self.texts = session
            .texts()
            .map(|text| Text {
                text: text.text.clone(),
                y: text.y,
                x: text.x,
            })
            .collect();
        self.profile = profile.map(|profile| ProfileReport {
            frames: profile.frames(),
            worst_frame: profile.worst_frame().into(),
            routines: profile.routines(),
        });
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(profile) = &self.profile {
            write!(out, "{profile}")?;
        }
        write!(
            out,
            "{} cycles, {} pictures, {} strokes in the last",
            self.cycles, self.pictures, self.segments
        )?;
        match self.worst_frame {
            Some(worst) => {
                writeln!(
                    out,
                    "; the worst frame, {}, was busy for {} cycles",
                    worst.number, worst.busy_cycles
                )
            }
            None if self.has_no_cartridge => writeln!(out),
            None => writeln!(out, "; the cartridge has not drawn a whole frame"),
        }
    }
}

impl fmt::Display for ProfileReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "Busy cycles: the mean of {} frames, and the worst, frame {}",
            self.frames, self.worst_frame.number
        )?;
        writeln!(
            out,
            "{:>9} {:>9} {:>13} {:>8}  routine",
            "mean", "worst", "with callees", "calls"
        )?;

        for Routine {
            name,
            bios,
            bank,
            calls,
            mean,
            mean_with_callees,
            worst,
            ..
        } in &self.routines
        {
            let place = match bank {
                _ if *bios => " (BIOS)".to_owned(),
                Some(bank) => format!(" (bank {bank})"),
                None => String::new(),
            };
            writeln!(
                out,
                "{mean:>9.0} {worst:>9} {mean_with_callees:>13.0} {calls:>8.1}  {name}{place}"
            )?;
        }

        let mean = self
            .routines
            .iter()
            .fold(0.0, |sum, routine| sum + routine.mean);
        writeln!(
            out,
            "{mean:>9.0} {:>9} {:>22}  total",
            self.worst_frame.busy_cycles, ""
        )
    }
}
