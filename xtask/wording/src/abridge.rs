//! Cuts the over-long lines of a message, which come of quoting a user's file.

/// In characters. No message of ours is this long without a quotation in it.
const LONGEST_LINE: usize = 600;
/// What is kept of each end of a longer one.
const END: usize = 200;
/// What is kept of a line of TOML, on each side of the first mark below it.
const CONTEXT: usize = 50;

/// The message with `…` in place of what is cut. A line of TOML keeps the part that is marked.
pub fn abridged(message: &str) -> String {
    let mut kept = Vec::new();
    let mut lines = message.split('\n').peekable();
    while let Some(line) = lines.next() {
        match lines.next_if(|next| is_marks(next)) {
            Some(marks) => kept.extend(around_mark(line, marks)),
            None => kept.push(both_ends(line)),
        }
    }
    kept.join("\n")
}

/// Such as `  |     ^^^`.
fn is_marks(line: &str) -> bool {
    line.ends_with('^') && line.trim_end_matches('^').trim() == "|"
}

fn both_ends(line: &str) -> String {
    let length = line.chars().count();
    if length <= LONGEST_LINE {
        return line.into();
    }
    format!("{}…{}", part(line, 0, END), part(line, length - END, END))
}

fn around_mark(line: &str, marks: &str) -> [String; 2] {
    // Both start with a margin, such as `12 | `.
    let margin = marks.find('|').unwrap_or(0) + "| ".len();
    let first_mark = marks.find('^').unwrap_or(0);
    let length = line.chars().count();
    if length <= margin + 3 * CONTEXT {
        return [line.into(), marks.into()];
    }

    let start = first_mark.saturating_sub(CONTEXT).max(margin);
    let is_cut_before = start > margin;
    let is_cut_after = start + 2 * CONTEXT < length;
    let window = |text: &str, ellipsis: &str| {
        let before = if is_cut_before { ellipsis } else { "" };
        let after = if is_cut_after { ellipsis } else { "" };
        let middle = part(text, start, 2 * CONTEXT);
        format!("{}{before}{middle}{after}", part(text, 0, margin))
    };
    [window(line, "…"), window(marks, " ").trim_end().into()]
}

fn part(text: &str, start: usize, length: usize) -> String {
    text.chars().skip(start).take(length).collect()
}
