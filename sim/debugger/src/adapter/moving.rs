//! Requests that move the program, and what is said when it stops.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::memory::reference;
use super::{Outbox, THREAD, Target};
use crate::breakpoints::Group;
use crate::debugger::{Motion, Stride};
use crate::search::Reason;

/// A wider variable is not shown as one number.
const WIDEST_NUMBER: usize = 4;

#[derive(Deserialize)]
pub struct StepArguments {
    granularity: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StackArguments {
    #[serde(default)]
    start_frame: usize,
    /// 0 is all.
    #[serde(default)]
    levels: usize,
}

impl Target {
    pub fn begin(&mut self, command: &str, arguments: StepArguments) -> Result<Value> {
        self.ensure_stopped()?;
        let stride = match arguments.granularity.as_deref() {
            Some("instruction") => Stride::Instruction,
            _ => Stride::Line,
        };
        self.debugger.begin(match command {
            "next" => Motion::Over(stride),
            "stepIn" => Motion::In(stride),
            "stepOut" => Motion::Out,
            "stepBack" => Motion::Back(stride),
            "reverseContinue" => Motion::ContinueBackwards,
            _ => Motion::Continue,
        });
        Ok(json!({ "allThreadsContinued": true }))
    }

    pub fn pause(&mut self, outbox: &mut Outbox) -> Result<Value> {
        if self.debugger.is_moving() {
            let reason = self.debugger.pause();
            self.announce(reason, outbox);
        }
        Ok(json!({}))
    }

    pub fn announce(&mut self, reason: Reason, outbox: &mut Outbox) {
        self.frames = self.debugger.frames();
        self.containers.clear();
        self.trouble = None;

        let mut hit = Vec::new();
        let (name, description) = match reason {
            Reason::Entry => ("entry", None),
            Reason::Step => ("step", None),
            Reason::Pause => ("pause", None),
            Reason::Drawing => ("goto", Some("Drawing the line that you clicked".into())),
            Reason::Beginning => (
                "entry",
                Some("At the start: nothing earlier stops the program".into()),
            ),
            Reason::Breakpoint(id, group) => {
                hit.push(id);
                let name = match group {
                    Group::Source(_) => "breakpoint",
                    Group::Functions => "function breakpoint",
                    Group::Instructions => "instruction breakpoint",
                };
                (name, None)
            }
            Reason::Data { id, written } => {
                hit.push(id);
                ("data breakpoint", self.describe_access(id, written))
            }
            Reason::Trouble(kind, message) => {
                let description = format!("{kind}: {message}");
                self.trouble = Some((kind, message));
                ("exception", Some(description))
            }
        };

        let mut body = json!({
            "reason": name,
            "threadId": THREAD,
            "allThreadsStopped": true,
            "hitBreakpointIds": hit,
        });
        if let Some(description) = description {
            let frame = self.debugger.now.console().picture().number + 1;
            outbox.say(format_args!("Frame {frame}: {description}"));
            body["description"] = description.clone().into();
            body["text"] = description.into();
        }
        outbox.event("stopped", body);
    }

    /// The program is stopped just before the access.
    fn describe_access(&self, id: u64, written: Option<Vec<u8>>) -> Option<String> {
        let mut breakpoints = self.debugger.breakpoints.data.iter();
        let breakpoint = breakpoints.find(|breakpoint| breakpoint.id == id)?;
        let name = &breakpoint.name;
        let Some(new) = written else {
            return Some(format!("About to read {name}"));
        };
        let Some(is_signed) = breakpoint.is_signed else {
            return Some(format!("About to write the byte that holds {name}"));
        };
        if new.len() > WIDEST_NUMBER {
            return Some(format!("About to write {name}"));
        }

        let probe = self.debugger.now.console().probe();
        let addresses = breakpoint.addresses.clone();
        let old: Vec<u8> = addresses.map(|address| probe.peek(address)).collect();
        let [old, new] = [old, new].map(|bytes| {
            let is_negative = is_signed && bytes[0] >= 0x80;
            let sign = -i64::from(is_negative);
            bytes
                .iter()
                .fold(sign, |number, &byte| number << 8 | i64::from(byte))
        });
        Some(format!("About to write {name}: {old} -> {new}"))
    }

    pub fn describe_trouble(&self) -> Result<Value> {
        let (kind, message) = self.trouble.as_ref().context("there is no fault here")?;
        Ok(json!({ "exceptionId": kind, "description": message, "breakMode": "always" }))
    }

    pub fn stack_trace(&self, arguments: StackArguments) -> Result<Value> {
        self.ensure_stopped()?;
        let most = if arguments.levels == 0 {
            usize::MAX
        } else {
            arguments.levels
        };

        let mut described = Vec::new();
        for (index, frame) in self
            .frames
            .iter()
            .enumerate()
            .skip(arguments.start_frame)
            .take(most)
        {
            let mut name = frame.name.clone();
            for twin in &frame.twins {
                name += &format!(", or {twin}");
            }

            // Some clients take 0 for no frame.
            let mut fields = json!({
                "id": index + 1,
                "name": name,
                "line": 0,
                "column": 0,
                "instructionPointerReference": reference(frame.bank, frame.registers.pc),
            });
            if let Some(line) = &frame.line
                && let Some(source) = self.source_of(line)
            {
                fields["source"] = source;
                fields["line"] = line.number.into();
                fields["column"] = 1.into();
            } else {
                fields["presentationHint"] = "subtle".into();
            }
            described.push(fields);
        }
        Ok(json!({ "stackFrames": described, "totalFrames": self.frames.len() }))
    }
}
