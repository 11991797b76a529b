//! A problem or a piece of advice, as the editor marks it.

use rotor_puzzle::{Advice, Fix, Problem, ProblemKind, Subject};
use serde::Serialize;

/// Those that a draft's file has, and that a fault in its text can be about.
const KEYS: [&str; 5] = ["name", "lesson", "tiles", "start", "exit"];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Remark {
    is_problem: bool,
    message: String,
    subject: Subject,
    cure: Option<Cure>,
}

/// A value that mends the problem.
#[derive(Serialize)]
struct Cure {
    key: &'static str,
    number: usize,
}

impl Remark {
    pub fn problem(message: String, subject: Subject) -> Self {
        Remark {
            is_problem: true,
            message,
            subject,
            cure: None,
        }
    }

    /// `file` is the text that has the problem.
    pub fn of_problem(problem: &Problem, file: &str) -> Self {
        let mut remark = Remark::problem(problem.cause().into(), problem.subject);
        if let Some(&Fix::Set { key, number }) = problem.fix.as_deref() {
            remark.cure = Some(Cure { key, number });
        }

        // Nobody sees the file in the editor, so the line's key stands for its number.
        if let (ProblemKind::Format, Some(place)) = (problem.kind, problem.place) {
            let line = file.lines().nth(place.line - 1).unwrap_or_default();
            if let Some(key) = KEYS.into_iter().find(|key| line.starts_with(key)) {
                remark.subject = Subject::Key(key);
            }
        }
        remark
    }

    pub fn of_advice(advice: &Advice) -> Self {
        Remark {
            is_problem: false,
            message: advice.message.clone(),
            subject: advice.subject,
            cure: None,
        }
    }
}
