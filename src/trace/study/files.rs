//! Creates output files without destroying an input, or each other.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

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
        if is_standard_output(path) {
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
    if inputs.iter().any(|input| same_file(input.as_ref(), path)) {
        return Err(refusal(path, "it is also an input"));
    }
    Ok(())
}

/// Whether standard output goes to the ordinary file at `path`, or for `-`, to the one that standard input reads.
pub fn is_standard_output(path: &Path) -> bool {
    handle(path).is_some_and(|own| Handle::stdout().is_ok_and(|output| output == own))
}

fn same_file(one: &Path, other: &Path) -> bool {
    handle(one).is_some_and(|one| Some(one) == handle(other))
}

/// Only ordinary files count: writing to a terminal or a pipe destroys nothing.
fn handle(path: &Path) -> Option<Handle> {
    let handle = if path == Path::new("-") {
        Handle::stdin()
    } else {
        Handle::from_path(Some(path).filter(|path| path.is_file())?)
    };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}
