//! The files of a build that are not C: assembly, object files, and archives of those.

use crate::context::Context;
use crate::library;
use rotor_text::Reader;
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
    path.extension()
        .is_some_and(|own| known.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

#[derive(Default)]
pub struct Assembled {
    pub objects: Vec<Object>,
}

impl Assembled {
    pub fn runtime(context: &mut Context) -> Assembled {
        let mut runtime = Assembled::default();
        for (name, text) in library::ASSEMBLY_SOURCES {
            runtime.add(
                context,
                &format!("<{name}>"),
                &format!(" pragma undefextern,autojump\n{text}"),
                true,
            );
        }
        runtime
    }

    pub fn exports(&self) -> impl Iterator<Item = &str> {
        self.objects.iter().flat_map(Object::exports)
    }

    pub fn definitions(&self) -> impl Iterator<Item = &str> {
        self.objects.iter().flat_map(Object::definitions)
    }

    pub fn imports(&self) -> impl Iterator<Item = &str> {
        self.objects.iter().flat_map(Object::imports)
    }

    pub fn add_file(
        &mut self,
        context: &mut Context,
        path: &Path,
        bytes: &[u8],
    ) -> Result<(), String> {
        let name = path.display().to_string();
        if let Some(mut rest) = bytes.strip_prefix(ARCHIVE_MARK) {
            while rest.first().is_some_and(|&first| first != 0) {
                let member = archive_member(&mut rest)
                    .ok_or_else(|| format!("{name} is a damaged archive"))?;
                self.add_object(context, &name, member, true)?;
            }
            Ok(())
        } else if has_extension(path, &["o", "a"]) {
            self.add_object(context, &name, bytes, false)
        } else {
            self.add(context, &name, &rotor_text::decode(bytes), false);
            Ok(())
        }
    }

    fn add_object(
        &mut self,
        context: &mut Context,
        name: &str,
        bytes: &[u8],
        is_library: bool,
    ) -> Result<(), String> {
        let text = rotor_text::decode(bytes);
        match text
            .lines()
            .next()
            .and_then(|first| first.strip_prefix(OBJECT_MARK))
        {
            Some(OBJECT_VERSION) => self.add(context, name, &text, is_library),
            Some(version) => {
                return Err(format!(
                    "{name} is an object file of version {version}, which needs a newer vxcc"
                ));
            }
            None => {
                return Err(format!(
                    "{name} was not made by `vxcc -c`; build it again from its source"
                ));
            }
        }
        Ok(())
    }

    pub fn add(&mut self, context: &mut Context, name: &str, text: &str, is_library: bool) {
        let mut load = |wanted: &str, from: &str| {
            let beside = Path::new(from).parent().map(Path::to_owned);
            let mut folders = beside
                .into_iter()
                .chain(context.options.include_folders.iter().cloned())
                .chain([PathBuf::new()]);
            let path = folders
                .find_map(|folder| find_in_any_case(context.reader, &folder, wanted))
                .ok_or("there is no such file; name its folder with -I")?;
            Ok((path.display().to_string(), context.read(&path)?))
        };
        let options = vectrex_asm::Options {
            library: is_library,
            ..Default::default()
        };
        match vectrex_asm::assemble(name, text, &options, &mut load) {
            Ok(object) => self.objects.push(object),
            Err(diagnostics) => context.diagnostics.extend(diagnostics),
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
pub fn find_in_any_case(reader: &dyn Reader, folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name.replace('\\', "/"));
    if reader.is_file(&exact) {
        return Some(exact);
    }

    let wanted = exact.file_name()?;
    let mut candidates = reader.list(exact.parent()?).ok()?;
    candidates.retain(|path| {
        let has_name = path
            .file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case(wanted));
        has_name && reader.is_file(path)
    });
    candidates.into_iter().min()
}
