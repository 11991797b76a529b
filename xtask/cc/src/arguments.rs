//! The command line: CMOC's, with a few additions.

use clap::{ArgAction, CommandFactory, FromArgMatches, Parser};
use std::ffi::OsString;
use std::path::PathBuf;
use vectrex_compiler::{Dialect, Memory, Optimisation, Options, Project, Stage, Syntax, Warning};

const EXAMPLES: &str = "Examples:
  vxcc game.c -o game.bin                    Build a cartridge, with game.sym beside it
  vxcc main.c draw.c tunes.asm -o game.bin   Several files, optimised as one program
  vxcc my-game -o game.bin                   A project: ours, Vide's or the Vectrex Academy's
  vxcc game.c ship.svg song.ym               With art_ship and tune_song, from \"assets.h\"
  vxcc game.asm -o game.bin                  All assembly (lwasm or as09), with its own header
  vxcc -std=c99 -Werror --verbose game.c     ISO C; print the use of ROM, RAM and stack
  vxcc -I lib -D LIVES=5 game.c              Find headers in lib, and define a macro
  vxcc -Wcmoc-portability game.c             Warn of what real CMOC would not build right
  vxcc --rom-size 64k game.c caves.c         Two banks, filled as `#pragma vx_bank` says
  vxcc -g game.c                             Also write game.dbg, for the debugger
  vxcc -S game.c                             Write game.s, to see the code

Then play it with `rotor game.bin`, or check it for a console with `rotor check game.bin`.

Exit status: 0 built, 1 the sources have errors, \
2 bad usage or a file that cannot be read or written.";

const LEVELS: [&str; 5] = ["0", "1", "2", "3", "s"];

#[derive(Clone, Copy, clap::ValueEnum)]
enum RomSize {
    /// Any cartridge board
    #[value(name = "32k")]
    Plain,
    /// For a board that decodes A14 and A15
    #[value(name = "48k")]
    Wide,
    /// Two banks of 32 KiB, for a board with PB6 on the chip's A15
    #[value(name = "64k")]
    Banked,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DialectName {
    /// CMOC's, where arithmetic on bytes stays in bytes
    Cmoc,
    /// ISO C with a 16-bit int. Also called gnu99, c11 and gnu11
    #[value(aliases = ["gnu99", "c11", "gnu11"])]
    C99,
    /// ISO C with an 8-bit int, as Vide and the Vectrex Academy use it
    Gcc6809,
}

/// Compiles C, assembles and links a Vectrex cartridge. Takes CMOC's C and usual flags, and lwasm,
/// as09 or ASxxxx assembly.
#[derive(Parser)]
#[command(name = "vxcc", version, disable_version_flag = true, after_help = EXAMPLES)]
#[command(arg_required_else_help = true, args_override_self = true)]
pub struct Arguments {
    /// C (.c), object files from -c (.o), archives of those (.a), object files of as6809 (.rel),
    /// art and music (.svg, .ym, .art.toml, .music.toml), assembly (any other ending), or a
    /// project's folder
    #[arg(required = true, value_name = "FILE")]
    pub inputs: Vec<PathBuf>,
    /// Where the result goes [default: named after the first file, in this folder]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The cartridge to build for
    #[arg(long, value_name = "SIZE", default_value = "32k", ignore_case = true)]
    rom_size: RomSize,
    /// Search this folder for included files
    #[arg(short = 'I', value_name = "FOLDER")]
    include_folders: Vec<PathBuf>,
    /// Define a macro. Assembly gets it too, if it is a number
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Take a macro's definition away
    #[arg(short = 'U', value_name = "NAME")]
    undefines: Vec<String>,
    /// The dialect of C, also written -std=c99 [default: cmoc, or that of the project]
    #[arg(long = "std", value_name = "DIALECT")]
    dialect: Option<DialectName>,
    /// The syntax of the assembly files [default: guessed for each]
    #[arg(long, value_name = "NAME", value_parser = Syntax::ALL.map(Syntax::name))]
    syntax: Option<String>,
    /// 0 keeps variables in memory, 1 keeps functions whole, 2 does everything
    #[arg(short = 'O', value_name = "LEVEL", default_value = "2")]
    #[arg(value_parser = LEVELS, hide_possible_values = true)]
    level: String,
    /// Also write a debug file (.dbg) for `rotor`'s debugger. The ROM stays the same
    #[arg(short = 'g')]
    debug_info: bool,
    /// -Wall (matters of taste), -Werror (fail on what is wrong), -Werror=all (fail on any
    /// warning), -Wcmoc-portability (what CMOC cannot build), -Wgives-byte (where bytes overflow)
    #[arg(short = 'W', value_name = "WARNING", value_parser = warning_name)]
    warnings: Vec<String>,
    /// Show no warnings
    #[arg(short = 'w')]
    pub no_warnings: bool,
    /// -funsigned-char, -fsigned-char, or -fsanitize=bounds (stop at an index outside its array)
    #[arg(short = 'f', value_name = "FLAG", hide_possible_values = true)]
    #[arg(value_parser = ["unsigned-char", "signed-char", "omit-frame-pointer", "sanitize=bounds"])]
    flags: Vec<String>,
    /// Only compile each file, to an object file
    #[arg(short = 'c', long = "compile", group = "stage")]
    objects_only: bool,
    /// Only compile each file, to assembly
    #[arg(short = 'S', group = "stage")]
    assembly_only: bool,
    /// Only preprocess, to standard output
    #[arg(short = 'E', long = "preproc", group = "stage")]
    preprocess_only: bool,
    /// Only print the optimised intermediate code, or with =PASS the code after that pass
    #[arg(long, group = "stage", value_name = "PASS", require_equals = true)]
    #[arg(value_parser = pass_name)]
    dump_ir: Option<Option<&'static str>>,
    /// Search this folder for -l
    #[arg(short = 'L', value_name = "FOLDER")]
    pub library_folders: Vec<PathBuf>,
    /// Link libNAME.a, an lwar archive of object files from -c
    #[arg(short = 'l', value_name = "NAME")]
    pub libraries: Vec<String>,
    /// Also write the assembly (.s) and the listing (.lst)
    #[arg(short, long)]
    pub intermediate: bool,
    /// With --intermediate, put those files in this folder
    #[arg(long, value_name = "FOLDER")]
    pub intdir: Option<PathBuf>,
    /// Also write a rule for make (.d), naming the files that were read
    #[arg(long)]
    pub deps: bool,
    /// Also write vxcc's headers and this program's assets.h to this folder, for an editor
    #[arg(long, value_name = "FOLDER")]
    pub headers: Option<PathBuf>,
    /// Print the use of ROM, RAM and stack, and the cost of art
    #[arg(short = 'V', long)]
    pub verbose: bool,
    /// Print version
    #[arg(short = 'v', long = "version", action = ArgAction::Version)]
    _version: (),
    /// Accepted for CMOC's sake: there is no other target
    #[arg(long = "vectrex", alias = "no-relocate", action = ArgAction::SetTrue)]
    _vectrex: bool,
}

/// CMOC's other warnings are accepted and have no effect, so that its makefiles work.
fn warning_name(name: &str) -> Result<String, String> {
    const OTHERS: &str = "accept-word-sized-return-type-mismatch array-size-zero \
        assign-in-condition const for-condition-sizes inline-asm-array-indexes \
        label-on-declaration local-var-hiding missing-field-initializers \
        non-literal-printf-format pass-const-for-func-pointer printf shadow shift-always-zero \
        sign-compare too-many-elements uncalled-static unknown-first-dim";
    let bare = name.strip_prefix("no-").unwrap_or(name);
    let ours = [
        "error",
        "error=all",
        "extra",
        Warning::All.name(),
        Warning::CmocPortability.name(),
        Warning::GivesByte.name(),
    ];
    let is_known = ours
        .into_iter()
        .chain(OTHERS.split(' '))
        .any(|known| known == bare);
    if is_known {
        Ok(name.to_owned())
    } else {
        Err("try -Wall, -Werror, -Wcmoc-portability or -Wgives-byte".to_owned())
    }
}

fn pass_name(name: &str) -> Result<&'static str, String> {
    let names = vectrex_compiler::pass_names(Optimisation::Full);
    match names.iter().find(|&&known| known == name) {
        Some(known) => Ok(known),
        None => Err(format!("the passes are {}", names.join(", "))),
    }
}

/// From `NAME`, `NAME=VALUE` or `NAME(x)=VALUE`.
fn macro_name(definition: &str) -> &str {
    definition.split(['=', '(']).next().unwrap_or_default()
}

/// Spells two of gcc's flags as clap can read them.
fn in_usual_form(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words = words.peekable();
    let mut usual = Vec::new();
    while let Some(word) = words.next() {
        let is_before_level = words
            .peek()
            .is_some_and(|next| LEVELS.iter().any(|level| next == level));
        usual.push(match word.to_str() {
            Some("-O") if !is_before_level => "-O1".into(),
            Some(text) if text.starts_with("-std=") => format!("-{text}").into(),
            _ => word,
        });
    }
    usual
}

impl Arguments {
    pub fn read() -> Arguments {
        let words = in_usual_form(std::env::args_os());
        let matches = Arguments::command().get_matches_from(words);
        let mut arguments =
            Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());

        // Of a -D and a -U of one name, the later counts.
        let positions = |id| matches.indices_of(id).into_iter().flatten();
        let defined: Vec<_> = positions("defines").zip(&arguments.defines).collect();
        let mut undefines = Vec::new();
        for (position, name) in positions("undefines").zip(&arguments.undefines) {
            let is_defined_later = defined
                .iter()
                .any(|&(later, definition)| later > position && macro_name(definition) == name);
            if !is_defined_later {
                undefines.push(name.clone());
            }
        }
        arguments.undefines = undefines;
        arguments
    }

    /// `None` for a whole build.
    pub fn stage(&self) -> Option<Stage> {
        if let Some(Some(pass)) = self.dump_ir {
            return Some(Stage::AfterPass(pass));
        }

        let stages = [
            (self.preprocess_only, Stage::Preprocessed),
            (self.dump_ir.is_some(), Stage::Optimised),
            (self.assembly_only, Stage::Assembly),
            (self.objects_only, Stage::Object),
        ];
        stages
            .into_iter()
            .find(|(is_asked, _)| *is_asked)
            .map(|(_, stage)| stage)
    }

    pub fn names_dialect(&self) -> bool {
        self.dialect.is_some()
    }

    /// What the command line says wins over what the project does.
    pub fn options(&self, project: &Project) -> Options {
        let is_on = |name: &str| {
            self.warnings
                .iter()
                .rfind(|given| given.strip_prefix("no-").unwrap_or(given) == name)
                .is_some_and(|last| last == name)
        };
        let mut warnings = vec![Warning::CmocPortability, Warning::GivesByte, Warning::All];
        warnings
            .retain(|&warning| is_on(warning.name()) || warning == Warning::All && is_on("extra"));

        Options {
            include_folders: [&self.include_folders[..], &project.include_folders].concat(),
            defines: self.defines_over(&project.defines),
            undefines: self.undefines.clone(),
            dialect: match self.dialect {
                Some(DialectName::Cmoc) => Dialect::Cmoc,
                Some(DialectName::C99) => Dialect::C99,
                Some(DialectName::Gcc6809) => Dialect::Gcc6809,
                None => project.dialect.unwrap_or_default(),
            },
            syntax: self.syntax.as_deref().and_then(Syntax::named),
            unsigned_char: self
                .flags
                .iter()
                .rfind(|flag| flag.ends_with("-char"))
                .map(|last| last == "unsigned-char"),
            optimisation: match self.level.as_str() {
                "0" => Optimisation::None,
                "1" => Optimisation::Basic,
                _ => Optimisation::Full,
            },
            warnings,
            warnings_are_errors: is_on("error") || is_on("error=all"),
            advice_is_error: is_on("error=all"),
            memory: match self.rom_size {
                RomSize::Plain => Memory::CARTRIDGE,
                RomSize::Wide => Memory::WIDE_CARTRIDGE,
                RomSize::Banked => Memory::BANKED_CARTRIDGE,
            },
            debug_info: self.debug_info,
            checks_bounds: self.flags.iter().any(|flag| flag == "sanitize=bounds"),
            ..Options::default()
        }
    }

    /// Those of `-D`, after those of the `others` that they do not replace.
    fn defines_over(&self, others: &[String]) -> Vec<String> {
        let is_replaced = |other: &String| {
            let mut own = self.defines.iter();
            own.any(|own| macro_name(own) == macro_name(other))
        };
        let kept = others.iter().filter(|other| !is_replaced(other));
        kept.chain(&self.defines).cloned().collect()
    }
}
