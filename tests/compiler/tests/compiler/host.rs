//! Where ISO C settles a result, the host's compiler and library say what it is.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Output};

use rotor_compiler_tests::{build_texts, folder, options, run};
use vectrex_compiler::{Dialect, Optimisation};

fn run_on_host(source: &Path) -> Output {
    let work = tempfile::tempdir().unwrap();
    let program = work.path().join("program");
    let mut command = Command::new("cc");
    command
        .args(["-std=c99", "-w", "-o"])
        .arg(&program)
        .arg(source);
    assert!(command.status().unwrap().success());
    Command::new(program).output().unwrap()
}

#[test]
fn the_host_overrides_initialisers_as_our_test_expects() {
    let output = run_on_host(&folder("programs").join("overriding_initialisers.c"));
    assert_eq!(output.status.code(), Some(0));
}

/// The arguments of a call of `printf` that means the same with any size of `int`.
fn random_call(random: &mut fastrand::Rng) -> String {
    let conversion = char::from(*random.choice(b"diuoXsc").unwrap());

    // ISO C leaves the other combinations undefined.
    let allowed_flags = match conversion {
        'd' | 'i' => "-+ 0",
        'o' | 'X' => "-#0",
        'u' => "-0",
        _ => "-",
    };
    let mut format: String = allowed_flags
        .chars()
        .filter(|_| random.u8(..3) == 0)
        .collect();
    let mut arguments = String::new();

    let prefixes: &[&str] = if conversion == 'c' { &[""] } else { &["", "."] };
    for prefix in prefixes {
        match random.u8(..4) {
            0 => write!(format, "{prefix}{}", random.u8(..14)).unwrap(),
            1 => {
                write!(format, "{prefix}*").unwrap();
                write!(arguments, ", {}", random.i8(-13..14)).unwrap();
            }
            _ => {}
        }
    }

    let is_signed = "di".contains(conversion);
    let edges = [0, 1, -1, 128, 0x8000, 0x1_0000, i32::MIN];
    let value = if random.bool() {
        random.choice(edges).unwrap()
    } else {
        random.i32(..) >> random.u8(..32)
    };
    let (size, argument) = match (conversion, random.choice(["", "h", "hh", "l"]).unwrap()) {
        ('s', _) => ("", format!("{:?}", &"ROTOR"[..random.usize(..=5)])),
        ('c', _) => ("", random.u8(b'A'..=b'Z').to_string()),
        (_, "l") if is_signed => ("l", format!("(long){value}L")),
        (_, "l") => ("l", format!("{}UL", value as u32)),
        (_, size) if is_signed => (size, format!("(int){}", value as i16)),
        (_, size) => (size, format!("{}U", value as u16)),
    };
    format!("\"[%{format}{size}{conversion}] %d%%\\n\"{arguments}, {argument}, 7")
}

#[test]
fn sprintf_prints_what_the_hosts_library_does() {
    for seed in 0..3 {
        let mut random = fastrand::Rng::with_seed(seed);
        let calls: Vec<String> = (0..300).map(|_| random_call(&mut random)).collect();
        let body: String = calls
            .iter()
            .map(|call| format!("printf({call});\n"))
            .collect();
        let program = |header| format!("#include {header}\nint main(void) {{\n{body}return 0; }}");

        let work = tempfile::tempdir().unwrap();
        let source = work.path().join("host.c");
        std::fs::write(&source, program("<stdio.h>")).unwrap();
        let expected = String::from_utf8(run_on_host(&source).stdout).unwrap();

        let options = options(Dialect::C99, Optimisation::Full);
        let cartridge = build_texts(&[("a.c", &program("\"print.h\""))], &options).unwrap();
        let printed = String::from_utf8(run(&cartridge.image).unwrap().output).unwrap();

        assert_eq!(printed.lines().count(), calls.len());
        for ((call, ours), theirs) in calls.iter().zip(printed.lines()).zip(expected.lines()) {
            assert_eq!(ours, theirs, "printf({call})");
        }
    }
}
