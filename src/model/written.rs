//! The rules as they were written, which printing and export read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::expr::Operand;
use super::rule::{Connective, Shape};
use super::{Expr, Form, Global, Model, Rule, any};

#[derive(Clone)]
pub(super) enum Written {
    Rule(Rule),
    /// A rule that was in normal form already. Most rules of a large model are, and so take no memory twice.
    Normal(Form),
}

impl Written {
    fn rule(&self) -> Rule {
        match self {
            Self::Rule(rule) => rule.clone(),
            Self::Normal(Form::Clause(atoms)) => any(atoms.iter().copied()),
            Self::Normal(Form::Linear(sum)) => {
                let terms = sum.linear.terms.iter().map(|&(by, var)| (by, Operand::Var(var)));
                let expr = Expr { terms: terms.collect(), constant: -sum.linear.constant };
                Rule::comparing(expr, sum.linear.comparison)
            }
            Self::Normal(Form::AllDifferent(own)) => {
                let args = own.terms.iter().map(|term| term.var + term.offset);
                Rule::global(Global::AllDifferent(own.strength), args.collect())
            }
            Self::Normal(_) => unreachable!("no rule is spelt so"),
        }
    }
}

fn is_spelt_as(rule: &Rule, form: &Form) -> bool {
    match (&rule.shape, form) {
        (Shape::Joined(Connective::Any, rules), Form::Clause(atoms)) => {
            let atom =
                |own: &Rule| if let Shape::Atom(atom) = own.shape { Some(atom) } else { None };
            rules.iter().map(atom).eq(atoms.iter().copied().map(Some))
        }
        (Shape::Compare(expr, comparison), Form::Linear(sum)) => {
            let term = |(by, operand): &(i64, Operand)| match operand {
                Operand::Var(var) => Some((*by, var.index())),
                _ => None,
            };
            let terms = sum.linear.terms.iter().map(|&(by, var)| Some((by, var.index())));
            (*comparison, expr.constant) == (sum.linear.comparison, -sum.linear.constant)
                && sum.flags.is_empty()
                && expr.terms.iter().map(term).eq(terms)
        }
        (Shape::Global(applied), Form::AllDifferent(own)) => {
            let view = |arg: &Expr| arg.as_view().map(|(by, var, plus)| (by, var.index(), plus));
            let views = own.terms.iter().map(|term| Some((1, term.var.index(), term.offset)));
            matches!(applied.global, Global::AllDifferent(_))
                && applied.args.iter().map(view).eq(views)
        }
        _ => false,
    }
}

impl Model {
    /// Stops keeping its rules as they were written. A model of millions of rules saves memory so, but can
    /// then be neither printed nor exported.
    pub fn forget_written_rules(&mut self) {
        (self.written, self.forgets_rules) = (Arc::default(), true);
    }

    /// Keeps a part of the rule numbered `number`, which has just been lowered.
    pub(super) fn keep(&mut self, number: usize, rule: Rule) {
        if !self.forgets_rules {
            let written = match self.parts.constraints.last() {
                Some(last) if is_spelt_as(&rule, &last.form) => Written::Normal(last.form.clone()),
                _ => Written::Rule(rule),
            };
            Arc::make_mut(&mut self.written).push((number as u32, written));
        }
    }

    /// By number, the parts of each rule.
    pub(super) fn written_rules(&self) -> BTreeMap<u32, Vec<Rule>> {
        let mut rules = BTreeMap::<u32, Vec<Rule>>::new();
        for (number, part) in &*self.written {
            rules.entry(*number).or_default().push(part.rule());
        }
        rules
    }

    /// Those that may share parts with each other.
    pub(super) fn written_nodes(&self) -> impl Iterator<Item = &Rule> {
        self.written.iter().filter_map(|(_, part)| match part {
            Written::Rule(rule) => Some(rule),
            Written::Normal(_) => None,
        })
    }
}
