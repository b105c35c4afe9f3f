//! How every command prints the steps of an explanation.

use std::io;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Serialize;

use crate::explain::Step;
use crate::printable::printable;
use crate::trace::{OutputFile, write_explanation};
use crate::{Atom, Model};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Style {
    /// In words
    Text,
    /// One object a line
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Reveal {
    /// Only where to look
    Where,
    /// That, and the rules to use
    Rules,
    /// The whole step
    All,
}

#[derive(Serialize)]
pub struct Record<'a> {
    text: String,
    rules: Vec<String>,
    facts: Vec<Fact<'a>>,
    concludes: Vec<Fact<'a>>,
    leaves: Vec<Fact<'a>>,
    supposed: Vec<Fact<'a>>,
    cost: u32,
}

#[derive(Serialize)]
pub struct Fact<'a> {
    variable: &'a str,
    relation: String,
    value: i64,
    text: String,
}

impl<'a> Record<'a> {
    pub fn new(model: &'a Model, step: &Step) -> Self {
        let [facts, concludes, leaves, supposed] =
            [&step.facts, &step.concludes, &step.leaves, &step.supposed]
                .map(|atoms| facts(model, atoms));
        let rules = step.rules.iter().map(ToString::to_string).collect();
        Self { text: step.to_string(), rules, facts, concludes, leaves, supposed, cost: step.cost }
    }
}

pub fn facts<'a>(model: &'a Model, atoms: &[Atom]) -> Vec<Fact<'a>> {
    let fact = |&atom: &Atom| Fact {
        variable: model.name(atom.var()),
        relation: atom.relation().to_string(),
        value: atom.value(),
        text: model.describe(atom),
    };
    atoms.iter().map(fact).collect()
}

/// The step with this `number`, from 1, as a line of text.
pub fn line(number: usize, step: &Step) -> String {
    let text = printable(&step.to_string());
    if step.is_conflict() { text } else { format!("{number:>3}. {text}") }
}

/// A page that is opened before the steps are worked out, so that a bad path is found at once.
pub struct Page {
    file: OutputFile,
    pub steps: Vec<Step>,
}

impl Page {
    pub fn create(path: Option<&Path>, inputs: &[PathBuf]) -> io::Result<Option<Self>> {
        path.map(|path| {
            Ok(Self { file: OutputFile::create_sparing(path, inputs)?, steps: Vec::new() })
        })
        .transpose()
    }

    pub fn finish(mut self, model: &Model, given: &[Atom]) -> io::Result<()> {
        write_explanation(model, given, &self.steps, &mut self.file)?;
        self.file.finish()
    }
}
