//! The protocol's framing: a `Content-Length` header, an empty line, and that many bytes.

use std::io::{self, BufRead, Read, Write};

const LONGEST_HEADER: u64 = 1024;
const LARGEST_MESSAGE: u64 = 1 << 20;

/// A message's content, or why there is none.
pub type Received = Result<Vec<u8>, String>;

/// None at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Received> {
    let mut length = None;
    let mut has_header = false;
    loop {
        let mut line = Vec::new();
        input
            .by_ref()
            .take(LONGEST_HEADER)
            .read_until(b'\n', &mut line)
            .ok()?;
        if line.is_empty() {
            return None;
        }

        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if line.trim().is_empty() && has_header {
            break;
        }
        has_header |= !line.trim().is_empty();

        // The rest of a message whose length was wrong may come before the next one's header.
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse::<u64>().ok();
        }
    }

    let Some(length) = length else {
        return Some(Err("the message has no Content-Length".into()));
    };
    let mut content = input.take(length);
    if length > LARGEST_MESSAGE {
        io::copy(&mut content, &mut io::sink()).ok()?;
        return Some(Err(format!(
            "a message may have up to {LARGEST_MESSAGE} bytes"
        )));
    }

    let mut bytes = Vec::new();
    content.read_to_end(&mut bytes).ok()?;
    Some(Ok(bytes))
}

pub fn write(output: &mut impl Write, message: &serde_json::Value) -> io::Result<()> {
    let content = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{content}", content.len())?;
    output.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_good_message_is_found_after_any_noise() {
        let pieces = [
            "Content-Length:",
            " 7 ",
            "-1",
            "x",
            "\r\n",
            "\n",
            "{",
            "\u{E9}",
            ":",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut input = Vec::new();
            for _ in 0..random.usize(..12) {
                input.extend(random.choice(pieces).unwrap().bytes());
            }

            // A length in the noise may swallow the start of the first.
            for number in [1, 2] {
                write(&mut input, &number.into()).unwrap();
            }
            let mut rest = &input[..];
            let last = std::iter::from_fn(|| read(&mut rest)).last();
            assert_eq!(last, Some(Ok(b"2".into())), "{}", input.escape_ascii());
        }
    }
}
