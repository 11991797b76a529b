//! Where the program's statements and functions are.

use std::collections::BTreeSet;
use std::sync::Arc;

use vectrex_harness::Session;
use vectrex_harness::inspect::{CodeMap, InlinedCall, Line, Names};
use vectrex_spec::debug::Part;
use vectrex_spec::entries::ENTRIES;
use vectrex_spec::memory::ADDRESSES;
use vectrex_spec::source::{Scope, ScopeKind, Source};
use vectrex_spec::symbols::SymbolKind;

/// An address, which with a bank means only what is there while that bank shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub bank: Option<u8>,
    pub address: u16,
}

impl Site {
    pub fn shows_in(self, bank: Option<u8>) -> bool {
        self.bank.is_none() || bank.is_none() || self.bank == bank
    }
}

/// The start of one, in the programmer's own source.
#[derive(Clone, Debug)]
pub struct Statement {
    pub site: Site,
    pub line: Line,
    /// The calls that have been inlined round it, from the outermost.
    pub inlined: Vec<InlinedCall>,
}

pub struct Code {
    pub names: Names,
    pub map: CodeMap,
    /// In the order of their sites.
    statements: Vec<Statement>,
    /// Whether any bank has one there.
    is_statement: Vec<bool>,
}

impl Code {
    pub fn new(session: &Session) -> Self {
        let names = Names::of(session);
        let mut statements = Vec::new();
        let mut is_statement = vec![false; ADDRESSES];
        for part in names.parts() {
            for address in statement_addresses(part) {
                let bank = part.bank;
                let Some(line) = names.line_at(bank, address) else {
                    continue;
                };
                is_statement[usize::from(address)] = true;
                statements.push(Statement {
                    site: Site { bank, address },
                    line,
                    inlined: names.inlined_calls(bank, address),
                });
            }
        }

        statements.sort_by_key(|statement| statement.site);
        Code {
            names,
            map: CodeMap::of(session),
            statements,
            is_statement,
        }
    }

    #[inline]
    pub fn statement_at(&self, bank: Option<u8>, address: u16) -> Option<&Statement> {
        if !self.is_statement[usize::from(address)] {
            return None;
        }
        let find = |bank| {
            let site = Site { bank, address };
            let found = self.statements.binary_search_by_key(&site, |one| one.site);
            found.ok().map(|index| &self.statements[index])
        };
        find(bank).or_else(|| find(None))
    }

    /// Whether no statement of this inlined call comes before this address.
    pub fn starts(&self, call: &InlinedCall, address: u16) -> bool {
        let is_inside = |one: &&Statement| one.inlined.iter().any(|its| its.scope == call.scope);
        let first = self.statements.iter().find(is_inside);
        first.is_some_and(|first| first.site.address == address)
    }

    /// The names of the programmer's sources.
    pub fn files(&self) -> BTreeSet<Arc<str>> {
        let statements = self.statements.iter();
        statements.map(|one| one.line.file.clone()).collect()
    }

    /// The first line from this one on that has code, and each place where the program enters it.
    pub fn places_of_line(&self, file: &str, number: u32) -> Option<(u32, Vec<Site>)> {
        let calls = self.inlined_calls();
        let own_lines = self.statements.iter().map(|statement| &statement.line);
        let lines = own_lines.chain(calls.iter().map(|(line, _)| line));
        let later = lines.filter(|line| &*line.file == file && line.number >= number);
        let line = later.min_by_key(|line| line.number)?;

        // A run of statements on one line stops only at its first.
        let runs = self.statements.chunk_by(|one, next| one.line == next.line);
        let starts = runs.map(|run| &run[0]).filter(|first| first.line == *line);
        let mut sites: Vec<_> = starts.map(|first| first.site).collect();

        // All its code may be that of a macro, or of a function that was inlined.
        if sites.is_empty() {
            let on_line = calls.iter().filter(|(call, _)| call == line);
            sites.extend(on_line.map(|(_, site)| site));
        }
        Some((line.number, sites))
    }

    /// The line of each, and where its body starts.
    fn inlined_calls(&self) -> Vec<(Line, Site)> {
        let mut calls = Vec::new();
        for part in self.names.parts() {
            for scope in &part.source.scopes {
                if let ScopeKind::Inlined {
                    call_file,
                    call_line,
                    ..
                } = &scope.kind
                    && let Some(address) = first_statement(scope, &part.source)
                {
                    let line = Line {
                        file: call_file.clone(),
                        number: *call_line,
                    };
                    let bank = part.bank;
                    calls.push((line, Site { bank, address }));
                }
            }
        }
        calls
    }

    /// The start of a function and of each inlined copy of it, of a label, or of a BIOS entry.
    pub fn places_of_function(&self, wanted: &str) -> Vec<Site> {
        let mut sites = Vec::new();
        for part in self.names.parts() {
            let bank = part.bank;
            for scope in &part.source.scopes {
                if let ScopeKind::Function { name } | ScopeKind::Inlined { name, .. } = &scope.kind
                    && name == wanted
                    && let Some(address) = first_statement(scope, &part.source)
                {
                    sites.push(Site { bank, address });
                }
            }
        }
        if !sites.is_empty() {
            return sites;
        }

        for part in self.names.parts() {
            let symbols = &part.symbols;
            let label = symbols.get(&format!("_{wanted}")).or(symbols.get(wanted));
            if let Some(label) = label.filter(|label| label.kind == SymbolKind::Code) {
                sites.push(Site {
                    bank: part.bank,
                    address: label.address,
                });
            }
        }
        if let Some(entry) = ENTRIES.iter().find(|entry| entry.name == wanted) {
            sites.push(Site {
                bank: None,
                address: entry.address,
            });
        }
        sites
    }
}

/// Parameters can be read only from there on. Failing that, the first instruction.
fn first_statement(scope: &Scope, source: &Source) -> Option<u16> {
    let is_inside = |address: &u16| scope.code.iter().any(|code| code.contains(address));
    let first = source.statements.iter().copied().find(is_inside);
    first.or(scope.code.iter().map(|code| code.start).min())
}

/// Without `-g`, each run of instructions from one line counts as a statement.
fn statement_addresses(part: &Part) -> Vec<u16> {
    if part.source.statements.is_empty() {
        let ranges = part.symbols.lines().iter();
        return ranges.map(|range| range.address).collect();
    }
    part.source.statements.clone()
}
