//! With `-g`, a function's scopes and the variables in them.

use super::{Object, SlotId, Table, Width, id};
use crate::source::{Mark, Span};
use std::rc::Rc;

id!(ScopeId);

#[derive(Clone, PartialEq)]
pub struct Outline {
    /// Each comes after the one that it is in.
    pub scopes: Table<ScopeId, Scope>,
    /// That of each mark.
    marked_scopes: Vec<ScopeId>,
}

#[derive(Clone, PartialEq)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind,
}

#[derive(Clone, PartialEq)]
pub enum ScopeKind {
    Function(Rc<str>),
    Inlined {
        name: Rc<str>,
        call: Span,
    },
    /// From a declaration to the end of its block.
    Variable(Variable),
}

#[derive(Clone, PartialEq)]
pub struct Variable {
    pub name: Rc<str>,
    /// Into the program's `Declarations::local_types`.
    pub type_index: usize,
    /// `None` unless it is a number or a pointer.
    pub width: Option<Width>,
    /// A slot still names its variable after promotion has left it unused.
    pub home: Object,
}

/// What has been added to a callee's marks, now that it is inlined.
#[derive(Clone, Copy)]
pub struct MarkShift(usize);

impl MarkShift {
    pub fn apply(self, mark: &mut Mark) {
        let Some(index) = mark.index() else {
            return;
        };
        let is_vague = mark.exact_index().is_none();
        *mark = Mark::new(index + self.0);
        if is_vague {
            mark.make_vague();
        }
    }
}

impl Outline {
    pub const FUNCTION: ScopeId = ScopeId(0);

    pub fn new(name: Rc<str>) -> Outline {
        let function = Scope {
            parent: None,
            kind: ScopeKind::Function(name),
        };
        Outline {
            scopes: [function].into_iter().collect(),
            marked_scopes: Vec::new(),
        }
    }

    pub fn add_scope(&mut self, parent: ScopeId, kind: ScopeKind) -> ScopeId {
        let parent = Some(parent);
        self.scopes.push(Scope { parent, kind })
    }

    pub fn add_mark(&mut self, scope: ScopeId) -> Mark {
        self.marked_scopes.push(scope);
        Mark::new(self.marked_scopes.len() - 1)
    }

    /// A new mark with the same scope.
    pub fn add_mark_like(&mut self, mark: Mark) -> Mark {
        self.add_mark(self.scope_of(mark))
    }

    pub fn scope_of(&self, mark: Mark) -> ScopeId {
        mark.index()
            .map_or(Outline::FUNCTION, |index| self.marked_scopes[index])
    }

    /// A scope and all that it is in, from the inside.
    pub fn around(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| self.scopes[inner].parent)
    }

    /// Those of the functions that it is inlined in too.
    pub fn variables_at(&self, scope: ScopeId) -> impl Iterator<Item = (ScopeId, &Variable)> {
        self.around(scope)
            .filter_map(|id| match &self.scopes[id].kind {
                ScopeKind::Variable(variable) => Some((id, variable)),
                _ => None,
            })
    }

    /// Takes in a callee's scopes and marks. `slots` has the numbers that its slots have here.
    pub fn inline(
        &mut self,
        callee: &Outline,
        call: Span,
        slots: &Table<SlotId, SlotId>,
    ) -> MarkShift {
        let mut scopes: Table<ScopeId, ScopeId> = Table::default();
        for scope in callee.scopes.values() {
            let mut kind = scope.kind.clone();
            match &mut kind {
                ScopeKind::Function(name) => {
                    let name = name.clone();
                    kind = ScopeKind::Inlined { name, call };
                }
                ScopeKind::Variable(Variable {
                    home: Object::Slot(slot),
                    ..
                }) => *slot = slots[*slot],
                _ => {}
            }
            let parent = scope
                .parent
                .map_or(self.scope_of(call.mark), |parent| scopes[parent]);
            scopes.push(self.add_scope(parent, kind));
        }

        let shift = MarkShift(self.marked_scopes.len());
        for &scope in &callee.marked_scopes {
            self.add_mark(scopes[scope]);
        }
        shift
    }
}
