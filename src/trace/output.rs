//! Output files. An old file is lost only once its replacement is complete.
//!
//! The replacement is written beside the old file, and renamed over it. Where there is nothing to lose, as with a
//! new file, a pipe or a device, the bytes go straight there, so a writer that is killed leaves what it had written.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::iter;
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use crate::printable::printable;

/// As many symbolic links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// A file that takes the place of any old one when it is [finished](Self::finish). If it is dropped instead, the old
/// one stays as it was.
///
/// It follows symbolic links, and keeps the old file's permissions. The message of each error names the file.
#[derive(Debug)]
#[must_use = "it replaces the old file only when it is finished"]
pub struct OutputFile {
    /// As the user gave it.
    path: PathBuf,
    file: File,
    destination: Destination,
}

#[derive(Debug)]
enum Destination {
    /// A pipe, a device or an open descriptor, or a file that is finished.
    Stream,
    New(PathBuf),
    Replacement {
        partial: TempPath,
        old: PathBuf,
    },
}

impl OutputFile {
    /// # Errors
    /// If the file or its folder cannot be written to.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let (file, destination) = open(path).map_err(|error| failure(path, &error))?;
        Ok(Self { path: path.to_owned(), file, destination })
    }

    /// As [`create`](Self::create), unless it is one of `inputs` under any name. Of those, `-` is standard input.
    ///
    /// # Errors
    /// If it is an input, or cannot be created.
    pub fn create_sparing(path: &Path, inputs: &[impl AsRef<Path>]) -> io::Result<Self> {
        if inputs.iter().any(|input| is_same_file(input.as_ref(), path)) {
            return Err(refusal(path, "it is also an input"));
        }
        Self::create(path)
    }

    /// Writes the last `bytes`, and finishes.
    ///
    /// # Errors
    /// As [`finish`](Self::finish).
    pub fn finish_with(mut self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        self.write_all(bytes.as_ref())?;
        self.finish()
    }

    /// Puts it in the place of the old file.
    ///
    /// # Errors
    /// If it cannot be stored. Then either the old file is as it was, or the message says where the new one is.
    pub fn finish(mut self) -> io::Result<()> {
        let destination = std::mem::replace(&mut self.destination, Destination::Stream);
        let Destination::Replacement { partial, old } = destination else { return Ok(()) };
        // Some file systems report a full disk only now.
        self.file.sync_all().map_err(|error| failure(&self.path, &error))?;
        let Err(unmoved) = partial.persist(&old) else { return Ok(()) };
        // Nothing can be renamed over a file that is mounted alone, as in a container.
        let overwrite = |partial: &Path| {
            let (mut new, mut old) = (File::open(partial)?, File::create(&old)?);
            io::copy(&mut new, &mut old).and_then(|_| old.sync_all())
        };
        overwrite(&unmoved.path).or_else(|error| {
            let cause = format!("{error}; the new file is {}", unmoved.path.keep()?.display());
            Err(io::Error::new(error.kind(), cannot_write(&self.path, cause)))
        })
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| failure(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        if let Destination::New(path) = &self.destination
            && self.file.metadata().is_ok_and(|file| file.len() == 0)
        {
            // An empty file that cannot be removed does no harm.
            let _ = fs::remove_file(path);
        }
    }
}

fn open(path: &Path) -> io::Result<(File, Destination)> {
    let own = handle_at(path);
    let mut standard_streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    if let Some(stream) = standard_streams.find(|stream| own.as_ref() == Some(stream)) {
        // A copy shares the stream's position, so neither overwrites the other.
        return Ok((stream.as_file().try_clone()?, Destination::Stream));
    }
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let links: Vec<_> = iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).collect();
    let target = std::path::absolute(&links[links.len() - 1])?;
    match File::options().append(true).open(path) {
        Ok(old) if old.metadata()?.is_file() && !links.iter().any(|link| is_descriptor(link)) => {
            let (file, partial) = create_beside(&target, &old.metadata()?)?;
            Ok((file, Destination::Replacement { partial, old: target }))
        }
        Ok(stream) => Ok((stream, Destination::Stream)),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Ok((File::create_new(&target)?, Destination::New(target)))
        }
        Err(error) => Err(error),
    }
}

fn create_beside(path: &Path, old: &fs::Metadata) -> io::Result<(File, TempPath)> {
    let mut builder = tempfile::Builder::new();
    let created = builder.prefix("backtrail-").suffix(".partial").tempfile_in(folder_of(path));
    let (file, partial) = created.map(tempfile::NamedTempFile::into_parts).map_err(|error| {
        let cause = format!("its replacement cannot be made in its folder: {}", error.kind());
        io::Error::new(error.kind(), cause)
    })?;
    // Not every user may give a file away, and not every file system has permissions.
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(&file, None, Some(old.gid()));
        let _ = fchown(&file, Some(old.uid()), None);
    }
    let _ = file.set_permissions(old.permissions());
    Ok((file, partial))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether it is a name such as `/dev/fd/3`. Whoever holds that descriptor would not see a file put in its place.
fn is_descriptor(path: &Path) -> bool {
    let folder = folder_of(path).canonicalize();
    folder.is_ok_and(|folder| folder.starts_with("/proc") || folder.starts_with("/dev/fd"))
}

/// `error`, with the name of the file that it befell.
fn failure(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), cannot_write(path, error))
}

pub(super) fn refusal(path: &Path, cause: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, cannot_write(path, cause))
}

fn cannot_write(path: &Path, cause: impl Display) -> String {
    printable(&format!("cannot write {}: {cause}", path.display()))
}

/// Whether standard output goes to the ordinary file at `path`, or for `-`, to the one that standard input reads.
#[cfg(feature = "cli")]
pub fn is_standard_output(path: &Path) -> bool {
    input_handle(path).is_some_and(|own| Handle::stdout().is_ok_and(|output| output == own))
}

pub(super) fn is_same_file(input: &Path, output: &Path) -> bool {
    input_handle(input).is_some_and(|input| Some(input) == handle_at(output))
}

fn input_handle(path: &Path) -> Option<Handle> {
    if path != Path::new("-") {
        return handle_at(path);
    }
    Handle::stdin().ok().filter(|input| input.as_file().metadata().is_ok_and(|file| file.is_file()))
}

/// Only ordinary files count: writing to a terminal or a pipe destroys nothing.
fn handle_at(path: &Path) -> Option<Handle> {
    Handle::from_path(Some(path).filter(|path| path.is_file())?).ok()
}
