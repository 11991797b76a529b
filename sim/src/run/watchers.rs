//! What `rotor run` does with each frame as it goes by: trace, profile, GIF and WAV.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use vectrex_display::Tube;
use vectrex_emulator::Observer;
use vectrex_harness::{Frame, InstructionTrace, Profile, Session};

use super::{Args, Trace};
use crate::capture::{Gif, Wav};

const TRACE_FAILED: &str = "cannot write the trace";

pub struct Watchers {
    trace: Option<(Trace, BufWriter<Box<dyn Write>>)>,
    profile: Option<Profile>,
    gif: Option<Gif>,
    wav: Option<Wav>,
}

impl Watchers {
    pub fn new(args: &Args, session: &mut Session, tube: impl Fn() -> Tube) -> Result<Self> {
        // A state from the window has its sound on, and samples that nobody takes would pile up.
        session
            .console_mut()
            .set_sound(args.wav.is_some() && args.from == 0);
        let out: Box<dyn Write> = if args.json {
            Box::new(io::stderr())
        } else {
            Box::new(io::stdout())
        };
        let film = |path| {
            let tube = tube();
            Gif::create(path, || tube)
        };
        Ok(Watchers {
            trace: args.trace.map(|kind| (kind, BufWriter::new(out))),
            profile: args.profile.then(|| Profile::new(session)),
            gif: args.gif.as_deref().map(film).transpose()?,
            wav: args.wav.as_deref().map(Wav::create).transpose()?,
        })
    }

    /// Returns None if `end` comes before the frame's own end.
    pub fn run_frame(&mut self, session: &mut Session, end: u64) -> Result<Option<Frame>> {
        session.console_mut().set_sound(self.wav.is_some());
        if let Some((Trace::Instructions, out)) = &mut self.trace {
            // A session takes one observer, and a copy of it runs the same way.
            let mut trace = InstructionTrace::new(session, out);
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
        if let Some((Trace::Calls, out)) = &mut self.trace {
            list_calls(out, session).context(TRACE_FAILED)?;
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

    fn take_sound(&mut self, session: &mut Session) -> Result<()> {
        self.wav
            .iter_mut()
            .try_for_each(|wav| wav.add(&session.console_mut().take_samples()))
    }

    pub fn finish(mut self, session: &mut Session) -> Result<Option<Profile>> {
        self.take_sound(session)?;
        self.trace
            .iter_mut()
            .try_for_each(|(_, out)| out.flush())
            .context(TRACE_FAILED)?;
        self.gif.map(Gif::finish).transpose()?;
        self.wav.map(Wav::finish).transpose()?;
        Ok(self.profile)
    }
}

fn list_calls(out: &mut impl Write, session: &Session) -> io::Result<()> {
    if session.calls().is_empty() {
        return Ok(());
    }
    let (frame, start) = (session.frame(), session.console().picture().start);
    writeln!(
        out,
        "frame {}: busy for {} cycles, {} strokes",
        frame.number,
        frame.busy_cycles,
        session.strokes().len()
    )?;
    session.calls().iter().try_for_each(|call| {
        let place = match session.source_line(call.from) {
            Some((file, line)) => format!("{} ({file}:{line})", session.describe(call.from)),
            None => session.describe(call.from),
        };
        writeln!(
            out,
            "{:>8}  {:<48} from {place}",
            call.cycle.saturating_sub(start),
            session.describe_call(call)
        )
    })
}
