//! FlatZinc, the language in which MiniZinc hands a model to a solver.
//!
//! A text is read into a `Program` of plain statements, which is presolved and then built into a
//! model. This module is the command's, and no part of the library's API.

mod build;
mod error;
pub mod json;
pub mod library;
mod names;
mod output;
mod presolve;
mod program;
mod read;
mod run;
mod search;

pub use error::Error;
pub use read::LARGEST_FILE;
pub use run::{Clock, Ending, News, Settings, Task};

use self::output::Output;
use self::presolve::Bounds;
use self::program::{Advice, Goal};
use crate::{Model, Var};

/// A FlatZinc model that is ready to be searched.
pub struct Problem {
    model: Model,
    outputs: Vec<Output>,
    goal: Goal,
    advice: Advice,
    /// The variables that the model does not define in terms of others.
    decisions: Vec<Var>,
    bounds: Bounds,
    warnings: Vec<String>,
}

impl Problem {
    /// Reads `text`. Only with `names_rules` does each rule get a name for traces, which takes time;
    /// the search is the same.
    pub fn load(text: &str, names_rules: bool) -> Result<Self, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let load = || {
            let mut program = read::read(text, names_rules)?;
            let presolved = presolve::presolve(&mut program);
            build::build(program, presolved)
        };
        load().map_err(|fault| Error::new(text, fault))
    }

    /// Names it in its traces.
    pub fn title(&mut self, title: &str) {
        self.model.title(title);
    }

    /// What was ignored in the text.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// How many of its variables are Booleans.
    pub fn booleans(&self) -> usize {
        self.model
            .all_vars()
            .iter()
            .filter(|&&var| self.model.value_names(var) == ["false", "true"])
            .count()
    }

    /// The numbers of variables and of constraints that are left to search with.
    pub fn size(&self) -> (usize, usize) {
        (self.model.all_vars().len(), self.model.constraints().len())
    }
}
