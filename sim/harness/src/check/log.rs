//! Collects findings while a cartridge runs.
//!
//! A fault tends to recur in every frame. So findings of one kind at one address are counted as
//! one, and a message is given as a closure, which is called only the first time.

use super::report::{Finding, Kind, Severity};
use crate::Session;
use crate::symbols::plain_name;

/// A crashed program can offend at thousands of addresses.
const MOST_OF_A_KIND: usize = 20;
/// The run of a finding that belongs to none, and so has no instruction at its address.
const NO_RUN: u32 = 0;

/// Collects findings, and knows where the program is.
#[derive(Clone, Default)]
pub(super) struct Log {
    findings: Vec<Finding>,
    /// The cartridge's latest instruction, which gets the blame. In the BIOS, that is the call.
    pub site: u16,
    pub run: u32,
    pub frame: u64,
}

impl Log {
    /// Blames the present site for what can fail on a console.
    pub fn fault(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        self.add(kind, Severity::Fault, self.site, message);
    }

    /// Blames it for what may only look worse.
    pub fn advise(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        self.add(kind, Severity::Advice, self.site, message);
    }

    #[cold]
    pub fn add(
        &mut self,
        kind: Kind,
        severity: Severity,
        address: u16,
        message: impl FnOnce() -> String,
    ) {
        let mut alike = 0;
        for finding in &mut self.findings {
            if finding.kind != kind || finding.severity != severity {
                continue;
            }
            if finding.address == address {
                finding.count += 1;
                return;
            }
            alike += 1;
        }
        if alike >= MOST_OF_A_KIND {
            return;
        }

        self.findings.push(Finding {
            kind,
            severity,
            address,
            message: message(),
            run: self.run,
            frame: self.frame,
            count: 1,
            function: None,
            file: None,
            line: None,
        });
    }

    /// What is logged next belongs to no instruction, run or frame.
    pub fn forget_place(&mut self) {
        self.site = 0;
        self.run = NO_RUN;
        self.frame = 0;
    }

    /// Faults first, each with its function and line.
    pub fn into_findings(self, session: &Session) -> Vec<Finding> {
        let mut findings = self.findings;
        findings.sort_by_key(|finding| (finding.severity, finding.kind));
        for finding in &mut findings {
            if finding.run != NO_RUN {
                add_source(finding, session);
            }
        }
        findings
    }
}

fn add_source(finding: &mut Finding, session: &Session) {
    if let Some(symbol) = session.symbols.containing(finding.address) {
        finding.function = Some(plain_name(symbol).into());
    }
    if let Some((file, line)) = session.source_line(finding.address) {
        finding.file = Some(file.into());
        finding.line = Some(line);
    }
}
