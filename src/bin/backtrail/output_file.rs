//! Creates output files without destroying an input.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// Why an output was not created. Nothing has been emptied.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot write {}: it is also an input", .0.display())]
    IsInput(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

/// Creates or empties `path`, unless it is one of `inputs` under any name. Of those, `-` is
/// standard input.
pub fn create(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<File, Error> {
    let is_output = |input: &Path| match input.to_str() {
        Some("-") => same_file(Path::new("/dev/stdin"), path),
        _ => same_file(input, path),
    };
    if inputs.iter().any(|input| is_output(input.as_ref())) {
        return Err(Error::IsInput(path.into()));
    }
    File::create(path).map_err(|error| Error::Io(path.into(), error))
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
