//! Collects findings while a cartridge runs.
//!
//! A fault tends to recur in every frame. So findings of one kind at one address are counted as
//! one, and a message is given as a closure, which is called only the first time.

use super::report::{Finding, Kind, Severity};
use crate::Session;
use crate::inspect::{CallStack, Names};
use crate::symbols::{Site, Symbols, plain_name};

/// One mistake can offend at thousands of addresses.
const MOST_OF_A_KIND: usize = 20;
/// The run of a finding that belongs to none, and so has no instruction at its address.
const NO_RUN: u32 = 0;

/// Collects findings, and knows where the program is.
#[derive(Clone)]
pub(super) struct Log {
    findings: Vec<Finding>,
    names: Names,
    pub calls: CallStack,
    /// The programmer's latest instruction, which gets the blame. In the BIOS or the C library,
    /// that is the call.
    pub site: u16,
    /// The bank that it was in.
    pub bank: Option<u8>,
    pub run: u32,
    pub frame: u64,
}

impl Log {
    pub fn new(symbols: &Symbols) -> Self {
        let names = Names::new(symbols.clone());
        Log {
            findings: Vec::new(),
            calls: CallStack::new(&names),
            names,
            site: 0,
            bank: None,
            run: NO_RUN,
            frame: 0,
        }
    }

    /// In the order in which they were made.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Blames the present site for what can fail on a console.
    pub fn fault(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        self.add(kind, Severity::Fault, self.site, message);
    }

    /// Blames it for what may only look worse.
    pub fn advise(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        self.add(kind, Severity::Advice, self.site, message);
    }

    /// An address in the present site's bank.
    pub fn site_at(&self, address: u16) -> Site {
        let bank = self.bank;
        Site { bank, address }
    }

    pub fn add(
        &mut self,
        kind: Kind,
        severity: Severity,
        address: u16,
        message: impl FnOnce() -> String,
    ) {
        self.add_at(kind, severity, self.site_at(address), None, message);
    }

    /// `calls` are those at the site, if it is not the present.
    #[cold]
    pub fn add_at(
        &mut self,
        kind: Kind,
        severity: Severity,
        Site { bank, address }: Site,
        calls: Option<&CallStack>,
        message: impl FnOnce() -> String,
    ) {
        if !self.count_or_admit(kind, severity, Site { bank, address }, 1) {
            return;
        }

        let calls = calls.unwrap_or(&self.calls);
        let backtrace = match self.run {
            NO_RUN => Vec::new(),
            _ => self.names.backtrace_from(address, calls),
        };
        self.findings.push(Finding {
            kind,
            severity,
            address,
            bank,
            message: message(),
            run: self.run,
            frame: self.frame,
            count: 1,
            function: None,
            file: None,
            line: None,
            backtrace,
        });
    }

    /// Adds to the count of such a finding if there is one. Otherwise says whether it has room.
    fn count_or_admit(&mut self, kind: Kind, severity: Severity, site: Site, count: u64) -> bool {
        let mut alike = 0;
        for finding in &mut self.findings {
            if finding.kind != kind || finding.severity != severity {
                continue;
            }
            if finding.address == site.address && finding.bank == site.bank {
                finding.count += count;
                return false;
            }
            alike += 1;
        }
        alike < MOST_OF_A_KIND
    }

    /// Adds the findings of a later run, but for the header's, which both logs have.
    pub fn absorb(&mut self, later: &Log) {
        for finding in later.findings.iter().filter(|found| found.run != NO_RUN) {
            let Finding { bank, address, .. } = *finding;
            let site = Site { bank, address };
            if self.count_or_admit(finding.kind, finding.severity, site, finding.count) {
                self.findings.push(finding.clone());
            }
        }
    }

    /// For a finding that was not made as the cartridge ran.
    pub fn push(&mut self, mut finding: Finding, calls: &CallStack) {
        finding.backtrace = self.names.backtrace_from(finding.address, calls);
        let alike = self
            .findings
            .iter()
            .filter(|other| other.kind == finding.kind);
        if alike.count() < MOST_OF_A_KIND {
            self.findings.push(finding);
        }
    }

    /// What is logged next belongs to no instruction, run or frame.
    pub fn forget_place(&mut self) {
        self.site = 0;
        self.bank = None;
        self.run = NO_RUN;
        self.frame = 0;
    }

    /// Faults first, each with its function and line. They stay in the order in which they
    /// happened, so that a cause comes before its effects.
    pub fn into_findings(self, session: &Session) -> Vec<Finding> {
        let mut findings = self.findings;
        findings.sort_by_key(|finding| finding.severity);
        for finding in &mut findings {
            if finding.run != NO_RUN {
                add_source(finding, session);
            }
        }
        findings
    }
}

fn add_source(finding: &mut Finding, session: &Session) {
    let symbols = session.symbols.seen_from(Site {
        bank: finding.bank,
        address: finding.address,
    });
    if let Some(symbol) = symbols.containing(finding.address) {
        finding.function = Some(plain_name(symbol).into());
    }
    // The backtrace also knows of functions that were inlined.
    if let Some(innermost) = finding.backtrace.first()
        && innermost.file.is_some()
    {
        finding.function = Some(innermost.function.clone());
    }
    if let Some((file, line)) = symbols.line_at(finding.address) {
        finding.file = Some(file.into());
        finding.line = Some(line);
    }
}
