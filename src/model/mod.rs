//! Variables and named rules, and how they are lowered to constraints.

mod answer;
mod arrangement;
mod cost;
mod decompose;
mod direction;
mod edges;
mod evaluate;
mod excerpt;
mod expr;
mod function;
mod global;
mod globals;
mod graph;
pub(crate) mod grid;
mod label;
mod links;
mod lower;
mod misuse;
mod named;
mod names;
mod normal;
mod operators;
mod parts;
mod picture;
mod presolve;
mod priorities;
mod resources;
mod routes;
mod rule;
mod shape;
mod soft;
mod solution;
mod subgraph;
mod symmetry;
mod text;
mod value;
mod variables;
mod words;
mod written;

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
pub use picture::{Filling, Mark, View};
pub use routes::Routes;
pub use rule::{Rule, all, any, exactly_one, xor};
pub use shape::Shape;
pub use solution::Solution;
pub use subgraph::Subgraph;
pub use symmetry::Symmetry;
pub use text::ExportError;
pub use value::Enum;

pub use crate::domain::Value;

pub(crate) use cost::{Cost, Part};
pub(crate) use excerpt::{Excerpt, Rulebook};
pub(crate) use function::Function;
pub(crate) use global::Global;
pub(crate) use lower::gcd;
pub(crate) use normal::{Application, Form, Lookup, Posted, Role, RuleSet, Valued};
pub(crate) use picture::{Figure, MarkKind, Picture};
pub(crate) use resources::{Resource, Use};
pub(crate) use words::{Words, describe_atom, either};

use std::collections::BTreeSet;
use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use self::lower::{Lowered, Lowering};
use self::normal::RuleSets;
use self::parts::{Kind, Parts};
use self::picture::Looks;
use crate::domain::{Atom, Domain, Domains, Var};

pub(crate) const BOOLEAN_NAMES: &[&str] = &["false", "true"];

/// Variables, and the rules that they must obey. No search changes it, and a clone is cheap.
///
/// Misuse is a panic whose message names the variable or the rule: an empty domain, a value beyond
/// [`Domain::LIMIT`], a variable of another model, lists whose lengths do not match, or arithmetic
/// that could overflow. [`try_rule`](Self::try_rule) returns it as an error.
#[derive(Clone, Default)]
pub struct Model {
    parts: Arc<Parts>,
    /// What it was made of before presolve.
    stated: Option<Arc<Parts>>,
    /// The rules as they were written, each with its number, but for those that a constraint
    /// [spells](Posted::is_as_written). A definition is an equation here.
    written: Arc<Vec<(u32, Rule)>>,
    forgets_rules: bool,
    /// By ascending index.
    answer: Option<Arc<[Var]>>,
    givens: Arc<Vec<Atom>>,
    looks: Arc<Looks>,
    goal: Option<Goal>,
}

/// What [`Model::size`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// All variables, those for the parts of rules included.
    pub variables: usize,
    /// Those of them that are Booleans.
    pub booleans: usize,
    /// The constraints that the rules come to.
    pub constraints: usize,
}

/// What an optimisation is after.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// The variable that is minimised.
    pub cost: Var,
    /// Whether that is the negation of the author's objective.
    pub maximises: bool,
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
        or_panic(self.post(Label::new(Some(name.into()), Location::caller()), rule.into()));
    }

    /// Adds a rule that goes by the source line of this call.
    ///
    /// # Panics
    /// As [`rule`](Self::rule).
    #[track_caller]
    pub fn require(&mut self, rule: impl Into<Rule>) {
        or_panic(self.post(Label::new(None, Location::caller()), rule.into()));
    }

    fn post(&mut self, label: Label, rule: Rule) -> Result<(), Misuse> {
        self.try_lower(label, |lowering| lowering.post(&rule, true))?;
        if !self.mark_as_written(&rule) {
            self.keep(self.parts.labels.len() - 1, rule);
        }
        Ok(())
    }

    fn parts_mut(&mut self) -> &mut Parts {
        let parts = Arc::make_mut(&mut self.parts);
        parts.presolved.take();
        parts
    }

    /// Keeps presolve away from those of `vars` that it could take out.
    fn expose(&mut self, vars: impl IntoIterator<Item = Var>) {
        for var in vars {
            if self.is_helper(var) {
                self.parts_mut().variables[var.index()].is_held = true;
            }
        }
    }

    /// A new variable that equals `expr`, with bounds to fit. It gives a name to a part that several
    /// rules share, and lets a search branch on it.
    ///
    /// # Panics
    /// As [`rule`](Self::rule).
    #[track_caller]
    pub fn define(&mut self, name: impl Into<String>, expr: impl Into<Expr>) -> Var {
        let (name, expr, known) = (name.into(), expr.into(), self.parts.vars.len());
        let label = Label::definition(format!("the definition of {name}"), Location::caller());
        let mut var = self.lower(label.clone(), |lowering| {
            // The variable will be the user's, so its definition can be broken like any rule.
            lowering.shares = false;
            lowering.define(&expr)
        });
        if var.index() < known || self.domain(var).size() == 1 {
            // It has a name already, or is a number that other rules share.
            let alias = self.int(name, self.domain(var).clone());
            self.lower(label, |lowering| lowering.post(&alias.eq(var), true));
            var = alias;
        } else {
            let (entry, parts) = (self.parts.entry(var), self.parts_mut());
            parts.names_mut().adopt(entry, &name);
            let variable = &mut parts.variables[var.index()];
            (variable.kind, variable.is_held) = (Kind::Declared, true);
        }
        self.parts_mut().defined.push(var);
        self.keep(self.parts.labels.len() - 1, var.eq(expr));
        var
    }

    /// A variable to minimise, wherever the atoms hold, which say that `objective` has a value.
    #[track_caller]
    pub(crate) fn define_objective(
        &mut self,
        objective: Expr,
        maximises: bool,
    ) -> (Var, Vec<Atom>) {
        let label =
            Label::definition("the definition of the objective".to_owned(), Location::caller());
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
        or_panic(self.try_lower(label, lower))
    }

    /// The model with only the rules that `keep` picks by number, and its definitions.
    pub(crate) fn restricted(&self, keep: impl Fn(u32) -> bool) -> Self {
        self.with_only(|rule| keep(rule) || self.label(rule).is_definition())
    }

    /// The model with only the rules and definitions that `keep` picks by number.
    pub(crate) fn with_only(&self, keep: impl Fn(u32) -> bool) -> Self {
        let mut model = self.clone();
        let Parts { constraints, set_aside, .. } = model.parts_mut();
        constraints.append(set_aside);
        constraints.retain_mut(|posted| {
            posted.is_in_clique = false;
            posted.role == Role::Definition || posted.role == Role::Stated && keep(posted.rule)
        });
        model
    }

    pub(crate) fn has_auxiliaries(&self) -> bool {
        self.parts.has_auxiliaries()
    }

    /// The numbers of the rules in any of `sets`.
    pub(crate) fn rules_in(&self, sets: impl IntoIterator<Item = RuleSet>) -> BTreeSet<u32> {
        self.parts.rule_sets.members(sets)
    }

    /// The argument that the constraints of `set` were stated with.
    pub(crate) fn argument_in(&self, set: RuleSet) -> Option<&str> {
        self.parts.rule_sets.argument(set)
    }

    /// How much a search of it has to work with, after presolve.
    pub fn size(&self) -> Size {
        let parts @ Parts { vars, constraints, .. } = &*self.presolved().parts;
        let is_boolean = |var: &&Var| parts.names.given_words(parts.entry(**var)).is_boolean;
        let booleans = vars.iter().filter(is_boolean).count();
        Size { variables: vars.len(), booleans, constraints: constraints.len() }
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
        self.parts.variables[var.index()].kind != Kind::Declared
    }

    pub(crate) fn words_of(&self, var: Var) -> &Words {
        self.parts.names.words(self.parts.entry(var))
    }

    /// The rule that `var` stands for a part of, if it is such a helper.
    pub(crate) fn whole_of(&self, var: Var) -> Option<u32> {
        Some(self.parts.names.spelling(self.parts.entry(var))?.rule)
    }

    /// The declared variables among `vars` and in the parts that the others stand for, by ascending index.
    pub(crate) fn declared_behind(&self, vars: &[Var]) -> Vec<usize> {
        let Parts { names, variables, .. } = &*self.parts;
        let mut waiting = Vec::from_iter(vars.iter().map(|&var| self.parts.entry(var)));
        let mut seen = BTreeSet::new();
        while let Some(entry) = waiting.pop() {
            if let (true, Some(helper)) = (seen.insert(entry), names.spelling(entry)) {
                waiting.extend(&helper.operands);
            }
        }
        // Presolve moves no declared variable.
        let is_declared =
            |&entry: &usize| variables.get(entry).is_some_and(|own| own.kind == Kind::Declared);
        seen.into_iter().filter(is_declared).collect()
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
        self.index_of(var);
        self.parts.name(var.cast())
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
        let (name, var) = (self.name(atom.var()), atom.var());
        let Words { names, sentences, .. } = self.words_of(var);
        describe_atom(name, self.domain(var), (names, sentences), atom)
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

#[track_caller]
fn or_panic<T>(result: Result<T, Misuse>) -> T {
    match result {
        Ok(value) => value,
        Err(misuse) => panic!("{misuse}"),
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
