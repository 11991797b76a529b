//! Driving minipro, the free program for XGecu's chip programmers. It is run directly, never
//! through a shell.

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

const PROGRAM: &str = "minipro";
/// The long form, because `-u` meant the opposite in early versions. Those lift the protection
/// unasked.
const UNPROTECT: &str = "--unprotect";

const NOT_INSTALLED: &str = "minipro is not installed, or not on PATH. \
                             Get it from https://gitlab.com/DavidGriffith/minipro, \
                             or make a file with `rotor image` for your programmer's own software";
const NO_PROGRAMMER: &str = "minipro finds no programmer. Plug it in, without a hub if you can; \
                             on Linux, install minipro's udev rules";

/// What minipro says, and what to do about it.
const HINTS: [(&str, &str); 5] = [
    ("No programmer found", NO_PROGRAMMER),
    ("Error opening device", NO_PROGRAMMER),
    (
        "not found!",
        "minipro does not know that name: find the chip with `minipro -L NAME`, \
         and give it with --device",
    ),
    (
        "Invalid Chip ID",
        "the chip is not the make that was named, or is badly seated: \
         give the full name on it with --chip",
    ),
    (
        "Verification failed",
        "the chip did not take the data: an EPROM must be erased first, \
         and may need its exact name",
    ),
];

pub struct Minipro {
    device: String,
    unprotect: bool,
}

/// One run of minipro. `Display` gives it as a shell would take it.
pub struct Step(Vec<OsString>);

/// What minipro prints for these arguments, which must not touch a chip.
fn ask(arguments: &[&str]) -> Result<String> {
    match Command::new(PROGRAM)
        .args(arguments)
        .stdin(Stdio::null())
        .output()
    {
        Ok(output) => {
            Ok(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
        }
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(NOT_INSTALLED),
        Err(error) => Err(error).context("cannot run minipro"),
    }
}

impl Minipro {
    pub fn new(device: &str, unprotect: bool) -> Self {
        Minipro {
            device: device.into(),
            unprotect,
        }
    }

    /// Makes sure of the program and the programmer, and adapts to an early version.
    pub fn find(&mut self) -> Result<()> {
        if ask(&["-k"])?.contains("No programmer found") {
            bail!(NO_PROGRAMMER);
        }
        self.unprotect = self.unprotect && !ask(&[UNPROTECT, "-k"])?.contains("option");
        Ok(())
    }

    pub fn write(&self, image: &Path) -> Step {
        let options = ["-p", &self.device]
            .into_iter()
            .chain(self.unprotect.then_some(UNPROTECT))
            .chain(["-w"]);
        Step(options.map(OsString::from).chain([image.into()]).collect())
    }

    pub fn read(&self, into: &Path) -> Step {
        Step(vec![
            "-p".into(),
            (&self.device).into(),
            "-r".into(),
            into.into(),
        ])
    }
}

impl Step {
    /// Shows minipro's progress as it comes. The inner error says why minipro failed.
    pub fn run(&self) -> Result<Result<(), String>> {
        let mut child = Command::new(PROGRAM)
            .args(&self.0)
            .stdin(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .context("cannot run minipro")?;
        let (mut said, mut buffer) = (Vec::new(), [0; 256]);
        let mut progress = child.stderr.take().expect("it was piped");
        while let Ok(length @ 1..) = progress.read(&mut buffer) {
            // A closed terminal is no reason to stop in the middle of a chip.
            std::io::stderr().write_all(&buffer[..length]).ok();
            said.extend(&buffer[..length]);
        }
        if child.wait()?.success() {
            return Ok(Ok(()));
        }
        let said = String::from_utf8_lossy(&said);
        let hint = HINTS
            .iter()
            .find(|(symptom, _)| said.contains(symptom))
            .map_or("its own message is above", |(_, hint)| hint);
        Ok(Err(format!("`{self}` failed: {hint}")))
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(PROGRAM)?;
        self.0
            .iter()
            .map(|argument| argument.to_string_lossy())
            .try_for_each(|argument| {
                if argument.chars().all(|character| {
                    character.is_ascii_alphanumeric() || "-_./".contains(character)
                }) {
                    write!(formatter, " {argument}")
                } else {
                    write!(formatter, " '{}'", argument.replace('\'', r"'\''"))
                }
            })
    }
}
