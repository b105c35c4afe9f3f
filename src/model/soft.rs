//! Rules that may be broken, at a price.

use std::panic::Location;

use super::{Expr, Label, Model, Rule, Solution, sum};
use crate::domain::Atom;

#[derive(Clone)]
pub(super) struct SoftRule {
    rule: usize,
    pub penalty: i64,
    /// The atom that says that it is broken, or else whether it always is.
    pub breach: Result<Atom, bool>,
}

impl Model {
    /// Adds a rule that a solution may break, which adds `penalty` to [`penalty`](Self::penalty).
    ///
    /// ```
    /// use backtrail::Model;
    ///
    /// let mut model = Model::new();
    /// let day = model.int("day", 1..=5);
    /// model.soft("Ann wants it early", 3, day.le(2));
    /// model.soft("Bob wants it late", 5, day.ge(4));
    ///
    /// let best = model.search().minimise(model.penalty()).best()?.expect("any day will do");
    /// assert_eq!(best.evaluate(model.penalty()), Some(3));
    /// let broken: Vec<_> = best.broken_soft_rules().map(|(rule, _)| rule.to_string()).collect();
    /// assert_eq!(broken, ["Ann wants it early"]);
    /// # Ok::<(), backtrail::Unproved>(())
    /// ```
    ///
    /// # Panics
    /// As [`rule`](Self::rule).
    #[track_caller]
    pub fn soft(&mut self, name: impl Into<String>, penalty: i64, rule: impl Into<Rule>) {
        let label = Label::definition(name.into(), Location::caller());
        let written = rule.into();
        let breach = self.lower(label, |lowering| lowering.atom(&!&written));
        let rule = self.parts.labels.len() - 1;
        self.keep(rule, written);
        self.expose(breach.map(Atom::var));
        self.parts_mut().soft_rules.push(SoftRule { rule, penalty, breach });
    }

    /// The rule numbered `rule`, if it is soft.
    pub(super) fn soft_rule(&self, rule: u32) -> Option<&SoftRule> {
        let place = self.parts.soft_rules.binary_search_by_key(&(rule as usize), |soft| soft.rule);
        place.ok().map(|place| &self.parts.soft_rules[place])
    }

    /// The sum of the penalties of the [soft](Self::soft) rules that are broken, among those added so far.
    pub fn penalty(&self) -> Expr {
        let breach = |soft: &SoftRule| soft.breach.map_or_else(Rule::from, Rule::from);
        sum(self.parts.soft_rules.iter().map(|soft| Expr::from(breach(soft)) * soft.penalty))
    }
}

impl Solution {
    /// The [soft](Model::soft) rules that it breaks, each with its penalty, in the order in which they
    /// were added.
    pub fn broken_soft_rules(&self) -> impl Iterator<Item = (&Label, i64)> {
        let parts = &self.model().parts;
        let is_broken = |soft: &&SoftRule| {
            soft.breach.map_or_else(|always| always, |atom| atom.accepts(self.get(atom.var())))
        };
        parts
            .soft_rules
            .iter()
            .filter(is_broken)
            .map(|soft| (&parts.labels[soft.rule], soft.penalty))
    }
}
