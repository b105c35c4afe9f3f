//! Variables and named rules, and how they are lowered to constraints.

mod answer;
mod arrangement;
mod cost;
mod decompose;
pub(crate) mod differences;
mod direction;
mod edges;
mod expr;
mod function;
pub(crate) mod globals;
mod graph;
pub(crate) mod grid;
mod import;
mod label;
mod links;
mod lower;
mod misuse;
mod named;
mod operators;
mod picture;
mod rule;
mod shape;
mod soft;
mod solution;
mod subgraph;
mod value;
mod variables;

pub use arrangement::Arrangement;
pub use direction::Direction;
pub use edges::Edges;
pub use expr::{Expr, count, element, max, min, product, sum};
pub use globals::*;
pub use graph::Graph;
pub use grid::{Grid, Region};
pub use label::Label;
pub use links::Links;
pub use misuse::Misuse;
pub use named::Named;
pub use operators::Comparable;
pub use picture::{Mark, View};
pub use rule::{Rule, all, any, exactly_one, xor};
pub use shape::Shape;
pub use solution::Solution;
pub use subgraph::Subgraph;
pub use value::{Enum, Value};

pub(crate) use cost::{Cost, Part};
#[cfg(feature = "html")]
pub(crate) use picture::Figure;
#[cfg(any(feature = "json", feature = "links"))]
pub(crate) use picture::MarkKind;
pub(crate) use picture::Picture;

use std::collections::HashMap;
use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use self::decompose::Decompose;
use self::lower::{Lowered, Lowering, Meaning};
use self::picture::Looks;
use self::soft::SoftRule;
use crate::constraints::all_different::AllDifferent;
use crate::constraints::clause::Clause;
use crate::domain::{Atom, Domain, Domains, Relation, Var};
use crate::propagation::Constraint;

const BOOLEAN_NAMES: &[&str] = &["false", "true"];

/// Variables, and the rules that they must obey. No search changes it, and a clone is cheap.
///
/// Misuse is a panic whose message names the variable or the rule: an empty domain, a value beyond
/// [`Domain::LIMIT`], a variable of another model, lists whose lengths do not match, or arithmetic
/// that could overflow. [`try_rule`](Self::try_rule) returns it as an error.
#[derive(Clone, Default)]
pub struct Model {
    parts: Arc<Parts>,
    /// By ascending index.
    answer: Option<Arc<[Var]>>,
    looks: Arc<Looks>,
    goal: Option<Goal>,
}

/// What an optimisation is after.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// The variable that is minimised.
    pub cost: Var,
    /// Whether that is the negation of the author's objective.
    pub maximises: bool,
}

#[derive(Clone, Default)]
struct Parts {
    vars: Vec<Var>,
    variables: Vec<Variable>,
    labels: Vec<Label>,
    constraints: Vec<Posted>,
    /// The helpers that stand for numbers.
    constants: HashMap<i128, Var>,
    /// The helpers that stand for parts which always have a value.
    shared: HashMap<Meaning, Var>,
    /// The variables that were made by `define`.
    defined: Vec<Var>,
    soft_rules: Vec<SoftRule>,
    /// The objective, where that is a sum.
    cost: Option<Arc<Cost>>,
    /// Where the variables begin that only a store that learns gives a meaning, if there are any.
    private_from: Option<usize>,
    grids: usize,
    /// The first grid, which traces draw.
    board: Option<Grid>,
}

#[derive(Clone)]
struct Variable {
    name: Box<str>,
    domain: Domain,
    /// The names of its values from 0 on, if they have any.
    value_names: &'static [&'static str],
    /// Lowering made it, and the user's variables determine it.
    is_helper: bool,
}

/// A constraint, and the rule that it came from.
#[derive(Clone)]
pub(crate) struct Posted {
    pub rule: u32,
    pub form: Form,
    decompose: Option<Arc<Decompose>>,
    /// It only defines a helper, which other rules may share.
    is_definition: bool,
}

impl Posted {
    fn new(rule: u32, form: Form) -> Self {
        Self { rule, form, decompose: None, is_definition: false }
    }
}

#[derive(Clone)]
pub(crate) enum Form {
    /// Its propagators depend on the search's strategy and on the other rules.
    AllDifferent(AllDifferent),
    /// The packed network can take these too.
    Atom(Atom),
    Other(Box<dyn Constraint>),
}

impl Form {
    pub fn scope(&self) -> Vec<Var> {
        match self {
            Self::AllDifferent(rule) => rule.scope(),
            Self::Atom(atom) => vec![atom.var()],
            Self::Other(constraint) => constraint.scope(),
        }
    }

    /// One propagator that enforces it, if not always the strongest.
    pub fn into_constraint(self) -> Box<dyn Constraint> {
        match self {
            Self::AllDifferent(rule) => rule.forward(),
            Self::Atom(atom) => Box::new(Clause([atom].into())),
            Self::Other(constraint) => constraint,
        }
    }
}

impl Parts {
    fn declare(&mut self, variable: Variable) -> Var {
        let var = Var::fresh(u32::try_from(self.vars.len()).expect("fewer than 2³² variables"));
        self.vars.push(var);
        self.variables.push(variable);
        var
    }

    #[inline]
    fn owns<T>(&self, var: Var<T>) -> bool {
        self.vars.get(var.index()).is_some_and(|own| own.stamp() == var.stamp())
    }

    fn describe(&self, atom: Atom) -> String {
        let Variable { name, value_names, .. } = &self.variables[atom.var().index()];
        describe_atom(name, value_names, atom)
    }
}

/// `atom` in words, for a variable called `name` whose values from 0 on have `value_names`.
pub(crate) fn describe_atom(name: &str, value_names: &[impl fmt::Display], atom: Atom) -> String {
    let named = |accepted: bool| {
        let mut names =
            (0..).zip(value_names).filter(|&(value, _)| atom.accepts(value) == accepted);
        names.next().filter(|_| names.next().is_none()).map(|(_, name)| name)
    };
    let value_name = usize::try_from(atom.value()).ok().and_then(|value| value_names.get(value));
    match (named(true), named(false), value_name) {
        (Some(only), ..) => format!("{name} {} {only}", Relation::Equal),
        (_, Some(excluded), _) => format!("{name} {} {excluded}", Relation::NotEqual),
        (.., Some(value)) => format!("{name} {} {value}", atom.relation()),
        _ => format!("{name} {} {}", atom.relation(), atom.value()),
    }
}

impl Model {
    /// A model with no variables and no rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule under a name or a sentence, which traces and errors will use.
    ///
    /// # Panics
    /// On misuse, naming the rule; see [`Model`].
    #[track_caller]
    pub fn rule(&mut self, name: impl Into<String>, rule: impl Into<Rule>) {
        self.lower(Label::new(Some(name.into()), Location::caller()), |lowering| {
            lowering.post(&rule.into(), true)
        });
    }

    /// Adds a rule that goes by the source line of this call.
    ///
    /// # Panics
    /// As [`rule`](Self::rule).
    #[track_caller]
    pub fn require(&mut self, rule: impl Into<Rule>) {
        self.lower(Label::new(None, Location::caller()), |lowering| {
            lowering.post(&rule.into(), true)
        });
    }

    /// A new variable that equals `expr`, with bounds to fit. It gives a name to a part that several
    /// rules share, and lets a search branch on it.
    ///
    /// # Panics
    /// As [`rule`](Self::rule).
    #[track_caller]
    pub fn define(&mut self, name: impl Into<String>, expr: impl Into<Expr>) -> Var {
        let (name, known) = (name.into(), self.parts.vars.len());
        let label = Label::definition(format!("the definition of {name}"), Location::caller());
        let var = self.lower(label.clone(), |lowering| {
            // The variable will be the user's, so its definition can be broken like any rule.
            lowering.shares = false;
            lowering.define(&expr.into())
        });
        if var.index() < known || self.domain(var).size() == 1 {
            // It has a name already, or is a number that other rules share.
            let alias = self.int(name, self.domain(var).clone());
            self.lower(label, |lowering| lowering.post(&alias.eq(var), true));
            Arc::make_mut(&mut self.parts).defined.push(alias);
            return alias;
        }
        let parts = Arc::make_mut(&mut self.parts);
        parts.defined.push(var);
        let variable = &mut parts.variables[var.index()];
        (variable.name, variable.value_names, variable.is_helper) = (name.into(), &[], false);
        var
    }

    /// An atom that is true just when `rule` holds.
    #[track_caller]
    pub(crate) fn define_truth(&mut self, name: String, rule: &Rule) -> Atom {
        self.lower(Label::definition(name, Location::caller()), |lowering| lowering.truth(rule))
    }

    /// A variable to minimise, wherever the atoms hold, which say that `objective` has a value.
    #[track_caller]
    pub(crate) fn define_objective(
        &mut self,
        objective: Expr,
        maximises: bool,
    ) -> (Var, Vec<Atom>) {
        let label = Label::definition("the objective".to_owned(), Location::caller());
        let cost = if maximises { -objective } else { objective };
        let (cost, guards) = self.lower(label, |lowering| lowering.define_guarded(&cost));
        self.goal = Some(Goal { cost, maximises });
        (cost, guards)
    }

    pub(crate) fn goal(&self) -> Option<Goal> {
        self.goal
    }

    #[track_caller]
    fn lower<T>(&mut self, label: Label, lower: impl FnOnce(&mut Lowering<'_>) -> Lowered<T>) -> T {
        match self.try_lower(label, lower) {
            Ok(lowered) => lowered,
            Err(misuse) => panic!("{misuse}"),
        }
    }

    fn add_label(&mut self, label: Label) -> u32 {
        let labels = &mut Arc::make_mut(&mut self.parts).labels;
        labels.push(label.numbered(labels.len()));
        labels.len() as u32 - 1
    }

    /// The model with only the rules that `keep` picks by number, and its definitions.
    pub(crate) fn restricted(&self, keep: impl Fn(u32) -> bool) -> Self {
        self.with_only(|rule| keep(rule) || self.label(rule).is_definition())
    }

    /// The model with only the rules and definitions that `keep` picks by number.
    pub(crate) fn with_only(&self, keep: impl Fn(u32) -> bool) -> Self {
        let mut parts = Parts::clone(&self.parts);
        parts.constraints.retain(|posted| posted.is_definition || keep(posted.rule));
        Self { parts: Arc::new(parts), ..self.clone() }
    }

    /// The variables that were declared, as integers, in order. Those that lowering adds for parts of
    /// rules are not among them, though a trace may name them.
    pub fn vars(&self) -> impl Iterator<Item = Var> + '_ {
        self.vars_where(false)
    }

    pub(crate) fn all_vars(&self) -> &[Var] {
        &self.parts.vars
    }

    /// How many of its variables mean the same in every store. They come first.
    pub(crate) fn common_vars(&self) -> usize {
        self.parts.private_from.unwrap_or(self.parts.vars.len())
    }

    pub(crate) fn defined(&self) -> &[Var] {
        &self.parts.defined
    }

    pub(crate) fn is_helper(&self, var: Var) -> bool {
        self.parts.variables[var.index()].is_helper
    }

    pub(crate) fn value_names(&self, var: Var) -> &'static [&'static str] {
        self.parts.variables[var.index()].value_names
    }

    pub(crate) fn board(&self) -> Option<&Grid> {
        self.parts.board.as_ref()
    }

    pub(crate) fn helpers(&self) -> impl Iterator<Item = Var> + '_ {
        self.vars_where(true).filter(|&var| !self.is_spare(var))
    }

    fn vars_where(&self, is_helper: bool) -> impl Iterator<Item = Var> + '_ {
        self.parts.vars.iter().copied().filter(move |var| self.is_helper(*var) == is_helper)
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
        self.index_of(atom.var());
        self.parts.describe(atom)
    }

    #[inline]
    pub(crate) fn owns<T>(&self, var: Var<T>) -> bool {
        self.parts.owns(var)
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
