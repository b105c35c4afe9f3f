//! Creates output files without destroying an input, or each other.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::trace::words::printable;

/// Creates or empties the file at `path`, unless it is one of `inputs` under any name. Of those, `-`
/// is standard input.
///
/// # Errors
/// If it is an input, or cannot be created. The message names it.
pub fn create_output(path: &Path, inputs: &[impl AsRef<Path>]) -> io::Result<File> {
    refuse_input(path, inputs)?;
    File::create(path).map_err(|error| failure(path, &error))
}

/// Creates or empties all of `paths`, or else leaves them all as they were.
pub(super) fn create_all(paths: &[&Path], inputs: &[PathBuf]) -> io::Result<Vec<File>> {
    let new: Vec<_> = paths.iter().filter(|path| path.symlink_metadata().is_err()).collect();
    let open = |(earlier, &path): (usize, &&Path)| {
        refuse_input(path, inputs)?;
        if paths[..earlier].iter().any(|other| same_file(other, path)) {
            return Err(refusal(path, "the trace and the page need a file each"));
        }
        if same_file(Path::new("/dev/stdout"), path) {
            return Err(refusal(path, "it is also standard output"));
        }
        let file = File::options().write(true).create(true).truncate(false).open(path);
        file.map_err(|error| failure(path, &error))
    };
    let files: io::Result<Vec<File>> = paths.iter().enumerate().map(open).collect();
    // Some of the new ones were never made, so a failure to remove one means nothing.
    let files = files.inspect_err(|_| new.iter().for_each(|path| drop(fs::remove_file(path))))?;
    for (file, path) in files.iter().zip(paths).filter(|(_, path)| path.is_file()) {
        file.set_len(0).map_err(|error| failure(path, &error))?;
    }
    Ok(files)
}

/// `error`, with the name of the file that it befell.
pub(super) fn failure(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), cannot_write(path, error))
}

fn refusal(path: &Path, cause: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, cannot_write(path, cause))
}

fn cannot_write(path: &Path, cause: impl Display) -> String {
    format!("cannot write {}: {cause}", printable(&path.to_string_lossy()))
}

fn refuse_input(path: &Path, inputs: &[impl AsRef<Path>]) -> io::Result<()> {
    let is_output = |input: &Path| match input.to_str() {
        Some("-") => same_file(Path::new("/dev/stdin"), path),
        _ => same_file(input, path),
    };
    if inputs.iter().any(|input| is_output(input.as_ref())) {
        return Err(refusal(path, "it is also an input"));
    }
    Ok(())
}

/// Only ordinary files count: writing to a terminal or a pipe destroys nothing.
fn same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && identity(one).is_some_and(|one| Some(one) == identity(other))
}

#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|file| (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}
