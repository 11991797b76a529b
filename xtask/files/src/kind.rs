//! The kinds of file that the programs write, and how an existing file of each is recognised.

use std::path::Path;

/// What an output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A ROM or a chip's image, as raw bytes, Intel HEX or S-records.
    Rom,
    Ram,
    Png,
    Gif,
    Wav,
    Svg,
    Pdf,
    /// The HTML that `rotor print` writes.
    Manual,
    State,
    Recording,
    Object,
    Symbols,
    Debug,
    Assembly,
    /// Text with no mark of its own: a listing, preprocessed C or a rule for make.
    Text,
}

const RAM_BYTES: usize = 1024;

/// How files start, and their kind.
const SIGNATURES: &[(&[u8], FileKind)] = &[
    (b"g GCE ", FileKind::Rom),
    (b"\x89PNG", FileKind::Png),
    (b"GIF8", FileKind::Gif),
    (b"RIFF", FileKind::Wav),
    (b"<svg", FileKind::Svg),
    (b"%PDF", FileKind::Pdf),
    (b"<!doctype html>\n<!-- rotor print -->", FileKind::Manual),
    (b"# Rotor state ", FileKind::State),
    (b"# Rotor recording ", FileKind::Recording),
    (b"; vxcc object ", FileKind::Object),
    (b"vectrex-symbols ", FileKind::Symbols),
    (b"vectrex-debug ", FileKind::Debug),
    (
        b"        pragma  autobranchlength,autojump,noforwardrefmax,undefextern\n",
        FileKind::Assembly,
    ),
];

/// How common files of kinds that we never write start: ZIP, gzip, JPEG, ELF and libraries.
const FOREIGN_SIGNATURES: &[&[u8]] = &[
    b"PK\x03\x04",
    b"\x1F\x8B\x08",
    b"\xFF\xD8\xFF",
    b"\x7FELF",
    b"!<arch>",
    b"LWAR1V",
];

/// The extensions of text that people write, or keep.
const SOURCE_EXTENSIONS: &[&str] = &[
    "a09", "asm", "c", "h", "html", "inc", "json", "md", "mk", "rs", "s", "toml",
];

/// The same, for files that have no extension.
const SOURCE_NAMES: &[&str] = &["gnumakefile", "license", "makefile", "readme"];

impl FileKind {
    /// The kind's name, as it fits into "is not …".
    pub(crate) fn description(self) -> &'static str {
        match self {
            FileKind::Rom => "a ROM or a chip's image",
            FileKind::Ram => "a copy of the RAM",
            FileKind::Png => "a PNG picture",
            FileKind::Gif => "a GIF animation",
            FileKind::Wav => "a WAV file",
            FileKind::Svg => "an SVG picture",
            FileKind::Pdf => "a PDF file",
            FileKind::Manual => "a manual that `rotor print` wrote",
            FileKind::State => "a state",
            FileKind::Recording => "a recording",
            FileKind::Object => "an object file",
            FileKind::Symbols => "a symbol file",
            FileKind::Debug => "a debug file",
            FileKind::Assembly => "assembly that the compiler wrote",
            FileKind::Text => "text that the compiler wrote",
        }
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            FileKind::Rom => &[
                "bin", "vec", "gam", "rom", "hex", "srec", "s19", "s28", "s37",
            ],
            FileKind::Ram => &["ram"],
            FileKind::Png => &["png"],
            FileKind::Gif => &["gif"],
            FileKind::Wav => &["wav"],
            FileKind::Svg => &["svg"],
            FileKind::Pdf => &["pdf"],
            FileKind::State => &["state"],
            FileKind::Recording => &["rec"],
            FileKind::Object => &["o"],
            FileKind::Symbols => &["sym"],
            FileKind::Debug => &["dbg"],
            // People give these names to assembly and pages of their own.
            FileKind::Assembly | FileKind::Manual => &[],
            FileKind::Text => &["i", "lst", "d"],
        }
    }

    /// Whether the file at `path` may be of this kind. `start` is its first few KiB.
    ///
    /// A signature decides. Without one, the file passes if it is named like this kind, as a
    /// damaged one would be, or if this kind has no signature and the contents suit it.
    pub(crate) fn admits(self, path: &Path, start: &[u8]) -> bool {
        if start.is_empty() {
            return true;
        }
        if let Some((_, kind)) = SIGNATURES.iter().find(|(mark, _)| start.starts_with(mark)) {
            return *kind == self;
        }
        if is_hex_records(start) {
            return self == FileKind::Rom;
        }
        if FOREIGN_SIGNATURES
            .iter()
            .any(|mark| start.starts_with(mark))
        {
            return false;
        }

        if has_extension(path, self.extensions()) {
            return true;
        }
        if has_extension(path, SOURCE_EXTENSIONS) || has_source_name(path) {
            return false;
        }
        match self {
            FileKind::Rom => !is_text(start),
            FileKind::Ram => !is_text(start) && start.len() == RAM_BYTES,
            FileKind::Text => is_text(start),
            _ => false,
        }
    }
}

/// Whether it has one of these, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

fn has_source_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    SOURCE_NAMES
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known))
}

/// Text has no control characters but those that lay it out.
fn is_text(bytes: &[u8]) -> bool {
    let text = crate::decode(bytes);
    let is_binary = |character: char| character.is_ascii_control() && !character.is_whitespace();
    !text.chars().any(is_binary)
}

/// Whether the first line is one of Intel HEX or of S-records.
fn is_hex_records(bytes: &[u8]) -> bool {
    const SHORTEST_RECORD: usize = 9;
    match bytes {
        [b':' | b'S', digits @ ..] => digits
            .get(..SHORTEST_RECORD)
            .is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit)),
        _ => false,
    }
}
