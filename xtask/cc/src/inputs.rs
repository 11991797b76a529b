//! The files of a build that are not C: assembly, object files, and archives of those.

use crate::context::Context;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use vectrex_asm::Object;

/// An object file is assembly text under this line and a version.
const OBJECT_MARK: &str = "; vxcc object ";
const OBJECT_VERSION: &str = "1";
const ARCHIVE_MARK: &[u8] = b"LWAR1V";

pub fn object_file(assembly: &str) -> String {
    format!("{OBJECT_MARK}{OBJECT_VERSION}\n{assembly}")
}

pub fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|own| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

#[derive(Default)]
pub struct Assembled {
    pub objects: Vec<Object>,
    /// The words in their text that could be the labels of C names.
    pub mentioned: BTreeSet<String>,
}

impl Assembled {
    pub fn add_file(&mut self, context: &mut Context, path: &Path, bytes: &[u8]) -> Result<(), String> {
        let name = path.display().to_string();
        if let Some(mut rest) = bytes.strip_prefix(ARCHIVE_MARK) {
            while rest.first().is_some_and(|&first| first != 0) {
                let member = archive_member(&mut rest).ok_or_else(|| format!("{name} is a damaged archive"))?;
                self.add_object(context, &name, member, true)?;
            }
            Ok(())
        } else if has_extension(path, &["o", "a"]) {
            self.add_object(context, &name, bytes, false)
        } else {
            self.add(context, &name, &rotor_files::decode(bytes), false);
            Ok(())
        }
    }

    fn add_object(&mut self, context: &mut Context, name: &str, bytes: &[u8], is_library: bool) -> Result<(), String> {
        let text = rotor_files::decode(bytes);
        match text.lines().next().and_then(|first| first.strip_prefix(OBJECT_MARK)) {
            Some(OBJECT_VERSION) => self.add(context, name, &text, is_library),
            Some(version) => {
                return Err(format!("{name} is an object file of version {version}, which needs a newer vxcc"));
            }
            None => return Err(format!("{name} was not made by `vxcc -c`; build it again from its source")),
        }
        Ok(())
    }

    pub fn add(&mut self, context: &mut Context, name: &str, text: &str, is_library: bool) {
        self.note_labels(context, text);
        let mut load = |wanted: &str, from: &str| {
            let beside = Path::new(from).parent().map(Path::to_owned);
            let folders =
                beside.into_iter().chain(context.options.include_folders.iter().cloned()).chain([PathBuf::new()]);
            let path = folders
                .filter_map(|folder| find_in_any_case(&folder, wanted))
                .next()
                .ok_or("there is no such file; name its folder with -I")?;
            let bytes = context.read(&path)?;
            self.note_labels(context, &rotor_files::decode(&bytes));
            Ok((path.display().to_string(), bytes))
        };
        match vectrex_asm::assemble(
            name,
            text,
            &vectrex_asm::Options { library: is_library, ..Default::default() },
            &mut load,
        ) {
            Ok(object) => self.objects.push(object),
            Err(diagnostics) => context.diagnostics.extend(diagnostics),
        }
    }

    fn note_labels(&mut self, context: &mut Context, text: &str) {
        for line in text.lines() {
            let code = line.split(';').next().unwrap_or_default();
            let words: Vec<_> =
                code.split(|character: char| !character.is_ascii_alphanumeric() && character != '_').collect();
            self.mentioned.extend(words.iter().filter(|word| word.starts_with('_')).map(|&word| word.to_owned()));
            let is_import = words
                .iter()
                .any(|word| ["import", "extern", "external"].iter().any(|known| word.eq_ignore_ascii_case(known)));
            if code.starts_with('_') && !is_import {
                context.defined_by_program.insert(words[0].to_owned());
            }
        }
    }
}

/// lwar's format: a name, a zero, a length of four bytes, and the contents.
fn archive_member<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let name_length = rest.iter().position(|&byte| byte == 0)?;
    let (length, after) = rest[name_length + 1..].split_first_chunk()?;
    let (member, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
    *rest = after;
    Some(member)
}

/// Sources written on Windows name their includes in any letter case, and with backslashes.
pub fn find_in_any_case(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name.replace('\\', "/"));
    if exact.is_file() {
        return Some(exact);
    }
    let (parent, wanted) = (exact.parent()?, exact.file_name()?);
    let listed = std::fs::read_dir(if parent.as_os_str().is_empty() { Path::new(".") } else { parent }).ok()?;
    let names = listed.filter_map(|entry| Some(entry.ok()?.file_name())).filter(|own| own.eq_ignore_ascii_case(wanted));
    names.map(|own| parent.join(own)).filter(|path| path.is_file()).min()
}
