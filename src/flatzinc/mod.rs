//! FlatZinc, the language in which MiniZinc hands a model to a solver.
//!
//! A text is read into a `Program` of plain statements, which is built into a model as a user
//! would build one. This module is the command's, and no part of the library's API.

mod beyond;
mod bounds;
mod build;
mod error;
pub mod library;
mod names;
mod output;
mod program;
mod read;
mod run;
mod search;
mod var;

pub use error::Error;
pub use read::LARGEST_FILE;
pub use run::{Clock, Ending, News, Settings, Task};

use self::output::Output;
use self::program::{Advice, Goal, Program};
use crate::{Model, Search, Size, Var};

/// A FlatZinc model that is ready to be searched.
pub struct Problem {
    model: Model,
    /// The model's variable for each of the program's that has one.
    vars: Vec<Option<Var>>,
    outputs: Vec<Output>,
    goal: Goal,
    advice: Advice,
    /// The variables that the model does not define in terms of others.
    decisions: Vec<Var>,
    unbounded: Option<Unbounded>,
    warnings: Vec<String>,
}

/// What it takes to look beyond the bounds that we gave to some variables.
struct Unbounded {
    first_name: String,
    text: String,
}

impl Problem {
    /// Reads `text`, in either form. Only with `names_rules` does each rule get a name for traces, which takes time;
    /// the search is the same.
    pub fn load(text: &str, names_rules: bool) -> Result<Self, Error> {
        let mut problem = Self::read(text, names_rules, bounds::keep_listed_values)?;
        problem.model.presolve();
        Ok(problem)
    }

    /// The same without presolve, which an explanation has no use for.
    pub fn as_stated(text: &str, names_rules: bool) -> Result<Self, Error> {
        Self::read(text, names_rules, |_| {})
    }

    fn read(text: &str, names_rules: bool, presolve: fn(&mut Program<'_>)) -> Result<Self, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let load = || -> error::Checked<Self> {
            let mut program = read::read(text, names_rules)?;
            presolve(&mut program);
            bounds::narrow(&mut program);
            let first = program.variables.iter().find(|variable| variable.is_unbounded());
            let unbounded = first.map(|first| Unbounded {
                first_name: first.name.to_string(),
                text: text.to_owned(),
            });
            Ok(Self { unbounded, ..build::build(program)? })
        };
        load().map_err(|fault| Error::new(text, fault))
    }

    /// The name of a variable that may lie beyond our bounds in a solution that is better than `best`.
    fn doubt(&self, best: Option<i64>, limit: impl FnOnce(&mut Search)) -> Option<String> {
        let Unbounded { first_name, text } = self.unbounded.as_ref()?;
        let excused = read::read(text, false).ok().filter(|program| !program.has_far_numbers);
        let excused = excused.and_then(|mut program| {
            bounds::keep_listed_values(&mut program);
            bounds::narrow(&mut program);
            beyond::excuse(&mut program, best);
            build::build(program).ok()
        });
        let Some(excused) = excused else { return Some(first_name.clone()) };
        let mut search = excused.model.search();
        limit(&mut search);
        let solution = search.first().transpose()?.ok();
        let is_far = |output: &&Output| {
            solution
                .as_ref()
                .is_some_and(|found| found.get(excused.var(output.vars[0])).abs() >= beyond::FAR)
        };
        Some(excused.outputs.iter().find(is_far).map_or(first_name, |output| &output.name).clone())
    }

    fn var(&self, var: var::Var) -> Var {
        self.vars[var.index()].expect("what is read has a variable")
    }

    fn objective_var(&self) -> Option<Var> {
        self.goal.objective().map(|objective| self.var(objective))
    }

    /// Its model, with the output variables as the answer.
    ///
    /// # Errors
    /// If what follows from that may not be true of the text.
    pub fn of_outputs(&self) -> Result<Model, String> {
        if let Some(Unbounded { first_name, .. }) = &self.unbounded {
            return Err(format!("`{first_name}` has no bounds, which an explanation needs"));
        }
        let mut model = self.model.clone();
        model.answer::<i64>(
            self.outputs.iter().flat_map(|output| &output.vars).map(|&var| self.var(var)),
        );
        Ok(model)
    }

    /// Names it in its traces.
    pub fn title(&mut self, title: &str) {
        self.model.title(title);
    }

    /// What was ignored in the text.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What is left to search with.
    pub fn size(&self) -> Size {
        self.model.size()
    }
}
