//! Rules as values, before they are added to a model.

use std::fmt;
use std::sync::Arc;

use super::evaluate::Evaluation;
use super::expr::{DEEPEST, Operand, too_deep};
use super::{Expr, Global};
use crate::constraints::linear::Comparison;
use crate::domain::{Atom, Domain, Var};
use crate::propagation::Constraint;

/// A condition on variables: a comparison, a Boolean variable, a [`Constraint`], or any of them
/// joined by `& | ^ !`, [`implies`](Self::implies) and [`iff`](Self::iff). In an [`Expr`] it counts
/// as 0 or 1. A clone shares its parts, so using a rule many times costs no more than using it once.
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

#[derive(Clone)]
pub(super) enum Shape {
    Atom(Atom),
    /// The expression compared with 0.
    Compare(Arc<Expr>, Comparison),
    Member(Arc<(Expr, Domain)>),
    Not(Arc<Rule>),
    Joined(Connective, Arc<Vec<Rule>>),
    Global(Arc<Applied>),
    /// A rule, and the words for its argument.
    Argued(Arc<(Rule, Arc<str>)>),
    /// Something that no model may contain, and why.
    Misuse(Arc<String>),
}

/// A global with its arguments.
pub(super) struct Applied {
    pub global: Global,
    pub flags: Vec<Rule>,
    pub args: Vec<Expr>,
    /// More that must hold: what the global's propagator leaves to others, or what helps it.
    pub beside: Option<Rule>,
}

impl Applied {
    pub fn new(global: Global, args: Vec<Expr>) -> Self {
        Self { global, flags: Vec::new(), args, beside: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Connective {
    All,
    Any,
    /// An odd number.
    Xor,
}

impl Rule {
    /// The same rule, with words for the argument that it makes. Where it is one of several parts that must all
    /// hold, a trace then says which of them an inference used.
    ///
    /// ```
    /// let mut model = backtrail::Model::new();
    /// let [start, end] = ["start", "end"].map(|name| model.int(name, 9..=17));
    /// let long_enough = (start + 2).le(end).because("it takes two hours");
    /// model.rule("the meeting", long_enough & end.le(12).because("it ends before lunch"));
    /// ```
    pub fn because(self, argument: impl AsRef<str>) -> Self {
        Self::new(Shape::Argued(Arc::new((self, argument.as_ref().into()))))
    }

    pub(super) fn new(shape: Shape) -> Self {
        let mut rule = Self { shape, depth: 0 };
        let (rules, exprs) = rule.parts();
        let depths = rules.map(|rule| rule.depth).chain(exprs.iter().map(Expr::depth));
        rule.depth = depths.max().map_or(0, |depth| depth + 1);
        rule.within_depth()
    }

    fn within_depth(self) -> Self {
        if self.depth > DEEPEST { Self::misuse(too_deep()) } else { self }
    }

    /// The rules and the expressions that it is made of.
    pub(super) fn parts(&self) -> (impl Iterator<Item = &Self>, &[Expr]) {
        let (rules, last, exprs): (&[Self], Option<&Self>, &[Expr]) = match &self.shape {
            Shape::Atom(_) | Shape::Misuse(_) => (&[], None, &[]),
            Shape::Compare(expr, _) => (&[], None, std::slice::from_ref(expr)),
            Shape::Member(member) => (&[], None, std::slice::from_ref(&member.0)),
            Shape::Not(rule) => (&[], Some(rule), &[]),
            Shape::Argued(argued) => (&[], Some(&argued.0), &[]),
            Shape::Joined(_, rules) => (rules, None, &[]),
            Shape::Global(applied) => (&applied.flags, applied.beside.as_ref(), &applied.args),
        };
        (rules.iter().chain(last), exprs)
    }

    /// What it has in common with its clones, if it has any, and is deep enough for that to matter.
    pub(super) fn identity(&self) -> Option<Identity> {
        match &self.shape {
            _ if self.depth <= SHALLOW => None,
            Shape::Atom(_) | Shape::Misuse(_) => None,
            Shape::Compare(node, _) => identity(node),
            Shape::Member(node) => identity(node),
            Shape::Not(node) => identity(node),
            Shape::Joined(_, node) => identity(node),
            Shape::Global(node) => identity(node),
            Shape::Argued(node) => identity(node),
        }
    }

    pub(super) fn global(global: Global, args: Vec<Expr>) -> Self {
        Self::applying(Applied::new(global, args))
    }

    /// As [`global`](Self::global), with a rule [beside](Applied::beside) it.
    pub(super) fn global_with(global: Global, args: Vec<Expr>, beside: Self) -> Self {
        Self::applying(Applied { beside: Some(beside), ..Applied::new(global, args) })
    }

    pub(super) fn applying(applied: Applied) -> Self {
        Self::new(Shape::Global(Arc::new(applied)))
    }

    /// The rule that `expr` compares so with 0.
    pub(super) fn comparing(mut expr: Expr, comparison: Comparison) -> Self {
        let Some((sign, var, offset)) = expr.as_view() else {
            expr.terms.shrink_to_fit();
            return Self::new(Shape::Compare(Arc::new(expr), comparison));
        };
        let atom = match comparison {
            Comparison::AtMost if sign > 0 => Atom::at_most,
            Comparison::AtMost => Atom::at_least,
            Comparison::Equal => Atom::equal,
            Comparison::NotEqual => Atom::not_equal,
        };
        atom(var, -sign * offset).into()
    }

    fn joining(connective: Connective, rules: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::new(Shape::Joined(connective, Arc::new(rules.into_iter().map(Into::into).collect())))
    }

    /// A rule that a model refuses, with a panic that gives its name and `message`.
    pub(super) fn misuse(message: String) -> Self {
        Self::new(Shape::Misuse(Arc::new(message)))
    }

    /// The two joined, without nesting where one is such a list already.
    pub(super) fn join(self, connective: Connective, other: Self) -> Self {
        let members = |rule: Self| match rule.shape {
            Shape::Joined(same, rules) if same == connective => {
                (Arc::unwrap_or_clone(rules), rule.depth)
            }
            _ => (vec![Self { ..rule }], rule.depth + 1),
        };
        let ((mut first, first_depth), (mut second, second_depth)) =
            (members(self), members(other));
        // Adding to the longer keeps a fold linear from either end, and short lists stay in order.
        if second.len() > first.len().max(16) {
            std::mem::swap(&mut first, &mut second);
        } else if first.len() < 4 {
            first.reserve_exact(second.len());
        }
        first.append(&mut second);
        Self {
            shape: Shape::Joined(connective, Arc::new(first)),
            depth: first_depth.max(second_depth),
        }
        .within_depth()
    }

    pub(super) fn negated(self) -> Self {
        match self.shape {
            Shape::Atom(atom) => Self::from(!atom),
            Shape::Not(rule) => Arc::unwrap_or_clone(rule),
            _ => Self::new(Shape::Not(Arc::new(self))),
        }
    }

    /// What it makes `var` equal, if it is an equivalence or an equation with `var` alone on one side.
    pub(super) fn solved_for(&self, var: Var) -> Option<Expr> {
        let is_it = |own: Var| own.index() == var.index();
        match &self.shape {
            Shape::Joined(Connective::Xor, rules) => match &rules[..] {
                [Self { shape: Shape::Atom(atom), .. }, other] if is_it(atom.var()) => {
                    Some(if atom.accepts(0) { other.clone() } else { !other }.into())
                }
                _ => None,
            },
            Shape::Compare(expr, Comparison::Equal) => {
                let is_own = |term: &(i64, Operand)| matches!(*term, (1 | -1, Operand::Var(own)) if is_it(own));
                let mut rest = Expr::clone(expr);
                let (sign, _) = rest.terms.remove(expr.terms.iter().position(is_own)?);
                Some(rest.scaled(-sign))
            }
            _ => None,
        }
        .filter(|value: &Expr| !matches!(*value.terms, [(_, Operand::Misuse(_))]))
    }

    /// Whether it is satisfied when each variable has the value that `value_of` gives.
    pub(crate) fn holds(&self, value_of: &dyn Fn(Var) -> i64) -> bool {
        Evaluation::new(value_of).rule(self)
    }
}

/// The address of a node that is shared. It is good for as long as the node is kept.
pub(super) type Identity = *const ();

/// A rule no deeper than this is as cheap to go through again as to look up.
const SHALLOW: u16 = 2;

pub(super) fn identity<T>(node: &Arc<T>) -> Option<Identity> {
    (Arc::strong_count(node) > 1).then_some(Arc::as_ptr(node).cast())
}

/// Every one of `rules` holds; true if there are none.
pub fn all(rules: impl IntoIterator<Item: Into<Rule>>) -> Rule {
    Rule::joining(Connective::All, rules)
}

/// At least one of `rules` holds; false if there are none.
pub fn any(rules: impl IntoIterator<Item: Into<Rule>>) -> Rule {
    Rule::joining(Connective::Any, rules)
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
    Rule::joining(Connective::Xor, rules)
}

impl<C: Constraint> From<C> for Rule {
    fn from(constraint: C) -> Self {
        let args = constraint.scope().into_iter().map(Expr::from).collect();
        Self::global(Global::Custom(Arc::new(constraint)), args)
    }
}

impl From<Atom> for Rule {
    fn from(atom: Atom) -> Self {
        Self { shape: Shape::Atom(atom), depth: 0 }
    }
}

impl From<bool> for Rule {
    fn from(holds: bool) -> Self {
        Self::joining(if holds { Connective::All } else { Connective::Any }, None::<Self>)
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
        f.debug_struct("Rule").field("vars", &Expr::from(self).mentions()).finish_non_exhaustive()
    }
}
