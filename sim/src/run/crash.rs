//! Finds where a cartridge was when it crashed.
//!
//! Following calls would slow every run, so one that has crashed is run again.

use rotor_player::crash_message;
use vectrex_harness::inspect::{CallStack, Caller, Departure, DepartureWatch, Names};
use vectrex_harness::{Player, Script, Session, Step};
use vectrex_spec::memory::{RAM, VIA};

use super::report::Failure;

/// A run as it began.
pub struct Replay {
    pub session: Session,
    pub script: Option<Script>,
}

impl Replay {
    /// None unless the run has crashed by `now`.
    pub fn explain_crash(&self, now: &Session) -> Option<Failure> {
        let mut message = crash_message(now, now.lock_up().or(now.runaway())?)?;

        let watch = self.follow_until(now.console().cycle());
        let departure = watch.departure.as_ref();
        let stack = departure.map_or(&watch.stack, |departure| &departure.stack);
        let backtrace = own_backtrace(now, stack);

        // Where it ended is chance, and says less than where it left its code.
        if let Some(&Departure { to, bank, .. }) = departure
            && let Some(ground) = why_wild(now, to, &backtrace)
        {
            let name = Names::of(now).name_of(bank, to);
            let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
            message = format!("the cartridge crashed: it went to ${to:04X}{name}, {ground}");
        }
        Some(Failure {
            line: None,
            message,
            backtrace,
        })
    }

    fn follow_until(&self, end: u64) -> DepartureWatch {
        let mut session = self.session.clone();
        let mut watch = DepartureWatch::new(&session);

        let mut player = self.script.clone().map(Player::new);
        while session.lock_up().is_none() && session.console().cycle() < end {
            let step = player.as_mut().map(|player| player.advance(&mut session));
            if !matches!(step, Some(Ok(Step::Screenshot(_) | Step::Print(_)))) {
                session.run_until(end, Some(&mut watch));
            }
        }
        watch
    }
}

/// What is inside the library is no help.
fn own_backtrace(session: &Session, stack: &CallStack) -> Vec<Caller> {
    let mut callers = Names::of(session).backtrace(stack);
    let own = callers.iter().position(|caller| caller.file.is_some());
    callers.split_off(own.unwrap_or(0))
}

/// What is wrong with this address, if going there surely caused the crash.
fn why_wild(session: &Session, to: u16, backtrace: &[Caller]) -> Option<&'static str> {
    if session.locked_up_at() == Some(to) {
        return None;
    }
    if to >= RAM {
        return (to < VIA).then_some("which is in the RAM");
    }

    // Past the ROM's end, only the symbols can tell that the file has not been cut short.
    let is_in_rom = usize::from(to) < session.console().rom().len();
    let has_symbols = backtrace.iter().any(|caller| caller.file.is_some());
    let has_no_code = is_in_rom || has_symbols && session.source_line(to).is_none();
    has_no_code.then_some("where there is no code")
}
