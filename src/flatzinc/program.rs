//! What a FlatZinc text says, in a few kinds of statement.
//!
//! A Boolean is 0 or 1, and a number that stands where a variable may is a variable with one value.

use std::borrow::Cow;
use std::rc::Rc;

use smallvec::SmallVec;

use super::output::Output;
use super::var::{Atom, Var};
use crate::{Domain, Expr, Mark, Order, Restarts, Rule, ValueOrder, View};

/// No variable reaches further from 0 than this, whatever its declaration says.
pub(super) const LARGEST_VALUE: i64 = 1 << 60;

#[derive(Default)]
pub(super) struct Program<'a> {
    pub variables: Vec<Variable<'a>>,
    pub statements: Vec<Statement>,
    /// Variables with the only values that a table or a lookup has for them.
    pub listed_values: Vec<(Var, Domain)>,
    /// The names of the rules that the statements belong to.
    pub rules: Vec<String>,
    pub outputs: Vec<Output>,
    pub goal: Goal,
    pub advice: Advice,
    pub warnings: Vec<String>,
    pub is_traced: bool,
    /// A constraint has a fixed argument with a [far](super::beyond::FAR) number.
    pub has_far_numbers: bool,
    pub drawings: Vec<Drawing>,
    /// Each with its rule, if it has one.
    pub marks: Vec<(Option<u32>, Mark)>,
    /// Variables, and the names of their values from 1 on.
    pub enums: Vec<(Vec<Var>, Vec<String>)>,
}

/// A view that an annotation asks for.
pub(super) struct Drawing {
    pub vars: Vec<Var>,
    pub view: Draw,
}

/// Makes a view of the model's variables.
pub(super) type Draw = Box<dyn FnOnce(&[crate::Var]) -> View>;

/// A global's arguments, if they are tasks. They come in columns: starts, durations, demands unless it `is_exclusive`,
/// and whether each occurs if they `are_optional`. A capacity follows those.
#[derive(Clone, Copy)]
pub(super) struct Tasks {
    pub columns: usize,
    pub is_exclusive: bool,
    pub are_optional: bool,
}

pub(super) struct Variable<'a> {
    pub name: Cow<'a, str>,
    pub domain: Domain,
    pub role: Role,
    pub is_bool: bool,
    /// Some constraint gives its value, once the others have theirs.
    pub is_defined: bool,
    /// Its declaration reaches beyond [`LARGEST_VALUE`]: below, and above.
    pub reaches_beyond: [bool; 2],
}

/// How much a variable means to the author of the model.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Number,
    Introduced,
    Declared,
    Output,
}

pub(super) struct Statement {
    pub condition: Condition,
    pub control: Control,
    pub rule: u32,
    /// The variable that it gives the value of.
    pub defines: Option<Var>,
    /// Where it begins in the text.
    pub offset: usize,
}

pub(super) type Atoms = SmallVec<[Atom; 2]>;

pub(super) enum Condition {
    Any(Atoms),
    All(Atoms),
    Odd(Atoms),
    Sum(Sum),
    Member(Var, Rc<Domain>),
    Global(Global),
}

/// When a condition must hold.
#[derive(Clone, Copy)]
pub(super) enum Control {
    Always,
    If(Atom),
    Iff(Atom),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Comparison {
    AtMost,
    Equal,
    NotEqual,
}

/// `Σ terms` compared with `constant`.
#[derive(Clone)]
pub(super) struct Sum {
    pub terms: Vec<(i128, Var)>,
    pub comparison: Comparison,
    pub constant: i128,
    /// It is to be followed value by value.
    pub on_domains: bool,
}

impl Sum {
    pub fn vars(&self) -> impl Iterator<Item = Var> {
        self.terms.iter().map(|term| term.1)
    }

    pub fn negated(&self) -> Self {
        let (comparison, sign, gap) = match self.comparison {
            Comparison::AtMost => (Comparison::AtMost, -1, 1),
            Comparison::Equal => (Comparison::NotEqual, 1, 0),
            Comparison::NotEqual => (Comparison::Equal, 1, 0),
        };
        let terms = self.terms.iter().map(|&(factor, var)| (sign * factor, var)).collect();
        Self { terms, comparison, constant: sign * self.constant - gap, on_domains: false }
    }
}

/// What a global does with the magnitudes of its arguments.
#[derive(Clone, Copy)]
pub(super) enum Magnitudes {
    /// It only compares them, with each other and with numbers.
    Compared,
    /// The third is a function of the first two.
    Multiplied,
    Divided,
    Raised,
    Added,
}

pub(super) struct Global {
    pub args: Vec<Var>,
    pub tasks: Option<Tasks>,
    pub magnitudes: Magnitudes,
    pub rule: Box<dyn FnOnce(Vec<Expr>) -> Rule>,
}

impl Global {
    /// Whether each task occurs, if it has optional ones.
    pub fn flags(&self) -> &[Var] {
        let Some(tasks) = self.tasks.filter(|tasks| tasks.are_optional) else { return &[] };
        let count = self.args.len() / tasks.columns;
        &self.args[(tasks.columns - 1) * count..][..count]
    }
}

#[derive(Clone, Copy, Default)]
pub(super) enum Goal {
    #[default]
    Satisfy,
    Minimise(Var),
    Maximise(Var),
}

/// What the solve item's annotations say of how to search.
#[derive(Default)]
pub(super) struct Advice {
    pub phases: Vec<Phase>,
    pub restarts: Option<Restarts>,
    /// The values to try first.
    pub warm_start: Vec<(Var, i64)>,
    /// The variables of `relax_and_reconstruct`.
    pub relaxed: Vec<Var>,
}

impl Advice {
    /// Every mention of a variable.
    pub fn vars(&self) -> impl Iterator<Item = &Var> {
        let searched = self.phases.iter().flat_map(|phase| &phase.vars);
        searched.chain(self.warm_start.iter().map(|hint| &hint.0)).chain(&self.relaxed)
    }
}

/// One `int_search` or `bool_search`.
pub(super) struct Phase {
    pub vars: Vec<Var>,
    pub order: Order,
    pub values: ValueOrder,
}

impl Goal {
    pub fn objective(self) -> Option<Var> {
        match self {
            Self::Satisfy => None,
            Self::Minimise(var) | Self::Maximise(var) => Some(var),
        }
    }

    pub fn better_than(self, best: i64) -> Option<Atom> {
        match self {
            Self::Satisfy => None,
            Self::Minimise(var) => Some(Atom::at_most(var, best - 1)),
            Self::Maximise(var) => Some(Atom::at_least(var, best + 1)),
        }
    }
}

impl Variable<'_> {
    pub fn is_unbounded(&self) -> bool {
        self.reaches_beyond != [false; 2]
    }

    pub fn bounds(&self) -> (i64, i64) {
        self.domain.bounds().expect("an empty domain becomes a false statement")
    }

    pub fn value(&self) -> Option<i64> {
        let (min, max) = self.bounds();
        (min == max).then_some(min)
    }
}
