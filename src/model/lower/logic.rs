//! Lowers conditions: those that must hold to constraints, and those nested in others to literals.

use super::shared::Meaning;
use super::{Guards, LONGEST_NAME, Literal, Lowered, Lowering};
use crate::constraints::all_different::AllDifferent;

use crate::constraints::equality::{Equal, Link, NotEqual};
use crate::constraints::implication::{Implication, Opaque, Refutable};
use crate::constraints::linear::{Comparison, Linear};
use crate::constraints::membership::Membership;

use crate::domain::{Atom, Var};
use crate::model::expr::too_deep;
use crate::model::rule::{Connective, Global, Shape};
use crate::model::{BOOLEAN_NAMES, Expr, Form, Posted, Rule};
use crate::propagation::Constraint;

/// A condition that one propagator can enforce, either way round.
#[derive(Clone)]
pub(super) enum Test {
    Literal(Literal),
    /// A sum, with weights that are added where atoms are true.
    Linear(Linear, Vec<(i64, Atom)>),
    /// Whether the two sides of the link are equal.
    Link(Link, bool),
    Membership(Membership),
    /// Whether the constraint holds.
    Opaque(Box<dyn Constraint>, bool),
}

impl Test {
    pub fn negated(self) -> Self {
        match self {
            Self::Literal(literal) => Self::Literal(!literal),
            Self::Linear(linear, mut flags) => {
                if linear.comparison == Comparison::AtMost {
                    flags.iter_mut().for_each(|(weight, _)| *weight = -*weight);
                }
                Self::Linear(linear.negation(), flags)
            }
            Self::Link(link, equal) => Self::Link(link, !equal),
            Self::Membership(membership) => Self::Membership(membership.negation()),
            Self::Opaque(constraint, holds) => Self::Opaque(constraint, !holds),
        }
    }
}

impl Lowering<'_> {
    /// Adds the constraints that make `rule` hold, or fail to.
    pub fn post(&mut self, rule: &Rule, holds: bool) -> Lowered<()> {
        match (&rule.shape, holds) {
            (Shape::Not(rule), _) => self.post(rule, !holds)?,
            (Shape::Joined(Connective::All, rules), true)
            | (Shape::Joined(Connective::Any, rules), false) => {
                rules.iter().try_for_each(|rule| self.post(rule, holds))?;
            }
            (Shape::Joined(..), _) | (_, false) => {
                let formula = self.formula(rule)?;
                self.assert(if holds { formula } else { formula.negated() }, Vec::new());
            }
            (Shape::Compare(expr, Comparison::Equal), true) if self.equate_call(expr)? => {}
            (Shape::Global(global, args), true) => {
                let form = self.global(global, args, &mut Guards::Required)?;
                let decompose = if let Global::Built { decompose, .. } = global {
                    decompose.clone()
                } else {
                    None
                };
                self.parts.constraints.push(Posted { decompose, ..Posted::new(self.rule, form) });
            }
            (_, true) => {
                let test = self.unguarded_test(rule, &mut Guards::Required)?;
                self.enforce(test, None);
            }
        }
        Ok(())
    }

    /// An atom that is true just when `rule` holds, or else whether it always does.
    pub fn atom(&mut self, rule: &Rule) -> Lowered<Result<Atom, bool>> {
        Ok(match self.literal(rule)? {
            Literal::Atom(atom) => Ok(atom),
            Literal::Constant(truth) => Err(truth),
        })
    }

    /// A literal that is true just when `rule` holds.
    pub(super) fn literal(&mut self, rule: &Rule) -> Lowered<Literal> {
        let formula = self.formula(rule)?;
        Ok(self.named(formula))
    }

    pub(super) fn test(&mut self, rule: &Rule) -> Lowered<Test> {
        let mut guards = Guards::Collected(Vec::new());
        let test = self.unguarded_test(rule, &mut guards)?;
        let mut literals = guards.literals();
        if literals.iter().all(|guard| matches!(guard, Literal::Constant(true))) {
            return Ok(test);
        }
        literals.push(self.reify(test));
        Ok(Test::Literal(self.conjunction(literals)))
    }

    fn unguarded_test(&mut self, rule: &Rule, guards: &mut Guards) -> Lowered<Test> {
        Ok(match &rule.shape {
            Shape::Misuse(message) => return Err(message.clone()),
            Shape::Atom(atom) => {
                Test::Literal(self.own(atom.var()).map(|_| self.simplified(*atom))?)
            }
            Shape::Not(_) | Shape::Joined(..) => Test::Literal(self.literal(rule)?),
            Shape::Member(expr, set) => {
                Test::Membership(Membership::new(self.var(expr, guards)?, set))
            }
            Shape::Compare(expr, comparison) => {
                let sum = self.sum(expr, guards)?;
                self.comparison(sum, *comparison)
            }
            Shape::Global(global, args) => {
                Test::Opaque(self.global(global, args, guards)?.into_constraint(), true)
            }
        })
    }

    fn global(&mut self, global: &Global, args: &[Expr], guards: &mut Guards) -> Lowered<Form> {
        Ok(match global {
            Global::AllDifferent(strength) => {
                let terms =
                    args.iter().map(|arg| self.term(arg, guards)).collect::<Lowered<_>>()?;
                Form::AllDifferent(AllDifferent { terms, strength: *strength })
            }
            Global::Built { build, flags, .. } => {
                let (flags, args) = args.split_at(*flags);
                let flags: Vec<Atom> = flags
                    .iter()
                    .map(|flag| self.truth(flag.as_rule().ok_or_else(too_deep)?))
                    .collect::<Lowered<_>>()?;
                let vars: Vec<Var> =
                    args.iter().map(|arg| self.var(arg, guards)).collect::<Lowered<_>>()?;
                Form::Other(build(&flags, &vars))
            }
        })
    }

    /// An atom that is true just when `rule` holds.
    pub fn truth(&mut self, rule: &Rule) -> Lowered<Atom> {
        Ok(match self.literal(rule)? {
            Literal::Atom(atom) => atom,
            Literal::Constant(truth) => Atom::equal(self.constant(truth.into())?, 1),
        })
    }

    /// Makes `test` hold wherever `premise` does; without one, everywhere.
    pub(super) fn enforce(&mut self, test: Test, premise: Option<Atom>) {
        match test {
            Test::Literal(literal) => self
                .clause(premise.map(|p| Literal::Atom(!p)).into_iter().chain([literal]).collect()),
            Test::Linear(linear, flags) => self.add_sum(premise, linear, flags),
            Test::Link(link, true) => self.add_under(premise, Equal::new(link)),
            Test::Link(link, false) => self.add_under(premise, NotEqual(link)),
            Test::Membership(membership) => self.add_under(premise, membership),
            Test::Opaque(constraint, holds) => {
                self.add_under(premise, Opaque::new(constraint, !holds))
            }
        }
    }

    pub(super) fn add_under(&mut self, premise: Option<Atom>, conclusion: impl Refutable) {
        match premise {
            Some(premise) => self.add(Implication::new(premise, conclusion)),
            None => self.add(conclusion),
        }
    }

    pub(super) fn reify(&mut self, test: Test) -> Literal {
        Literal::Atom(match (self.known(&test), Meaning::of_test(&test), test) {
            (.., Test::Literal(literal)) => return literal,
            (Some(atom), ..) => atom,
            (_, Some(meaning), test) => {
                Atom::equal(self.shared(meaning, |own| own.helper_for(test).var()), 1)
            }
            (.., test) => self.helper_for(test),
        })
    }

    fn helper_for(&mut self, test: Test) -> Atom {
        let symbol = |comparison| match comparison {
            Comparison::AtMost => "≤",
            Comparison::Equal => "=",
            Comparison::NotEqual => "≠",
        };
        let name = match &test {
            Test::Literal(_) => unreachable!("it needs no helper"),
            Test::Linear(Linear { terms, comparison, constant }, flags) => {
                format!("{} {} {constant}", self.describe(terms, flags, 0), symbol(*comparison))
            }
            Test::Link(Link { vars: [x, y], mirrored, offset }, equal) => {
                let right =
                    self.describe(&[(if *mirrored { -1 } else { 1 }, *y)], &[], (*offset).into());
                format!("{} {} {right}", self.name(*x), if *equal { "=" } else { "≠" })
            }
            Test::Membership(membership) => self.condition_on(&membership.scope()),
            Test::Opaque(constraint, _) => self.condition_on(&constraint.scope()),
        };
        let atom = self.boolean_helper(&name);
        self.enforce(test.clone(), Some(atom));
        self.enforce(test.negated(), Some(!atom));
        atom
    }

    fn condition_on(&self, vars: &[Var]) -> String {
        let names: Vec<&str> = vars.iter().take(LONGEST_NAME).map(|&var| self.name(var)).collect();
        format!("the condition on {}", names.join(", "))
    }

    fn boolean_helper(&mut self, name: &str) -> Atom {
        Atom::equal(self.helper(format!("({name})"), (0..=1).into(), BOOLEAN_NAMES), 1)
    }

    pub(super) fn joined_helper(&mut self, atoms: &[Atom], word: &str) -> Atom {
        let names: Vec<String> =
            atoms.iter().take(LONGEST_NAME).map(|&atom| self.parts.describe(atom)).collect();
        self.boolean_helper(&names.join(word))
    }

    /// A variable that is 1 when `literal` is true, and 0 when not.
    pub(super) fn as_number(&mut self, literal: Literal) -> Lowered<Var> {
        match literal {
            Literal::Constant(truth) => self.constant(truth.into()),
            Literal::Atom(atom) if self.bounds(atom.var()) == (0, 1) && atom.accepts(1) => {
                Ok(atom.var())
            }
            Literal::Atom(atom) => Ok(self.all_of(&[atom])),
        }
    }
}
