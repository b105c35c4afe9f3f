//! Going through rules and expressions as they were written, each shared node once.

use std::collections::{HashMap, HashSet};

use super::expr::Operand;
use super::rule::{Applied, Connective, Identity, Shape, identity};
use super::{Expr, Rule};
use crate::domain::{Atom, Var};
use crate::ranking::SortByRank;

/// Values under one assignment. `None` is for a part that has no value, or overflows.
pub(super) struct Evaluation<'a> {
    value_of: &'a dyn Fn(Var) -> i64,
    known: HashMap<Identity, Option<i128>>,
}

impl<'a> Evaluation<'a> {
    pub fn new(value_of: &'a dyn Fn(Var) -> i64) -> Self {
        Self { value_of, known: HashMap::new() }
    }

    pub fn rule(&mut self, rule: &Rule) -> bool {
        self.once(rule.identity(), |own| Some(own.shape(&rule.shape).into())) == Some(1)
    }

    pub fn expr(&mut self, expr: &Expr) -> Option<i128> {
        expr.terms.iter().try_fold(expr.constant, |sum, (coefficient, operand)| {
            let value = match operand {
                Operand::Var(var) => (self.value_of)(*var).into(),
                Operand::Call(call) => {
                    self.once(identity(call), |own| call.function.apply(&own.all(&call.args)?))?
                }
                Operand::Truth(rule) => {
                    self.once(identity(rule), |own| Some(own.rule(rule).into()))?
                }
                Operand::Misuse(_) => return None,
            };
            sum.checked_add(value.checked_mul((*coefficient).into())?)
        })
    }

    fn once(
        &mut self,
        node: Option<Identity>,
        work: impl FnOnce(&mut Self) -> Option<i128>,
    ) -> Option<i128> {
        let Some(node) = node else { return work(self) };
        self.known.get(&node).copied().unwrap_or_else(|| {
            let value = work(self);
            *self.known.entry(node).or_insert(value)
        })
    }

    fn all(&mut self, exprs: &[Expr]) -> Option<Vec<i64>> {
        exprs.iter().map(|expr| self.expr(expr)?.try_into().ok()).collect()
    }

    fn shape(&mut self, shape: &Shape) -> bool {
        match shape {
            Shape::Atom(atom) => atom.accepts((self.value_of)(atom.var())),
            Shape::Compare(expr, comparison) => {
                self.expr(expr).is_some_and(|value| comparison.accepts(value, 0))
            }
            Shape::Member(member) => (self.expr(&member.0))
                .is_some_and(|value| value.try_into().is_ok_and(|value| member.1.contains(value))),
            Shape::Not(rule) => !self.rule(rule),
            Shape::Argued(argued) => self.rule(&argued.0),
            Shape::Joined(Connective::All, rules) => rules.iter().all(|rule| self.rule(rule)),
            Shape::Joined(Connective::Any, rules) => rules.iter().any(|rule| self.rule(rule)),
            Shape::Joined(Connective::Xor, rules) => {
                rules.iter().fold(false, |odd, rule| odd ^ self.rule(rule))
            }
            Shape::Global(applied) => self.global(applied),
            Shape::Misuse(_) => false,
        }
    }

    /// A global means what its propagator's `holds` says, which does not depend on the variables.
    fn global(&mut self, Applied { global, flags, args, beside }: &Applied) -> bool {
        let Some(args) = self.all(args) else { return false };
        let values: Vec<i64> =
            flags.iter().map(|flag| self.rule(flag).into()).chain(args).collect();
        let stand_ins =
            Vec::from_iter((0..values.len() as u32).map(|index| Var::stamped(index, 0)));
        let (flags, vars) = stand_ins.split_at(flags.len());
        let flags: Vec<Atom> = flags.iter().map(|&var| Atom::equal(var, 1)).collect();
        global.propagator(&flags, vars).holds(&values) && beside.iter().all(|rule| self.rule(rule))
    }
}

#[derive(Default)]
struct Mentions {
    vars: Vec<Var>,
    seen: HashSet<Identity>,
    /// The shared nodes that have come twice, and with them their variables.
    repeated: HashSet<Identity>,
}

impl Mentions {
    fn is_new(&mut self, node: Option<Identity>) -> bool {
        let is_new = node.is_none_or(|node| self.seen.insert(node));
        self.repeated.extend(node.filter(|_| !is_new));
        is_new
    }

    fn rule(&mut self, rule: &Rule) {
        if let Shape::Atom(atom) = rule.shape {
            self.vars.push(atom.var());
        } else if self.is_new(rule.identity()) {
            let (rules, exprs) = rule.parts();
            rules.for_each(|rule| self.rule(rule));
            exprs.iter().for_each(|expr| self.expr(expr));
        }
    }

    fn expr(&mut self, expr: &Expr) {
        for (_, operand) in &expr.terms {
            match operand {
                Operand::Var(var) => self.vars.push(*var),
                Operand::Call(call) if self.is_new(identity(call)) => {
                    call.args.iter().for_each(|arg| self.expr(arg))
                }
                Operand::Truth(rule) if self.is_new(identity(rule)) => self.rule(rule),
                _ => {}
            }
        }
    }
}

/// The nodes that `rules` use more than once, shallow rules aside.
pub(super) fn repeated_nodes<'a>(rules: impl Iterator<Item = &'a Rule>) -> HashSet<Identity> {
    let mut mentions = Mentions::default();
    rules.for_each(|rule| mentions.rule(rule));
    mentions.repeated
}

impl Expr {
    /// Its variables, some of them more than once.
    pub(super) fn mentions(&self) -> Vec<Var> {
        let mut mentions = Mentions::default();
        mentions.expr(self);
        mentions.vars
    }
}

impl Rule {
    pub(crate) fn repeats_a_variable(&self) -> bool {
        let mut mentions = Mentions::default();
        mentions.rule(self);
        mentions.vars.sort_by_rank(|var| var.index() as u64);
        !mentions.repeated.is_empty()
            || mentions.vars.windows(2).any(|pair| pair[0].index() == pair[1].index())
    }
}
