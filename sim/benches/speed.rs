//! How fast the simulator runs and draws ROTOR in play, beside its peers where they are installed.
//!
//! `ROTOR_MAME` is the path of MAME. `ROTOR_VECX` is the path of a program that runs vecx with no
//! window: given a ROM, a BIOS and a number of frames of 30,000 cycles, it runs them with button 4
//! down for the first 3 of every 25. Host instructions are counted if valgrind is on the PATH.
//!
//! `ROTOR_CARTRIDGES` lists further ROMs to measure, as `PATH` does. `ROTOR_EARLIER` is the path of
//! another build's `rotor`, whose `run` and `check` are timed beside this one's.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use vectrex_display::{Sheet, Tube};
use vectrex_emulator::FRAME_CYCLES;
use vectrex_harness::{Controller, Session};

/// Each figure is the difference between a long run and one of this many frames, which leaves out
/// start-up and the title.
const SHORT: u64 = 500;
const LONG: u64 = SHORT + 6000;
const HOUR: u64 = 3600 * 50;
const TRIES: usize = 5;

fn rom(name: &str) -> Result<Vec<u8>> {
    match name {
        "rotor" => Ok(rotor_cart::GAMES[0].rom.into()),
        "restless" => Ok(restless()),
        path => std::fs::read(path).with_context(|| format!("cannot read {path}")),
    }
}

/// A cartridge that draws for ever, and never waits for the frame timer or restarts it.
fn restless() -> Vec<u8> {
    let source = "
        fcc \"g GCE 2026\"
        fcb $80,$FF,$8F,0
again   jsr $F354   ; Reset0Ref
        jsr $F2A9   ; Intensity_7F
        jsr $F517   ; Random
        tfr a,b
        jsr $F2FC   ; Moveto_d_7F
        ldx #square
        jsr $F40C   ; Draw_VLp_scale
        bra again
square  fcb 8,-1,100,0,-1,0,100,-1,-100,0,-1,0,-100,1";
    let object = vectrex_asm::assemble(
        "restless.asm",
        source,
        &Default::default(),
        &mut vectrex_asm::no_includes,
    );
    object
        .and_then(|object| vectrex_asm::link(&[object], &vectrex_asm::Memory::CARTRIDGE))
        .expect("it assembles")
        .image
}

/// Keeps starting games and turning rotors, with every stroke collected.
fn play(name: &str, frames: u64) -> Result<Session> {
    let mut session = Session::new(&rom(name)?, rotor_cart::BIOS)?;
    session.record_calls(false);
    for frame in 0..frames {
        session.hold(if frame % 25 < 3 {
            Controller::button(4)
        } else {
            Controller::REST
        });
        let end = (frame + 1) * FRAME_CYCLES;
        while session.run_until(end, None).is_some() {}
    }
    Ok(session)
}

fn ourselves(name: &str, frames: u64) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["play", name, &frames.to_string()]);
    Ok(command)
}

/// Runs a program for so many frames.
type Runner<'a> = &'a dyn Fn(u64) -> Result<Command>;

/// Times real time, from the best of several tries.
fn speed(runner: Runner) -> Result<f64> {
    let mut short = f64::MAX;
    let mut long = f64::MAX;
    for _ in 0..TRIES {
        short = short.min(seconds(runner(SHORT)?)?);
        long = long.min(seconds(runner(LONG)?)?);
    }
    Ok((LONG - SHORT) as f64 / 50.0 / (long - short))
}

fn seconds(mut command: Command) -> Result<f64> {
    let start = Instant::now();
    let status = command.output()?.status;

    // To `rotor`, 1 means that the cartridge has a fault.
    ensure!(matches!(status.code(), Some(0 | 1)), "{command:?} failed");
    Ok(start.elapsed().as_secs_f64())
}

fn instructions_a_cycle(folder: &Path, runner: Runner) -> Result<String> {
    if Command::new("valgrind").arg("--version").output().is_err() {
        return Ok("no valgrind to count instructions".into());
    }

    let more = instructions(folder, &runner(2 * SHORT)?)? - instructions(folder, &runner(SHORT)?)?;
    let each = more / (SHORT * FRAME_CYCLES) as f64;
    Ok(format!("{each:.1} host instructions a cycle"))
}

fn instructions(folder: &Path, command: &Command) -> Result<f64> {
    let mut valgrind = Command::new("valgrind");
    valgrind.arg("--tool=callgrind").current_dir(folder);
    valgrind.arg(command.get_program()).args(command.get_args());

    let report = String::from_utf8(valgrind.output()?.stderr)?;
    let (_, rest) = report
        .split_once("Collected : ")
        .context("callgrind failed")?;
    Ok(rest.lines().next().unwrap_or_default().parse()?)
}

fn peer(variable: &str) -> Option<String> {
    let path = std::env::var(variable).ok();
    if path.is_none() {
        println!("  {variable} is not set");
    }
    path
}

fn vecx(program: &str, folder: &Path, frames: u64) -> Result<Command> {
    let mut command = Command::new(program);
    command.args(["game.bin", "vectrex/exec_rom.bin", &frames.to_string()]);
    command.current_dir(folder);
    Ok(command)
}

fn mame(program: &str, folder: &Path, frames: u64) -> Result<Command> {
    const FLAGS: &str = "vectrex -noreadconfig -video none -sound none -nothrottle -skip_gameinfo \
                         -rompath . -cart game.bin -seconds_to_run 200 -autoboot_script input.lua";
    std::fs::write(folder.join("input.lua"), include_str!("input.lua"))?;

    let mut command = Command::new(program);
    command.args(FLAGS.split_whitespace()).current_dir(folder);
    command.env("SDL_VIDEODRIVER", "dummy");
    command.env("SDL_AUDIODRIVER", "dummy");
    command.env("FRAMES", frames.to_string());
    Ok(command)
}

fn compare(name: &str, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder.join("vectrex"))?;
    std::fs::write(folder.join("vectrex/exec_rom.bin"), rotor_cart::BIOS)?;
    std::fs::write(folder.join("game.bin"), rom(name)?)?;

    let runner = &|frames| ourselves(name, frames);
    let ours = speed(runner)?;
    let work = instructions_a_cycle(folder, runner)?;
    println!("{name}: {ours:.0}x real time, {work}");

    if let Some(program) = peer("ROTOR_VECX") {
        let runner = &|frames| vecx(&program, folder, frames);
        let theirs = speed(runner)?;
        let work = instructions_a_cycle(folder, runner)?;
        println!(
            "  vecx: {theirs:.0}x, {work}; ours is {:.1}x that",
            ours / theirs
        );
    }
    if let Some(program) = peer("ROTOR_MAME") {
        let theirs = speed(&|frames| mame(&program, folder, frames))?;
        println!("  MAME: {theirs:.0}x; ours is {:.1}x that", ours / theirs);
    }
    if let Some(program) = peer("ROTOR_EARLIER") {
        compare_commands(&program, folder)?;
    }

    let minute = String::from_utf8(runner(HOUR / 60)?.output()?.stdout)?;
    let hour = String::from_utf8(runner(HOUR)?.output()?.stdout)?;
    println!("  peak memory after a minute: {minute}; after an hour: {hour}");
    Ok(())
}

fn compare_commands(earlier: &str, folder: &Path) -> Result<()> {
    for verb in ["run", "check"] {
        let mut best = [f64::MAX; 2];
        for _ in 0..TRIES {
            for (best, program) in best.iter_mut().zip([env!("CARGO_BIN_EXE_rotor"), earlier]) {
                *best = best.min(seconds_on_one_core(program, verb, folder)?);
            }
        }

        let [ours, theirs] = best;
        let share = ours / theirs;
        println!("  rotor {verb}: {ours:.2} s, which is {share:.2} of the earlier {theirs:.2} s");
    }
    Ok(())
}

fn seconds_on_one_core(program: &str, verb: &str, folder: &Path) -> Result<f64> {
    let mut command = Command::new(program);
    command.args([verb, "game.bin", "--bios", "vectrex/exec_rom.bin"]);
    command.args(["--frames", "3000"]);
    command.env("RAYON_NUM_THREADS", "1").current_dir(folder);
    seconds(command)
}

fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?
            .trim()
            .into(),
    )
}

fn render() -> Result<()> {
    let overlay = rotor_cart::GAMES[0]
        .overlay
        .context("ROTOR has no overlay")?;
    let mut tube = Tube::new(1080);
    tube.set_overlay(Some(&Sheet::from_toml(overlay)?.into()));

    let mut session = play("rotor", SHORT)?;
    let mut times = Vec::new();
    for _ in 0..500 {
        let frame = session.next_frame();
        let start = Instant::now();
        black_box(tube.draw_after(frame.cycles, session.strokes()));
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }

    times.sort_by(f64::total_cmp);
    println!(
        "a 1080-pixel frame of rotor with glow and overlay: median {:.2} ms, 99% within {:.2} ms",
        times[250], times[494]
    );
    Ok(())
}

fn main() -> Result<()> {
    if let [_, mode, name, frames] = &std::env::args().collect::<Vec<_>>()[..]
        && mode == "play"
    {
        black_box(play(name, frames.parse()?)?);
        print!(
            "{}",
            peak_memory().unwrap_or("unknown on this system".into())
        );
        return Ok(());
    }
    render()?;
    let folder = tempfile::tempdir()?;
    let mut names = vec!["rotor".to_owned(), "restless".to_owned()];
    if let Some(paths) = std::env::var_os("ROTOR_CARTRIDGES") {
        for path in std::env::split_paths(&paths) {
            names.push(std::path::absolute(path)?.display().to_string());
        }
    }
    for name in names {
        compare(&name, folder.path())?;
    }
    Ok(())
}
