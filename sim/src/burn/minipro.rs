//! Driving minipro, the free program for XGecu's chip programmers. It is run directly, never
//! through a shell.

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail};

const PROGRAM: &str = "minipro";
/// The long form, because `-u` meant the opposite in early versions. Those lift the protection
/// unasked.
const UNPROTECT: &str = "--unprotect";

/// With none plugged in, minipro must be told whose devices to list. The T48 has this one's too.
const USUAL_PROGRAMMER: [&str; 2] = ["-q", "tl866ii"];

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
        " not found",
        "minipro does not know that name: find the chip with `minipro -L NAME`, \
         and give it with --device",
    ),
    (
        "Invalid Chip ID",
        "the chip is not the make that was named, or is badly seated: \
         give the full name on it with --chip. \
         The `-y` that minipro offers is its own flag, which goes on with the wrong make's \
         voltages; rotor's `-y` only skips the question. If you are sure of the chip, make a file \
         with `rotor image`, and run minipro yourself",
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

/// What an installed minipro has told of itself.
pub struct Installed {
    has_programmer: bool,
    /// The names of the chips that it can write. Empty if it would not say.
    pub devices: Vec<String>,
}

/// Runs minipro with arguments that must not touch a chip. `None` if it is not installed.
fn ask(arguments: &[&str]) -> Result<Option<Output>> {
    let mut command = Command::new(PROGRAM);
    match command.args(arguments).stdin(Stdio::null()).output() {
        Ok(output) => Ok(Some(output)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error).context("cannot run minipro"),
    }
}

fn complains_of(output: &Output, symptom: &str) -> bool {
    String::from_utf8_lossy(&output.stderr).contains(symptom)
}

impl Installed {
    pub fn find() -> Result<Option<Installed>> {
        let Some(presence) = ask(&["-k"])? else {
            return Ok(None);
        };
        let is_unplugged = complains_of(&presence, "No programmer found");

        let mut arguments = Vec::new();
        if is_unplugged {
            arguments.extend(USUAL_PROGRAMMER);
        }
        arguments.push("-l");
        let list = ask(&arguments)?.context(NOT_INSTALLED)?;

        let names = String::from_utf8_lossy(&list.stdout);
        let name = |line: &str| line.trim().trim_end_matches("(custom)").to_owned();
        Ok(Some(Installed {
            // An early version has no `-k`, and lists nothing without a programmer.
            has_programmer: !is_unplugged && !complains_of(&list, "Error opening device"),
            devices: names.lines().map(name).collect(),
        }))
    }

    /// Fails unless a chip could be written now.
    pub fn require(installed: Option<&Installed>) -> Result<()> {
        match installed {
            None => bail!(NOT_INSTALLED),
            Some(installed) if !installed.has_programmer => bail!(NO_PROGRAMMER),
            Some(_) => Ok(()),
        }
    }
}

impl Minipro {
    pub fn new(device: &str, is_protected: bool) -> Result<Self> {
        let refuses_flag = |output: Output| complains_of(&output, "option");
        Ok(Minipro {
            device: device.into(),
            unprotect: is_protected && !ask(&[UNPROTECT, "-k"])?.is_some_and(refuses_flag),
        })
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

        let mut said = Vec::new();
        let mut buffer = [0; 256];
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
        let is_plain = |sign: char| sign.is_ascii_alphanumeric() || "-_./".contains(sign);

        formatter.write_str(PROGRAM)?;
        for argument in &self.0 {
            let argument = argument.to_string_lossy();
            if argument.chars().all(is_plain) {
                write!(formatter, " {argument}")?;
            } else {
                write!(formatter, " '{}'", argument.replace('\'', r"'\''"))?;
            }
        }
        Ok(())
    }
}
