//! `rotor`: plays Vectrex cartridges in a window, and runs them without one.
//!
//! This is where the simulator meets files, the clock, the screen, sound and pads. It treats every
//! ROM alike: all that it knows of the bundled games is their names, images, symbols, overlays and
//! level files.

mod archive;
mod bios;
mod burn;
mod capture;
mod cartridge;
mod check;
mod dap;
mod files;
mod hardware;
mod image;
mod interrupt;
mod library;
mod new;
mod overlay;
mod packs;
mod print;
mod run;
mod save_file;
mod settings;
mod sources;
mod switched;
mod system;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use rotor_designer::{Refused, levels, pack, solve};

use crate::packs::BuiltIn;

const EXAMPLES: &str = "\
Examples:
  rotor                                      Play ROTOR; Escape opens the menu
  rotor numeris                              Play another bundled game
  rotor new my-game                          Start a game of your own
  rotor game.bin --watch                     Play your own, and reload it when it changes
  rotor mine.toml --watch                    Prove and play a level of your own, as you edit it
  rotor best.rec                             Watch a recording
  rotor run rotor --frames 500 --png a.png   Run for 10 s without a window, and keep the last \
                                             picture
  rotor run game.bin --script test.txt       Test a cartridge

Exit status: 0 fine, 1 the input was read and failed, 2 bad usage or unreadable input.";

const DAP_EXAMPLE: &str = "\
Your editor starts this, and then sends a `launch` request. Example:
  {\"program\": \"game.bin\", \"script\": \"test.txt\", \"stopOnEntry\": true}

It may also have `bios`, `window: false`, and `args`, a list of rotor's flags for the console.
For local variables and structs, build with `vxcc -g`.";

const COMPLETIONS_EXAMPLE: &str = "\
Example:
  rotor completions bash > ~/.local/share/bash-completion/completions/rotor";

/// A Vectrex simulator, with ROTOR and three more puzzles built in
#[derive(Parser)]
#[command(name = "rotor", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: window::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game of your own, from a small one that works
    New(new::Args),
    /// Run a cartridge without a window: test, trace, profile or picture it
    Run(Box<run::Args>),
    /// Look for what works in an emulator and fails on a console
    Check(check::Args),
    /// Debug a cartridge from an editor, by the Debug Adapter Protocol on standard input and output
    #[command(after_help = DAP_EXAMPLE)]
    Dap,
    /// Prove level files, mend them, or invent new ones
    Levels(levels::Arguments),
    /// Find the shortest solution of a position, or the way out of a labyrinth
    Solve(solve::Arguments),
    /// Prove level files, and write a cartridge of them
    Pack(pack::Arguments),
    /// Write a cartridge as an image for an EPROM or flash chip
    Image(image::Args),
    /// Check a cartridge, write it to a chip through minipro, and read it back
    Burn(burn::Args),
    /// Write a game's overlay as a true-size SVG, to print
    Overlay(overlay::Args),
    /// Write a game's overlay, label, box and manual, ready to print
    Print(print::Args),
    /// Write the free BIOS, for MAME and other emulators
    Bios(bios::Args),
    /// Print the default settings, and where to keep your own
    #[command(after_help = "Example:\n  rotor settings > mine.toml\n  rotor --settings mine.toml")]
    Settings,
    /// Print a script that completes rotor's arguments in a shell
    #[command(after_help = COMPLETIONS_EXAMPLE)]
    Completions { shell: clap_complete::Shell },
}

fn execute(cli: Cli) -> Result<ExitCode> {
    let out = &mut io::stdout();
    match cli.command {
        None => window::play(cli.play)?,
        Some(Command::New(args)) => new::run(&args)?,
        Some(Command::Run(args)) => return run::run(&args),
        Some(Command::Check(args)) => return check::run(&args),
        Some(Command::Dap) => dap::run()?,
        Some(Command::Levels(args)) => return Ok(levels::run(&args, &BuiltIn, None, out)?.into()),
        Some(Command::Solve(args)) => return Ok(solve::run(&args, out)?.into()),
        Some(Command::Pack(args)) => return Ok(pack::run(&args, &BuiltIn, out)?.into()),
        Some(Command::Image(args)) => return image::run(&args),
        Some(Command::Burn(args)) => return burn::run(&args),
        Some(Command::Overlay(args)) => overlay::write_svg(&args)?,
        Some(Command::Print(args)) => print::run(&args)?,
        Some(Command::Bios(args)) => bios::write(&args)?,
        Some(Command::Settings) => settings::print_defaults()?,
        Some(Command::Completions { shell }) => {
            // clap_complete panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "rotor", &mut script);
            files::print(script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed one.
fn tell(message: impl std::fmt::Display) {
    let message = rotor_wording::abridged(&message.to_string());
    writeln!(io::stderr(), "{message}").ok();
}

/// An error from reading TOML or JSON, in words for the file's author.
fn explain(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow::Error::msg(rotor_wording::plain(error))
}

/// The error and its causes. Some libraries' errors already end with their cause, which is then
/// not given again.
fn describe(error: &anyhow::Error) -> String {
    let mut message = error.to_string();
    for cause in error.chain().skip(1) {
        let cause = cause.to_string();
        if !message.ends_with(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    rotor_wording::abridged(&message)
}

fn main() -> ExitCode {
    execute(Cli::parse()).unwrap_or_else(|error| {
        if let Some(interrupted) = error.downcast_ref::<interrupt::Interrupted>() {
            interrupted.pass_on();
        }
        if let Some(refusal) = error.downcast_ref::<Refused>() {
            // Its lines start with file:line:column, for editors.
            tell(refusal);
            return ExitCode::FAILURE;
        }
        if let Some(script) = error.downcast_ref::<hardware::BadScript>() {
            tell(script);
            return ExitCode::from(2);
        }
        // Whoever closed the pipe, such as `head`, has seen all that they want.
        if error
            .downcast_ref::<io::Error>()
            .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
        {
            tell(format_args!("error: {}", describe(&error)));
        }
        ExitCode::from(2)
    })
}
