//! Lowers conditions: those that must hold to constraints, and those nested in others to literals.

use std::sync::Arc;

use super::shared::Meaning;
use super::{Guards, Literal, Lowered, Lowering};
use crate::constraints::linear::Comparison;
use crate::domain::{Atom, Domain, Var};
use crate::model::names::Definition;
use crate::model::rule::{Connective, Shape};
use crate::model::{Form, Rule};

/// A condition that one constraint can state, either way round.
#[derive(Clone)]
pub(super) enum Test {
    Literal(Literal),
    Form(Form),
}

impl Test {
    pub fn negated(&self) -> Self {
        match self {
            Self::Literal(literal) => Self::Literal(!*literal),
            Self::Form(form) => Self::Form(form.negated()),
        }
    }
}

impl Lowering<'_> {
    /// Adds the constraints that make `rule` hold, or fail to.
    pub fn post(&mut self, rule: &Rule, holds: bool) -> Lowered<()> {
        if rule
            .identity()
            .is_some_and(|node| self.posted.insert((node, holds), rule.clone()).is_some())
        {
            return Ok(());
        }
        match (&rule.shape, holds) {
            (Shape::Not(rule), _) => self.post(rule, !holds)?,
            (Shape::Argued(argued), _) => {
                let outer = self.rules;
                self.rules = self.parts.rule_sets.argued(outer, &argued.1);
                self.post(&argued.0, holds)?;
                self.rules = outer;
            }
            (Shape::Joined(Connective::All, rules), true)
            | (Shape::Joined(Connective::Any, rules), false) => {
                rules.iter().try_for_each(|rule| self.post(rule, holds))?;
            }
            (Shape::Joined(..), _) | (_, false) => {
                let formula = self.formula(rule)?;
                self.assert(if holds { formula } else { formula.negated() }, Vec::new());
            }
            (Shape::Compare(expr, Comparison::Equal), true) if self.equate_call(expr)? => {}
            (Shape::Global(applied), true) => {
                let test = self.global(applied, &mut Guards::Required)?;
                self.enforce(test, None);
                applied.beside.iter().try_for_each(|rule| self.post(rule, true))?;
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
        let node = rule.identity();
        if let Some((_, Some(known))) = node.and_then(|node| self.met.get(&node)) {
            return Ok(*known);
        }
        let formula = self.expanded(rule)?;
        let literal = self.named(formula);
        self.met.extend(node.map(|node| (node, (rule.clone(), Some(literal)))));
        Ok(literal)
    }

    /// Of a global, this leaves out what is beside it.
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
            Shape::Misuse(message) => return Err(message.to_string()),
            Shape::Atom(atom) => {
                Test::Literal(self.own(atom.var()).map(|_| self.simplified(*atom))?)
            }
            Shape::Not(_) | Shape::Joined(..) | Shape::Argued(_) => {
                Test::Literal(self.literal(rule)?)
            }
            Shape::Member(member) => {
                let var = self.var(&member.0, guards)?;
                self.membership(var, &member.1)
            }
            Shape::Compare(expr, comparison) => {
                if let Some((inner, values)) = expr.as_distance(*comparison) {
                    let var = self.var(inner, guards)?;
                    return Ok(self.membership(var, &values));
                }
                let sum = self.sum(expr, guards)?;
                self.comparison(sum, *comparison)
            }
            Shape::Global(applied) => self.global(applied, guards)?,
        })
    }

    /// The test that `var` is among `values`: an atom, if one picks just those from its domain.
    pub(super) fn membership(&self, var: Var, values: &Domain) -> Test {
        let domain = self.domain(var);
        let (picked, left) =
            (domain.intersection(values), domain.intersection(&values.complement()));
        Test::Literal(match (picked.bounds(), left.bounds()) {
            (None, _) | (_, None) => Literal::Constant(left.is_empty()),
            (Some((min, max)), _) if min == max => Literal::Atom(Atom::equal(var, min)),
            (Some((min, _)), Some((_, below))) if below < min => {
                Literal::Atom(Atom::at_least(var, min))
            }
            (Some((_, max)), Some((above, _))) if max < above => {
                Literal::Atom(Atom::at_most(var, max))
            }
            (_, Some((min, max))) if min == max => Literal::Atom(Atom::not_equal(var, min)),
            _ => return Test::Form(Form::Member(var, Arc::new(values.clone()))),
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
            Test::Form(Form::Linear(sum)) => self.add_sum(premise, sum),
            Test::Form(form) => self.add_under(premise, form),
        }
    }

    pub(super) fn reify(&mut self, test: Test) -> Literal {
        let form = match test {
            Test::Literal(literal) => return literal,
            Test::Form(form) => form,
        };
        Literal::Atom(self.known(&form).unwrap_or_else(|| match Meaning::of_form(&form) {
            Some(meaning) => Atom::equal(self.shared(meaning, |own| own.helper_for(form).var()), 1),
            None => self.helper_for(form),
        }))
    }

    fn helper_for(&mut self, form: Form) -> Atom {
        let (atom, negation) = (Atom::equal(self.helper(None), 1), form.negated());
        self.parts.note_definition(atom.var(), self.rule, Definition::Truth(form.clone()));
        self.enforce(Test::Form(form), Some(atom));
        self.enforce(Test::Form(negation), Some(!atom));
        atom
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
