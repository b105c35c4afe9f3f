//! A folder of models, with their answers in `expected.tsv`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub struct Problem {
    pub name: String,
    /// The model, then any data.
    pub files: Vec<PathBuf>,
    pub status: String,
    pub objective: Option<i64>,
    pub solutions: Option<usize>,
    pub is_timed: bool,
}

pub fn read(folder: &Path) -> Result<Vec<Problem>> {
    rows(&folder.join("expected.tsv"))?.iter().map(|row| Problem::new(folder, row)).collect()
}

/// The rows of a tab-separated table, each by the headings of its first line.
pub fn rows(path: &Path) -> Result<Vec<HashMap<String, String>>> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let headings = lines.next().with_context(|| format!("{} is empty", path.display()))?;
    Ok(lines.map(|fields| headings.clone().zip(fields).collect()).collect())
}

impl Problem {
    fn new(folder: &Path, row: &HashMap<String, String>) -> Result<Self> {
        let field =
            |heading: &str| row.get(heading).map(String::as_str).filter(|&field| field != "-");
        let (name, status) =
            field("name").zip(field("status")).context("a row lacks its name or its status")?;
        let path = folder.join(name);
        let places = [path.join("model.mzn"), path.join("data.dzn"), path.with_extension("mzn")];
        let files: Vec<PathBuf> = match path.is_file() {
            true => vec![path],
            false => places.into_iter().filter(|file| file.is_file()).collect(),
        };
        ensure!(!files.is_empty(), "{name} has no model");
        Ok(Self {
            name: name.to_owned(),
            files,
            status: status.to_owned(),
            objective: field("objective").map(str::parse).transpose()?,
            solutions: field("solutions").map(str::parse).transpose()?,
            is_timed: field("timed") != Some("no"),
        })
    }

    /// Compares the status and the objective with those in what a solver printed.
    pub fn check(&self, output: &str) -> Result<()> {
        let has = |wanted| output.lines().any(|line| line == wanted);
        let is_right = match &*self.status {
            "SAT" => has("----------"),
            "OPTIMAL" => has("----------") && has("=========="),
            "UNSAT" => has("=====UNSATISFIABLE====="),
            _ => !has("----------"),
        };
        ensure!(is_right, "the status should be {}", self.status);
        let objective = last_number(output, "_objective = ");
        let is_optimal = self.objective.is_none_or(|expected| objective == Some(expected));
        ensure!(is_optimal, "the objective is {objective:?}, not {:?}", self.objective);
        Ok(())
    }
}

/// The number on the last line that starts with `prefix`.
pub fn last_number(output: &str, prefix: &str) -> Option<i64> {
    let rest = output.lines().rev().find_map(|line| line.strip_prefix(prefix))?;
    rest.trim_end_matches(';').parse().ok()
}
