//! Variables and named rules, and how they are lowered to constraints.

mod grid;
mod label;
mod rule;
mod solution;

pub use grid::{Grid, Region};
pub use label::Label;
pub use rule::{Rule, all_different, all_different_with};
pub use solution::Solution;

use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use crate::constraints::all_different::AllDifferent;
use crate::domain::{Atom, Domain, Domains, Var};
use crate::propagation::Constraint;

/// Variables, and the rules that they must obey. No search changes it, and a clone is cheap.
///
/// Misuse is a panic whose message names the variable or the rule: an empty domain, a value beyond
/// [`Domain::LIMIT`], or a variable of another model.
#[derive(Clone, Default)]
pub struct Model {
    parts: Arc<Parts>,
}

#[derive(Clone, Default)]
struct Parts {
    vars: Vec<Var>,
    variables: Vec<Variable>,
    labels: Vec<Label>,
    constraints: Vec<Posted>,
}

#[derive(Clone)]
struct Variable {
    name: Box<str>,
    domain: Domain,
}

/// A constraint, and the rule that it came from.
#[derive(Clone)]
pub(crate) struct Posted {
    pub rule: u32,
    pub form: Form,
}

#[derive(Clone)]
pub(crate) enum Form {
    /// Its propagators depend on the search's strategy and on the other rules.
    AllDifferent(AllDifferent),
    Other(Box<dyn Constraint>),
}

impl Model {
    /// A model with no variables and no rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// A new integer variable.
    ///
    /// # Panics
    /// If `domain` is empty or reaches beyond [`Domain::LIMIT`].
    #[track_caller]
    pub fn int(&mut self, name: impl Into<String>, domain: impl Into<Domain>) -> Var {
        let (name, domain) = (name.into().into_boxed_str(), domain.into());
        let Some((min, max)) = domain.bounds() else {
            panic!("variable {name:?} has an empty domain");
        };
        assert!(
            -Domain::LIMIT <= min && max <= Domain::LIMIT,
            "variable {name:?} has the domain {domain}, but values must be within ±2^61"
        );
        let parts = Arc::make_mut(&mut self.parts);
        let var = Var::fresh(u32::try_from(parts.vars.len()).expect("fewer than 2³² variables"));
        parts.vars.push(var);
        parts.variables.push(Variable { name, domain });
        var
    }

    /// `count` new integer variables, named `name[0]`, `name[1]` and so on.
    ///
    /// # Panics
    /// As [`int`](Self::int).
    #[track_caller]
    pub fn ints(&mut self, name: &str, count: usize, domain: impl Into<Domain>) -> Vec<Var> {
        let (domain, mut vars) = (domain.into(), Vec::with_capacity(count));
        for index in 0..count {
            vars.push(self.int(format!("{name}[{index}]"), &domain));
        }
        vars
    }

    /// Adds a rule under a name or a sentence, which traces and errors will use.
    ///
    /// # Panics
    /// If the rule speaks of a variable of another model.
    #[track_caller]
    pub fn rule(&mut self, name: impl Into<String>, rule: impl Into<Rule>) {
        self.post(Label::new(Some(name.into()), Location::caller()), rule.into());
    }

    /// Adds a rule that goes by the source line of this call.
    ///
    /// # Panics
    /// As [`rule`](Self::rule).
    #[track_caller]
    pub fn require(&mut self, rule: impl Into<Rule>) {
        self.post(Label::new(None, Location::caller()), rule.into());
    }

    #[track_caller]
    fn post(&mut self, label: Label, rule: Rule) {
        let scope = match &rule.0 {
            Form::AllDifferent(all_different) => all_different.scope(),
            Form::Other(constraint) => constraint.scope(),
        };
        assert!(
            scope.into_iter().all(|var| self.owns(var)),
            "rule {:?} uses a variable of another model",
            label.to_string()
        );
        let parts = Arc::make_mut(&mut self.parts);
        parts.constraints.push(Posted { rule: parts.labels.len() as u32, form: rule.0 });
        parts.labels.push(label);
    }

    /// Its variables, in order of creation.
    pub fn vars(&self) -> impl Iterator<Item = Var> + '_ {
        self.parts.vars.iter().copied()
    }

    /// The labels of its rules, in the order in which they were added.
    pub fn rules(&self) -> impl ExactSizeIterator<Item = &Label> {
        self.parts.labels.iter()
    }

    /// The name that `var` was given.
    ///
    /// # Panics
    /// If `var` is of another model.
    #[track_caller]
    pub fn name<T>(&self, var: Var<T>) -> &str {
        &self.parts.variables[self.index_of(var)].name
    }

    /// The domain that `var` was declared with.
    ///
    /// # Panics
    /// If `var` is of another model.
    #[track_caller]
    pub fn domain(&self, var: Var) -> &Domain {
        &self.parts.variables[self.index_of(var)].domain
    }

    /// `atom` in the model's own words, such as `r4c7 ≠ 5`.
    ///
    /// # Panics
    /// If its variable is of another model.
    #[track_caller]
    pub fn describe(&self, atom: Atom) -> String {
        format!("{} {} {}", self.name(atom.var()), atom.relation(), atom.value())
    }

    #[inline]
    pub(crate) fn owns<T>(&self, var: Var<T>) -> bool {
        self.parts.vars.get(var.index()).is_some_and(|own| own.stamp() == var.stamp())
    }

    #[inline]
    #[track_caller]
    pub(crate) fn index_of<T>(&self, var: Var<T>) -> usize {
        assert!(self.owns(var), "this variable is of another model");
        var.index()
    }

    pub(crate) fn label(&self, rule: u32) -> &Label {
        &self.parts.labels[rule as usize]
    }

    pub(crate) fn constraints(&self) -> &[Posted] {
        &self.parts.constraints
    }

    pub(crate) fn declared_domains(&self) -> Domains {
        let domains = self.parts.variables.iter().map(|variable| &variable.domain);
        Domains::new(self.parts.vars.iter().copied().zip(domains))
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Model"))
            .field("variables", &self.vars().count())
            .field("rules", &self.rules().len())
            .finish_non_exhaustive()
    }
}
