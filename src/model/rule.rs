//! Rules as values, before they are added to a model.

use std::fmt;
use std::sync::Arc;

use super::Expr;
use super::decompose::{Decompose, Helpers};
use super::expr::{DEEPEST, evaluate_all, too_deep};
use crate::constraints::all_different::Strength;
use crate::constraints::linear::Comparison;
use crate::domain::{Atom, Domain, Var};
use crate::propagation::Constraint;
use crate::ranking::SortByRank;

/// A condition on variables: a comparison, a Boolean variable, a [`Constraint`], or any of them
/// joined by `& | ^ !`, [`implies`](Self::implies) and [`iff`](Self::iff). In an [`Expr`] it counts
/// as 0 or 1.
///
/// One that is never added to a model is a compiler warning:
///
/// ```compile_fail
/// #![deny(unused_must_use)]
/// backtrail::Model::new().int("x", 1..=9).lt(5);
/// ```
#[derive(Clone)]
#[must_use = "a rule does nothing until it is given to `Model::rule` or `Model::require`"]
pub struct Rule {
    pub(super) shape: Shape,
    pub(super) depth: u16,
}

/// Makes a constraint whose scope is the variables of the given atoms, and then the given variables.
type Build = dyn Fn(&[Atom], &[Var]) -> Box<dyn Constraint> + Send + Sync;

#[derive(Clone)]
pub(super) enum Shape {
    Atom(Atom),
    /// The expression compared with 0.
    Compare(Expr, Comparison),
    Member(Expr, Domain),
    Not(Box<Rule>),
    Joined(Connective, Vec<Rule>),
    /// A constraint over a variable for each of the expressions.
    Global(Global, Vec<Expr>),
    /// Something that no model may contain, and why.
    Misuse(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Connective {
    All,
    Any,
    /// An odd number.
    Xor,
}

#[derive(Clone)]
pub(super) enum Global {
    AllDifferent(Option<Strength>),
    /// Its first `flags` arguments were made of rules, and become atoms.
    Built {
        build: Arc<Build>,
        flags: usize,
        decompose: Option<Arc<Decompose>>,
    },
}

impl Rule {
    pub(super) fn new(shape: Shape) -> Self {
        let deepest = match &shape {
            Shape::Atom(_) | Shape::Misuse(_) => None,
            Shape::Compare(expr, _) | Shape::Member(expr, _) => Some(expr.depth()),
            Shape::Not(rule) => Some(rule.depth),
            Shape::Joined(_, rules) => rules.iter().map(|rule| rule.depth).max(),
            Shape::Global(_, args) => args.iter().map(Expr::depth).max(),
        };
        Self { shape, depth: deepest.map_or(0, |depth| depth + 1) }.within_depth()
    }

    fn within_depth(self) -> Self {
        if self.depth > DEEPEST { Self::misuse(too_deep()) } else { self }
    }

    /// The rule that `build`'s constraint holds of `args`. Its scope must be the variables that it is
    /// given, in order, and building must not depend on them, since they may be stand-ins.
    pub(crate) fn global<C: Constraint>(
        args: Vec<Expr>,
        build: impl Fn(&[Var]) -> C + Send + Sync + 'static,
    ) -> Self {
        Self::built(Arc::new(move |_, vars| Box::new(build(vars))), 0, args)
    }

    /// As [`global`](Self::global), with an atom for each of `flags`, whose variables begin the scope.
    pub(crate) fn global_on_flags<C: Constraint>(
        flags: &[Self],
        args: Vec<Expr>,
        build: impl Fn(&[Atom], &[Var]) -> C + Send + Sync + 'static,
    ) -> Self {
        let args = flags.iter().map(Expr::from).chain(args).collect();
        Self::built(Arc::new(move |flags, vars| Box::new(build(flags, vars))), flags.len(), args)
    }

    fn built(build: Arc<Build>, flags: usize, args: Vec<Expr>) -> Self {
        Self::new(Shape::Global(Global::Built { build, flags, decompose: None }, args))
    }

    /// Gives a [`global`](Self::global) another form, for a search that learns.
    pub(super) fn decomposing(
        mut self,
        decompose: impl Fn(&[Var], &mut Helpers<'_>) -> Option<Self> + Send + Sync + 'static,
    ) -> Self {
        if let Shape::Global(Global::Built { decompose: other, .. }, _) = &mut self.shape {
            *other = Some(Arc::new(decompose));
        }
        self
    }

    /// A rule that a model refuses, with a panic that gives its name and `message`.
    pub(crate) fn misuse(message: String) -> Self {
        Self::new(Shape::Misuse(message))
    }

    /// The two joined, without nesting where one is such a list already.
    pub(super) fn join(self, connective: Connective, other: Self) -> Self {
        let members = |rule: Self| match rule.shape {
            Shape::Joined(same, rules) if same == connective => (rules, rule.depth),
            _ => (vec![Self { ..rule }], rule.depth + 1),
        };
        let ((mut first, first_depth), (mut second, second_depth)) =
            (members(self), members(other));
        // Adding to the longer keeps a fold linear from either end, and short lists stay in order.
        if second.len() > first.len().max(16) {
            std::mem::swap(&mut first, &mut second);
        }
        first.append(&mut second);
        Self { shape: Shape::Joined(connective, first), depth: first_depth.max(second_depth) }
            .within_depth()
    }

    pub(super) fn negated(self) -> Self {
        match self.shape {
            Shape::Atom(atom) => Self::from(!atom),
            Shape::Not(rule) => *rule,
            _ => Self::new(Shape::Not(Box::new(self))),
        }
    }

    /// Whether it is satisfied when each variable has the value that `value_of` gives.
    pub(crate) fn holds(&self, value_of: &dyn Fn(Var) -> i64) -> bool {
        match &self.shape {
            Shape::Atom(atom) => atom.accepts(value_of(atom.var())),
            Shape::Compare(expr, comparison) => {
                expr.evaluate(value_of).is_some_and(|v| comparison.accepts(v, 0))
            }
            Shape::Member(expr, set) => expr
                .evaluate(value_of)
                .is_some_and(|value| value.try_into().is_ok_and(|v| set.contains(v))),
            Shape::Not(rule) => !rule.holds(value_of),
            Shape::Joined(connective, rules) => {
                let holding = rules.iter().filter(|rule| rule.holds(value_of)).count();
                match connective {
                    Connective::All => holding == rules.len(),
                    Connective::Any => holding > 0,
                    Connective::Xor => holding % 2 == 1,
                }
            }
            Shape::Global(global, args) => {
                evaluate_all(args, value_of).is_some_and(|values| global.holds(values))
            }
            Shape::Misuse(_) => false,
        }
    }

    pub(super) fn collect_vars(&self, vars: &mut Vec<Var>) {
        match &self.shape {
            Shape::Atom(atom) => vars.push(atom.var()),
            Shape::Compare(expr, _) | Shape::Member(expr, _) => expr.collect_vars(vars),
            Shape::Not(rule) => rule.collect_vars(vars),
            Shape::Joined(_, rules) => rules.iter().for_each(|rule| rule.collect_vars(vars)),
            Shape::Global(_, args) => args.iter().for_each(|arg| arg.collect_vars(vars)),
            Shape::Misuse(_) => {}
        }
    }

    pub(crate) fn repeats_a_variable(&self) -> bool {
        let mut vars = Vec::new();
        self.collect_vars(&mut vars);
        vars.sort_by_rank(|var| var.index() as u64);
        vars.windows(2).any(|pair| pair[0].index() == pair[1].index())
    }
}

impl Global {
    fn holds(&self, mut values: Vec<i64>) -> bool {
        match self {
            Self::AllDifferent(_) => {
                values.sort_unstable();
                values.windows(2).all(|pair| pair[0] != pair[1])
            }
            Self::Built { build, flags, .. } => {
                let stand_ins: Vec<Var> =
                    (0..values.len() as u32).map(|index| Var::stamped(index, 0)).collect();
                let (flags, vars) = stand_ins.split_at(*flags);
                let flags: Vec<Atom> = flags.iter().map(|&var| Atom::equal(var, 1)).collect();
                build(&flags, vars).holds(&values)
            }
        }
    }
}

/// Every one of `rules` holds; true if there are none.
pub fn all(rules: impl IntoIterator<Item: Into<Rule>>) -> Rule {
    Rule::new(Shape::Joined(Connective::All, rules.into_iter().map(Into::into).collect()))
}

/// At least one of `rules` holds; false if there are none.
pub fn any(rules: impl IntoIterator<Item: Into<Rule>>) -> Rule {
    Rule::new(Shape::Joined(Connective::Any, rules.into_iter().map(Into::into).collect()))
}

/// Exactly one of `rules` holds. It is the same rule as `sum(rules).eq(1)`.
///
/// If every variable of a model is a Boolean in such a rule, the default strategy treats them all as one exact
/// cover, and branches on the rule with the fewest options left.
pub fn exactly_one(rules: impl IntoIterator<Item: Into<Rule>>) -> Rule {
    super::sum(rules.into_iter().map(Into::into)).eq(1)
}

/// An odd number of `rules` hold.
pub fn xor(rules: impl IntoIterator<Item: Into<Rule>>) -> Rule {
    Rule::new(Shape::Joined(Connective::Xor, rules.into_iter().map(Into::into).collect()))
}

impl<C: Constraint> From<C> for Rule {
    fn from(constraint: C) -> Self {
        let args = constraint.scope().into_iter().map(Expr::from).collect();
        Self::built(Arc::new(move |_, _| constraint.clone_boxed()), 0, args)
    }
}

impl From<Atom> for Rule {
    fn from(atom: Atom) -> Self {
        Self::new(Shape::Atom(atom))
    }
}

impl From<bool> for Rule {
    fn from(holds: bool) -> Self {
        Self::new(Shape::Joined(if holds { Connective::All } else { Connective::Any }, Vec::new()))
    }
}

impl From<Var<bool>> for Rule {
    fn from(var: Var<bool>) -> Self {
        Atom::equal(var.as_int(), 1).into()
    }
}

impl From<&Var<bool>> for Rule {
    fn from(var: &Var<bool>) -> Self {
        (*var).into()
    }
}

impl From<&Rule> for Rule {
    fn from(rule: &Rule) -> Self {
        rule.clone()
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut vars = Vec::new();
        self.collect_vars(&mut vars);
        f.debug_struct("Rule").field("vars", &vars).finish_non_exhaustive()
    }
}
