//! `cargo xtask dist`: a folder with all that it takes to make the cartridges.

mod print;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use rotor_chips::{CHIPS, Checksums};
use sha2::{Digest, Sha256};

use crate::cargo::Rotor;
use crate::files::{self, project};
use crate::{Verdict, build};

/// By path within the release.
type Contents = BTreeMap<String, Vec<u8>>;

pub fn run(out: &mut impl Write) -> Result<Verdict> {
    build::run(&build::Arguments::default(), out)?;
    Rotor::Development.build()?;

    let mut contents = Contents::new();
    for game in build::games()? {
        if !add_game(&game, &mut contents)? {
            writeln!(
                out,
                "`rotor check {game}` finds a fault, so no release was written"
            )?;
            return Ok(Verdict::Failed);
        }
    }
    for (name, source) in [
        ("burning.md", "docs/burning.md"),
        ("checking.md", "docs/checking.md"),
        ("LICENSE-APACHE", "LICENSE-APACHE"),
        ("LICENSE-MIT", "LICENSE-MIT"),
    ] {
        contents.insert(name.into(), files::read(&project(source))?);
    }
    contents.insert("SHA256SUMS".into(), sha256_sums(&contents).into());

    let folder = project("target/dist");
    if folder.exists() {
        std::fs::remove_dir_all(&folder).context("cannot remove the earlier target/dist")?;
    }
    for (name, bytes) in &contents {
        files::update(&folder.join(name), bytes)?;
    }
    writeln!(out, "{}: {} files", files::shown(&folder), contents.len())?;
    Ok(Verdict::Fine)
}

/// As `sha256sum` prints them.
fn sha256_sums(contents: &Contents) -> String {
    let mut sums = String::new();
    for (name, bytes) in contents {
        sums += &format!("{:x}  {name}\n", Sha256::digest(bytes));
    }
    sums
}

/// Returns whether the game passes the console checks.
fn add_game(game: &str, contents: &mut Contents) -> Result<bool> {
    let mut add = |name: &str, bytes: Vec<u8>| contents.insert(format!("{game}/{name}"), bytes);
    let rom = files::read(&project(&format!("target/cart/{game}.bin")))?;
    let mut checksums = String::new();
    for (chip, image) in CHIPS
        .iter()
        .filter_map(|chip| Some((chip.name, chip.image(&rom).ok()?)))
    {
        checksums += &format!("{game}-{chip}.bin: {}\n", Checksums::of(&image));
        add(&format!("chips/{game}-{chip}.bin"), image);
    }
    add("chips/checksums.txt", checksums.into());
    add(&format!("{game}.bin"), rom);

    let manual = String::from_utf8(files::read(&project(&format!("docs/games/{game}.md")))?)?;
    add("label.svg", print::label(&manual).into());
    add("manual.html", print::manual(&manual).into());
    let overlay = project("target/cart/generated")
        .join(game)
        .join("overlay.svg");
    rotor(&["overlay", game, "-o"], Some(&overlay))?;
    add("overlay.svg", files::read(&overlay)?);

    let (is_ready, report) = rotor(&["check", game], None)?;
    add("check.txt", report);
    add("check.json", rotor(&["check", game, "--json"], None)?.1);
    Ok(is_ready)
}

/// Whether it found its input fine, and what it printed.
fn rotor(arguments: &[&str], path: Option<&Path>) -> Result<(bool, Vec<u8>)> {
    let output = Rotor::Development
        .command()
        .args(arguments)
        .args(path)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(
        matches!(output.status.code(), Some(0 | 1)),
        "`rotor {}` failed",
        arguments.join(" ")
    );
    Ok((output.status.success(), output.stdout))
}
