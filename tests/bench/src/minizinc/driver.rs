//! Calls `minizinc`, with backtrail installed in a temporary folder.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

/// Makes every answer readable in one way, whatever the model's `output` item.
pub const AS_DATA: [&str; 3] = ["--output-mode", "dzn", "--output-objective"];

pub struct Driver {
    folder: TempDir,
    /// The configuration of backtrail.
    pub solver: PathBuf,
}

/// A model as one solver gets it.
pub struct Flat {
    pub fzn: PathBuf,
    ozn: PathBuf,
}

impl Driver {
    pub fn new(command: &Path) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        output_of(Command::new(command).args(["minizinc", "install", "--dir"]).arg(folder.path()))?;
        Ok(Self { solver: folder.path().join("backtrail.msc"), folder })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Flattens for `solver`, over the files of the last call with this `name`.
    pub fn flatten(&self, name: &str, solver: &Path, files: &[PathBuf]) -> Result<Flat> {
        let [fzn, ozn] = ["fzn", "ozn"].map(|kind| self.path(name).with_extension(kind));
        let mut minizinc = minizinc(solver);
        minizinc.arg("--compile").args(AS_DATA).args(files);
        output_of(minizinc.arg("--fzn").arg(&fzn).arg("--ozn").arg(&ozn))?;
        Ok(Flat { fzn, ozn })
    }
}

impl Flat {
    /// What MiniZinc makes of a solver's `output`.
    pub fn answer(&self, output: &str) -> Result<String> {
        let file = self.fzn.with_extension("answer");
        std::fs::write(&file, output)?;
        let mut minizinc = Command::new("minizinc");
        output_of(minizinc.arg("--ozn-file").arg(&self.ozn).stdin(File::open(file)?))
    }
}

pub fn minizinc(solver: &Path) -> Command {
    let mut minizinc = Command::new("minizinc");
    minizinc.arg("--solver").arg(solver);
    minizinc
}

pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{program} failed: {}", complaint.trim_end());
    Ok(String::from_utf8(output.stdout)?)
}
