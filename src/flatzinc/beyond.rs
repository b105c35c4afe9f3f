//! Whether a program may have a solution beyond the bounds that we gave its unbounded variables. Only if
//! it has none does a complete search prove anything about the program.
//!
//! Take any solution, and move its *far* values toward 0: keep their order, and shrink each gap between
//! their magnitudes to at most [`GAP`]. They then fit within our bounds, and are still far. What only
//! compares values, or differences with small numbers, holds as before. Any other statement is *excused*
//! where a variable is far that could have broken it. So if the excused program has no solution with a far
//! value, the real one has none.

use std::cmp::Ordering;

use super::output::Output;
use super::program::{
    Atoms, Comparison, Condition, Control, Global, LARGEST_VALUE, Magnitudes, Program, Role,
    Statement, Sum, Variable,
};
use super::var::{Atom, Var};
use crate::Domain;

/// A value at least this far from 0 is far.
pub(super) const FAR: i64 = LARGEST_VALUE / 2;

/// No text has so many variables that gaps of this size would not fit.
const GAP: i128 = 1 << 31;

/// Makes `program` the excused one, and requires a far value and an objective better than `best`. Its outputs
/// are then the variables that may be far.
pub(super) fn excuse(program: &mut Program<'_>, best: Option<i64>) {
    let mut far = Vec::new();
    (program.outputs, program.advice, program.drawings) = Default::default();
    for (index, variable) in program.variables.iter_mut().enumerate() {
        let (min, max) = variable.bounds();
        let sides = [
            (
                variable.reaches_beyond[0] || min <= -FAR,
                -LARGEST_VALUE..=-FAR,
                far_below as fn(_) -> _,
            ),
            (variable.reaches_beyond[1] || max >= FAR, FAR..=LARGEST_VALUE, far_above),
        ];
        for (_, values, atom) in sides.into_iter().filter(|side| side.0) {
            variable.domain = Domain::from_ranges(variable.domain.ranges().chain([values]));
            far.push(atom(Var::at(index)));
            let (name, vars) = (variable.name.to_string(), vec![Var::at(index)]);
            program.outputs.push(Output { name, vars, ..Output::default() });
        }
    }
    for statement in std::mem::take(&mut program.statements) {
        Excuser { program, rule: statement.rule, offset: statement.offset }.add(statement);
    }
    let better =
        best.filter(|best| best.abs() < FAR).and_then(|best| program.goal.better_than(best));
    let mut excuser = Excuser { program, rule: 0, offset: 0 };
    excuser.clause(far);
    better.into_iter().for_each(|atom| excuser.clause([atom]));
}

fn far_below(var: Var) -> Atom {
    Atom::at_most(var, -FAR)
}

fn far_above(var: Var) -> Atom {
    Atom::at_least(var, FAR)
}

/// That one of `vars` is at least `size` away from 0.
fn as_large(vars: &[Var], size: i64) -> Vec<Atom> {
    vars.iter().flat_map(|&var| [Atom::at_most(var, -size), Atom::at_least(var, size)]).collect()
}

struct Excuser<'p, 'a> {
    program: &'p mut Program<'a>,
    rule: u32,
    offset: usize,
}

impl Excuser<'_, '_> {
    fn add(&mut self, statement: Statement) {
        match statement.condition {
            Condition::Sum(sum) if !is_small_difference(&sum) && self.may_be_far(sum.vars()) => {
                let (holds, fails) = match statement.control {
                    Control::Always => (None, None),
                    Control::If(atom) => (Some(atom), None),
                    Control::Iff(atom) => (Some(atom), Some(!atom)),
                };
                fails.into_iter().for_each(|atom| self.sum(sum.negated(), Some(atom)));
                self.sum(sum, holds);
            }
            Condition::Global(global) if self.may_be_far(global.args.iter().copied()) => {
                self.global(global, statement.control)
            }
            condition => self.push(condition, statement.control),
        }
    }

    fn may_be_far(&self, mut vars: impl Iterator<Item = Var>) -> bool {
        vars.any(|var| self.reach(var) >= FAR)
    }

    fn reach(&self, var: Var) -> i64 {
        let (min, max) = self.program.variables[var.index()].bounds();
        max.max(-min)
    }

    /// Moving a value toward 0 can break an inequality only if its term was far below 0.
    fn sum(&mut self, sum: Sum, premise: Option<Atom>) {
        let excuses = match sum.comparison {
            Comparison::Equal => {
                let at_most = Sum { comparison: Comparison::AtMost, on_domains: false, ..sum };
                let below = Sum { constant: at_most.constant - 1, ..at_most.clone() };
                return [at_most, below.negated()]
                    .into_iter()
                    .for_each(|half| self.sum(half, premise));
            }
            Comparison::NotEqual => as_large(&Vec::from_iter(sum.vars()), FAR),
            Comparison::AtMost => {
                Vec::from_iter(sum.terms.iter().filter_map(|&(factor, var)| match factor.cmp(&0) {
                    Ordering::Greater => Some(far_below(var)),
                    Ordering::Less => Some(far_above(var)),
                    Ordering::Equal => None,
                }))
            }
        };
        let applies = self.unless([excuses.into_iter().chain(premise.map(|atom| !atom)).collect()]);
        self.push(Condition::Sum(sum), Control::If(applies));
    }

    /// It is stated over copies of its arguments, which equal them unless it is excused.
    fn global(&mut self, mut global: Global, control: Control) {
        let args = &global.args;
        let is_required = matches!(control, Control::Always);
        let excuses = match global.magnitudes {
            Magnitudes::Compared => return self.push(Condition::Global(global), control),
            Magnitudes::Multiplied if is_required => {
                // A product far below 0 has a factor of each sign.
                let signs = [(Atom::at_least as fn(_, _) -> _, 1), (Atom::at_most, -1)];
                let signs = signs.map(|(has, one)| {
                    vec![far_above(args[2]), has(args[0], one), has(args[1], one)]
                });
                [[as_large(&args[2..], FAR), as_large(&args[..2], FAR.isqrt())], signs].concat()
            }
            Magnitudes::Divided if is_required => vec![as_large(&args[..2], FAR)],
            Magnitudes::Raised if is_required && self.reach(args[1]) < FAR => {
                let base = 1 << (i64::from(FAR.ilog2()) / self.reach(args[1]).max(1));
                vec![as_large(args, FAR), as_large(&args[..1], base)]
            }
            _ => vec![as_large(args, FAR)],
        };
        let applies = self.unless(excuses);
        for arg in &mut global.args {
            let copy = self.variable(-LARGEST_VALUE..=LARGEST_VALUE, false);
            let terms = vec![(1, std::mem::replace(arg, copy)), (-1, copy)];
            let equal =
                Sum { terms, comparison: Comparison::Equal, constant: 0, on_domains: false };
            self.push(Condition::Sum(equal), Control::If(applies));
        }
        self.push(Condition::Global(global), control);
    }

    /// An atom that is true unless each of `excuses` has a true atom.
    fn unless(&mut self, excuses: impl IntoIterator<Item = Vec<Atom>>) -> Atom {
        let applies = Atom::is_true(self.variable(0..=1, true));
        excuses.into_iter().for_each(|atoms| self.clause(atoms.into_iter().chain([applies])));
        applies
    }

    fn variable(&mut self, domain: impl Into<Domain>, is_bool: bool) -> Var {
        self.program.variables.push(Variable {
            name: "".into(),
            domain: domain.into(),
            role: Role::Introduced,
            is_bool,
            is_defined: true,
            reaches_beyond: [false; 2],
        });
        Var::at(self.program.variables.len() - 1)
    }

    fn clause(&mut self, atoms: impl IntoIterator<Item = Atom>) {
        self.push(Condition::Any(Atoms::from_iter(atoms)), Control::Always);
    }

    fn push(&mut self, condition: Condition, control: Control) {
        let Self { rule, offset, .. } = *self;
        self.program.statements.push(Statement { condition, control, rule, defines: None, offset });
    }
}

fn is_small_difference(sum: &Sum) -> bool {
    let is_difference = matches!(*sum.terms, [(a, _), (b, _)] if a.abs() == b.abs());
    is_difference && sum.constant.abs() < GAP
}
