//! What `rotor run` does with each frame as it goes by: trace, writes, profile, GIF and WAV.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, anyhow};
use vectrex_display::Tube;
use vectrex_emulator::Observer;
use vectrex_harness::inspect::{self, WriteWatch};
use vectrex_harness::{Frame, InstructionTrace, Profile, Session};

use super::{Args, Trace};
use crate::capture::{Gif, Wav};

const TRACE_FAILED: &str = "cannot write the trace";

pub struct Watchers {
    /// With `--json`, standard error.
    out: BufWriter<Box<dyn Write>>,
    is_json: bool,
    trace: Option<Trace>,
    write_watch: Option<WriteWatch>,
    /// Only for JSON: otherwise each is listed as it comes.
    writes: Vec<inspect::Write>,
    has_listed_c: bool,
    profile: Option<Profile>,
    gif: Option<Gif>,
    wav: Option<Wav>,
}

impl Watchers {
    /// `tube` is for the GIF, if one was asked for.
    pub fn new(args: &Args, session: &mut Session, tube: Option<Tube>) -> Result<Self> {
        // A state from the window has its sound on, and samples that nobody takes would pile up.
        session
            .console_mut()
            .set_sound(args.wav.is_some() && args.from == 0);
        let out: Box<dyn Write> = if args.json {
            Box::new(io::stderr())
        } else {
            Box::new(io::stdout())
        };
        let film = |(path, tube)| Gif::create(path, || tube);

        let mut write_watch = None;
        if !args.writes.is_empty() {
            let watch = WriteWatch::new(session, &args.writes);
            write_watch = Some(watch.map_err(|error| anyhow!("--writes: {error}"))?);
        }
        Ok(Watchers {
            out: BufWriter::new(out),
            is_json: args.json,
            trace: args.trace,
            write_watch,
            writes: Vec::new(),
            has_listed_c: false,
            profile: args.profile.then(|| Profile::new(session)),
            gif: args.gif.as_deref().zip(tube).map(film).transpose()?,
            wav: args.wav.as_deref().map(Wav::create).transpose()?,
        })
    }

    /// Returns None if `end` comes before the frame's own end.
    pub fn run_frame(&mut self, session: &mut Session, end: u64) -> Result<Option<Frame>> {
        session.console_mut().set_sound(self.wav.is_some());

        // A session takes one observer, and a copy of it runs the same way.
        if let Some(watch) = &mut self.write_watch {
            let writes = watch.run_frame(&mut session.clone(), end).1;
            self.list_writes(writes).context(TRACE_FAILED)?;
        }
        if self.trace == Some(Trace::Instructions) {
            let mut trace = InstructionTrace::new(session, &mut self.out);
            session.clone().run_until(end, Some(&mut trace));
            trace.finish().context(TRACE_FAILED)?;
        }

        let observer = self
            .profile
            .as_mut()
            .map(|profile| profile as &mut dyn Observer);
        let Some(frame) = session.run_until(end, observer) else {
            return Ok(None);
        };

        if self.trace == Some(Trace::Calls) {
            list_calls(&mut self.out, session).context(TRACE_FAILED)?;
        }
        if let Some(profile) = &mut self.profile {
            profile.end_frame(session);
        }
        if let Some(gif) = &mut self.gif {
            gif.add(session.console().picture());
        }
        self.take_sound(session)?;
        Ok(Some(frame))
    }

    /// For a frame before `--from`. A write's line may be that of a call which is made now.
    pub fn run_unwatched(&mut self, session: &mut Session, end: u64) -> Option<Frame> {
        match &mut self.write_watch {
            Some(watch) => watch.run_frame(session, end).0,
            None => session.run_until(end, None),
        }
    }

    fn list_writes(&mut self, mut writes: Vec<inspect::Write>) -> io::Result<()> {
        let mut files = writes.iter().flat_map(|write| &write.place.file);
        self.has_listed_c |= files.any(|file| file.ends_with(".c") || file.ends_with(".h"));

        if self.is_json {
            self.writes.append(&mut writes);
        }
        writes
            .iter()
            .try_for_each(|write| writeln!(self.out, "{write}"))
    }

    /// Only `-g` tells which code two lines of C share.
    pub fn note_on_lines(&self, session: &Session) -> Option<String> {
        let is_unsure = self.has_listed_c && inspect::Names::of(session).build().is_none();
        let note = "where two lines end alike, a write may be shown at the wrong one; \
                    build with `vxcc -g` to be sure";
        is_unsure.then(|| note.into())
    }

    /// None unless they were asked for.
    pub fn take_writes(&mut self) -> Option<Vec<inspect::Write>> {
        self.write_watch.as_ref()?;
        Some(std::mem::take(&mut self.writes))
    }

    /// A line of the script's, in its place among the others.
    pub fn print(&mut self, line: &str) -> Result<()> {
        if !self.is_json {
            writeln!(self.out, "{line}").context(TRACE_FAILED)?;
        }
        Ok(())
    }

    fn take_sound(&mut self, session: &mut Session) -> Result<()> {
        match &mut self.wav {
            Some(wav) => wav.add(&session.console_mut().take_samples()),
            None => Ok(()),
        }
    }

    pub fn finish(mut self, session: &mut Session) -> Result<Option<Profile>> {
        self.take_sound(session)?;
        self.out.flush().context(TRACE_FAILED)?;
        self.gif.map(Gif::finish).transpose()?;
        self.wav.map(Wav::finish).transpose()?;
        Ok(self.profile)
    }
}

fn list_calls(out: &mut impl Write, session: &Session) -> io::Result<()> {
    if session.calls().is_empty() {
        return Ok(());
    }
    let frame = session.frame();
    let strokes = session.strokes().len();
    writeln!(
        out,
        "frame {}: busy for {} cycles, {strokes} strokes",
        frame.number, frame.busy_cycles
    )?;

    let start = session.console().picture().start;
    for call in session.calls() {
        let cycle = call.cycle.saturating_sub(start);
        let called = session.describe_call(call);
        let caller = session.describe_in(call.bank, call.from);
        write!(out, "{cycle:>8}  {called:<48} from {caller}")?;
        match session.source_line_in(call.bank, call.from) {
            Some((file, line)) => writeln!(out, " ({file}:{line})")?,
            None => writeln!(out)?,
        }
    }
    Ok(())
}
