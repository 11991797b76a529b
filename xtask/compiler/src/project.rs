//! Finds what to build in a project's folder. The first of these kinds that fits is taken:
//!
//! 1. gcc6809's, from Vide or the Vectrex Academy, has C under `source` that names the section
//!    `.cartridge`. Its sources are every `.c` and `.s` there, and each `.rel` in `lib`.
//! 2. Assembly from Vide has a `MainFile` in Vide's settings.
//! 3. Any other is plain: every `.c` and `.asm` in the folder itself.

use crate::sorted::sort_by_key;
use crate::{Dialect, limits, paths};
use rotor_text::Reader;
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

/// How the name of the file with Vide's settings ends.
pub const VIDE_SETTINGS: &str = "projectproperty.xml";

/// The Academy's script has this line in a project whose assertions are off.
const ACADEMY_WITHOUT_ASSERTIONS: &str = "set ENABLE_C_DEBUGGING=no";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Project {
    /// In the order in which they are linked.
    pub sources: Vec<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    /// Each as `-D` takes it.
    pub defines: Vec<String>,
    /// `None` if the project does not say.
    pub dialect: Option<Dialect>,
}

impl Project {
    /// An error names the folder or the file, and is ready to show.
    pub fn read(folder: &Path, reader: &dyn Reader) -> io::Result<Project> {
        let folder = Folder {
            path: folder.to_owned(),
            reader,
        };
        if let Some(project) = for_gcc6809(&folder)? {
            return Ok(project);
        }
        refuse_source_alone(&folder)?;
        match assembly_from_vide(&folder)? {
            Some(project) => Ok(project),
            None => plain(&folder),
        }
    }

    /// Fails if this file lies under the `source` of a project for gcc6809.
    pub fn refuse_part(file: &Path, reader: &dyn Reader) -> io::Result<()> {
        for above in file.ancestors().skip(1) {
            let is_here = above.as_os_str().is_empty();
            let path = if is_here { ".".into() } else { above.into() };
            refuse_source_alone(&Folder { path, reader })?;
        }
        Ok(())
    }
}

/// `source` is only a part of a project for gcc6809, and would be read in the wrong dialect.
fn refuse_source_alone(folder: &Folder) -> io::Result<()> {
    // It may have been given as `.`.
    let full_path = folder.reader.identity(&folder.path);
    let name = full_path.file_name().unwrap_or_default();
    if !name.eq_ignore_ascii_case("source") || !has_gcc6809_header(&folder.with_all_below()?)? {
        return Ok(());
    }

    let parent = match (folder.path.file_name(), folder.path.parent()) {
        (Some(_), Some(parent)) if parent.as_os_str().is_empty() => ".".into(),
        (Some(_), Some(parent)) => parent.to_owned(),
        _ => folder.path.join(".."),
    };
    Err(io::Error::other(format!(
        "{} is part of a project for gcc6809; name the folder that holds it: vxcc {}",
        folder.path.display(),
        parent.display()
    )))
}

fn has_gcc6809_header(tree: &[Folder]) -> io::Result<bool> {
    for part in tree {
        if part.text_of_files(".c")?.contains(".cartridge") {
            return Ok(true);
        }
    }
    Ok(false)
}

fn plain(folder: &Folder) -> io::Result<Project> {
    let sources = [folder.files(".c")?, folder.files(".asm")?].concat();
    if sources.is_empty() {
        let mut message = format!("{} holds no .c or .asm file", folder.path.display());
        if folder.child("source")?.is_some() {
            message += ". If it is a project for gcc6809, its header is missing: nothing in \
                        `source` has the section .cartridge, as cartridge.c usually does";
        }
        return Err(io::Error::other(message));
    }

    Ok(Project {
        sources,
        include_folders: vec![folder.path.clone()],
        ..Project::default()
    })
}

fn assembly_from_vide(folder: &Folder) -> io::Result<Option<Project>> {
    let settings = folder.text_of_files(VIDE_SETTINGS)?;
    let name = setting(&settings, "MainFile");
    let main = paths::find_in_any_case(folder.reader, &folder.path, name);

    Ok(main.map(|main| Project {
        sources: vec![main],
        include_folders: vec![folder.path.clone()],
        ..Project::default()
    }))
}

fn for_gcc6809(folder: &Folder) -> io::Result<Option<Project>> {
    let Some(source) = folder.child("source")? else {
        return Ok(None);
    };
    let tree = source.with_all_below()?;
    if !has_gcc6809_header(&tree)? {
        return Ok(None);
    }
    if source.child("bank0")?.is_some() && source.child("bank1")?.is_some() {
        return Err(io::Error::other(format!(
            "{} has a program for each of two banks, which vxcc cannot build as they are; \
             make them one, with `#pragma vx_bank` and --rom-size 64k",
            folder.path.display()
        )));
    }

    Ok(Some(Project {
        sources: gcc6809_sources(folder, &tree)?,
        include_folders: gcc6809_include_folders(folder, &source)?,
        defines: gcc6809_defines(folder)?,
        dialect: Some(Dialect::Gcc6809),
    }))
}

fn gcc6809_sources(folder: &Folder, tree: &[Folder]) -> io::Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for part in tree {
        let c_files = part.files(".c")?;

        // Assembly that is named as a C file is, has been left by gcc.
        let mut assembly = part.files(".s")?;
        assembly.retain(|own| c_files.iter().all(|c| c.file_stem() != own.file_stem()));
        sources.extend(c_files.into_iter().chain(assembly));
    }

    // Their own builds put all the objects in one folder, and link them as it lists them. That
    // decides which is the first of the files that define one global.
    sort_by_key(&mut sources, |path| {
        path.file_name().map(|name| name.to_ascii_lowercase())
    });
    if let Some(library) = folder.child("lib")? {
        sources.extend(library.files(".rel")?);
    }
    Ok(sources)
}

fn gcc6809_include_folders(folder: &Folder, source: &Folder) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::from_iter(folder.child("include")?);
    folders.push(source.clone());
    if let Some(library) = source.child("lib")? {
        let parts = library.children()?;
        folders.push(library);
        folders.extend(parts);
    }
    Ok(folders.into_iter().map(|folder| folder.path).collect())
}

fn gcc6809_defines(folder: &Folder) -> io::Result<Vec<String>> {
    let settings = folder.text_of_files(VIDE_SETTINGS)?;
    let mut defines = Vec::new();

    let mut flags = setting(&settings, "CFLAGS").split_whitespace();
    while let Some(flag) = flags.next() {
        match flag.strip_prefix("-D") {
            Some("") => defines.extend(flags.next()),
            definition => defines.extend(definition),
        }
    }

    if setting(&settings, "IsCRumInlined") == "true" {
        defines.push("__INLINE_RUM=1");
    }
    let scripts = folder.text_of_files(".bat")?;
    if scripts
        .lines()
        .any(|line| line.trim() == ACADEMY_WITHOUT_ASSERTIONS)
    {
        defines.push("NDEBUG");
    }
    Ok(defines.into_iter().map(str::to_owned).collect())
}

/// What stands between `<name>` and the next tag. Vide writes each setting so, as plain text.
fn setting<'t>(settings: &'t str, name: &str) -> &'t str {
    let (_, rest) = settings
        .split_once(&format!("<{name}>"))
        .unwrap_or_default();
    rest.split('<').next().unwrap_or_default().trim()
}

#[derive(Clone)]
struct Folder<'r> {
    path: PathBuf,
    reader: &'r dyn Reader,
}

impl Folder<'_> {
    fn files(&self, ending: &str) -> io::Result<Vec<PathBuf>> {
        let mut paths = self.reader.list_by_ending(&self.path, ending)?;
        paths.retain(|path| self.reader.is_file(path));
        Ok(paths)
    }

    /// One after another.
    fn text_of_files(&self, ending: &str) -> io::Result<String> {
        let mut text = String::new();
        for path in self.files(ending)? {
            text += &rotor_text::decode(&self.reader.read(&path, limits::FILE_MIB)?);
            text.push('\n');
        }
        Ok(text)
    }

    fn children(&self) -> io::Result<Vec<Self>> {
        let mut children = Vec::new();
        for path in self.reader.list_by_ending(&self.path, "")? {
            if !self.reader.is_file(&path) && self.reader.list(&path).is_ok() {
                children.push(Folder { path, ..*self });
            }
        }
        Ok(children)
    }

    /// In any letter case.
    fn child(&self, name: &str) -> io::Result<Option<Self>> {
        let has_name = |child: &Self| {
            let own = child.path.file_name().unwrap_or_default();
            own.eq_ignore_ascii_case(name)
        };
        Ok(self.children()?.into_iter().find(has_name))
    }

    /// Each just once, even if links lead round in a circle.
    fn with_all_below(&self) -> io::Result<Vec<Self>> {
        let mut seen = HashSet::new();
        let mut tree = Vec::new();
        let mut pending = vec![self.clone()];
        while let Some(folder) = pending.pop() {
            if !seen.insert(self.reader.identity(&folder.path)) {
                continue;
            }
            if seen.len() > limits::PROJECT_FOLDERS {
                let name = self.path.display();
                let limit = limits::PROJECT_FOLDERS;
                return Err(io::Error::other(format!(
                    "{name} holds more than {limit} folders"
                )));
            }

            pending.extend(folder.children()?.into_iter().rev());
            tree.push(folder);
        }
        Ok(tree)
    }
}
