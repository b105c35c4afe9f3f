//! Lowers the arguments of a global to atoms and variables.

use std::sync::Arc;

use super::logic::Test;
use super::{Guards, Literal, Lowered, Lowering};
use crate::constraints::all_different::AllDifferent;
use crate::domain::{Atom, Var};
use crate::model::normal::Application;
use crate::model::rule::Applied;
use crate::model::{Expr, Form, Global};

/// A list is not counted from further out than this, so that none of its numbers overflows for it.
const LARGEST_FIRST: i64 = 1 << 32;

impl Lowering<'_> {
    pub(super) fn global(&mut self, applied: &Applied, guards: &mut Guards) -> Lowered<Test> {
        let Applied { global, flags, args, .. } = applied;
        let flags: Vec<Atom> = flags.iter().map(|flag| self.truth(flag)).collect::<Lowered<_>>()?;
        let first = counted_from(args);
        let (global, vars) = match *global {
            Global::BinPacking(_) => return Ok(Test::Literal(Literal::Constant(true))),
            Global::AllDifferent(strength) => {
                let terms = args.iter().map(|arg| self.term(&(arg + first), guards));
                let terms = terms.collect::<Lowered<_>>()?;
                return Ok(Test::Form(Form::AllDifferent(AllDifferent { terms, strength })));
            }
            Global::Circuit { .. } => (Global::Circuit { first }, self.vars(args, first, guards)?),
            Global::Subcircuit { .. } => {
                (Global::Subcircuit { first }, self.vars(args, first, guards)?)
            }
            Global::Stages { .. } => (Global::Stages { first }, self.vars(args, first, guards)?),
            Global::Inverse { .. } => {
                let (f, g) = args.split_at(args.len() / 2);
                let firsts = [f, g].map(counted_from);
                let vars = [self.vars(f, firsts[0], guards)?, self.vars(g, firsts[1], guards)?];
                (Global::Inverse { firsts }, vars.concat())
            }
            _ => (global.clone(), self.vars(args, 0, guards)?),
        };
        if let Global::Custom(_) = global {
            vars.iter().for_each(|&var| self.parts.variables[var.index()].is_held = true);
        }
        Ok(Test::Form(Form::Global(Arc::new(Application { global, flags, vars }))))
    }

    /// A variable for each of `args`, with `offset` added.
    fn vars(&mut self, args: &[Expr], offset: i64, guards: &mut Guards) -> Lowered<Vec<Var>> {
        args.iter().map(|arg| self.var(&(arg + offset), guards)).collect()
    }
}

/// If all of `args` but numbers are a variable less the same `c`, that; and otherwise 0.
fn counted_from(args: &[Expr]) -> i64 {
    let first = |arg: &Expr| arg.as_view().filter(|view| view.0 > 0).map(|view| -view.2);
    let mut firsts = args.iter().filter(|arg| arg.as_constant().is_none()).map(first);
    let first = firsts.next().flatten().filter(|first| first.abs() <= LARGEST_FIRST);
    first.filter(|&first| firsts.all(|other| other == Some(first))).unwrap_or(0)
}
