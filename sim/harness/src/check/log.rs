//! Collecting findings while a cartridge runs.

use super::report::{Finding, Kind, Severity};
use crate::Session;
use crate::symbols::plain_name;

/// A crashed program can offend at thousands of addresses.
const MOST_OF_A_KIND: usize = 20;

/// Collects findings, and knows where the program is.
#[derive(Clone, Default)]
pub(super) struct Log {
    findings: Vec<Finding>,
    /// The cartridge's latest instruction.
    pub site: u16,
    pub run: u32,
    pub frame: u64,
}

impl Log {
    pub fn fault(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        self.add(kind, Severity::Fault, self.site, message);
    }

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
        for finding in self
            .findings
            .iter_mut()
            .filter(|finding| (finding.kind, finding.severity) == (kind, severity))
        {
            if finding.address == address {
                finding.count += 1;
                return;
            }
            alike += 1;
        }
        if alike < MOST_OF_A_KIND {
            let (run, frame, message) = (self.run, self.frame, message());
            self.findings.push(Finding {
                kind,
                severity,
                address,
                message,
                run,
                frame,
                count: 1,
                function: None,
                file: None,
                line: None,
            });
        }
    }

    /// Faults first, each with its function and line.
    pub fn into_findings(mut self, session: &Session) -> Vec<Finding> {
        self.findings
            .sort_by_key(|finding| (finding.severity, finding.kind));
        for finding in self.findings.iter_mut().filter(|finding| finding.run > 0) {
            finding.function = session
                .symbols
                .containing(finding.address)
                .map(|symbol| plain_name(symbol).into());
            (finding.file, finding.line) = session
                .source_line(finding.address)
                .map(|(file, line)| (file.into(), line))
                .unzip();
        }
        self.findings
    }
}
