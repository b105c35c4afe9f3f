//! The rules as they were written, which printing and export read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::expr::Operand;
use super::rule::{Connective, Shape};
use super::{Expr, Form, Global, Model, Rule};

impl Model {
    /// Stops keeping its rules as they were written. A model of millions of rules saves memory so, but can
    /// then be neither printed nor exported.
    pub fn forget_written_rules(&mut self) {
        (self.written, self.forgets_rules) = (Arc::default(), true);
    }

    /// Keeps a part of the rule numbered `number`, which has just been lowered.
    pub(super) fn keep(&mut self, number: usize, rule: Rule) {
        if self.stated.is_some() {
            self.forget_written_rules();
        } else if !self.forgets_rules {
            Arc::make_mut(&mut self.written).push((number as u32, rule));
        }
    }

    /// Tells whether the latest rule was in normal form already. Most rules of a large model are, and so take
    /// no memory twice.
    pub(super) fn mark_as_written(&mut self, rule: &Rule) -> bool {
        let (number, is_stated) = (self.rules().len() as u32 - 1, self.stated.is_none());
        let last = self.parts_mut().constraints.last_mut();
        let same =
            last.filter(|last| is_stated && last.rule == number && is_spelt_as(rule, &last.form));
        same.map(|posted| posted.is_as_written = true).is_some()
    }

    /// The model from before presolve, with the variables that its written rules speak of.
    pub(super) fn as_stated(&self) -> Self {
        let parts = Arc::clone(self.stated.as_ref().unwrap_or(&self.parts));
        Self { parts, stated: None, ..self.clone() }
    }

    /// By number, the parts of each rule.
    pub(super) fn written_rules(&self) -> BTreeMap<u32, Vec<Rule>> {
        let normal =
            self.constraints().iter().filter(|own| own.is_as_written && !self.forgets_rules);
        let normal = normal.map(|posted| (posted.rule, posted.form.rule()));
        let mut rules = BTreeMap::<u32, Vec<Rule>>::new();
        for (number, part) in normal.chain(self.written.iter().cloned()) {
            rules.entry(number).or_default().push(part);
        }
        rules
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
