//! Lowers the parts of an expression that are not sums.

use std::sync::Arc;

use super::{Flags, Guards, Literal, Lowered, Lowering, Meaning};
use crate::constraints::all_different::Term;
use crate::constraints::element::Index;
use crate::domain::{Atom, Domain, Var};
use crate::model::expr::{Call, Operand};
use crate::model::function::Function;
use crate::model::normal::{Lookup, Valued};
use crate::model::rule::identity;
use crate::model::{Expr, Form, Rule, max, min};

/// With more entries than this, an element's clauses would take far more room than it does.
const MOST_SELECTED: usize = 64;

impl Lowering<'_> {
    /// A variable that equals `expr`, which must have a value.
    pub fn define(&mut self, expr: &Expr) -> Lowered<Var> {
        self.var(expr, &mut Guards::Required)
    }

    /// A variable that equals `expr` where it has a value, and the atoms that say that it has.
    pub fn define_guarded(&mut self, expr: &Expr) -> Lowered<(Var, Vec<Atom>)> {
        let mut guards = Guards::Collected(Vec::new());
        let var = self.var(expr, &mut guards)?;
        let never = Atom::at_least(var, Domain::LIMIT + 1);
        let atoms = guards.literals().into_iter().filter_map(|guard| match guard {
            Literal::Atom(atom) => Some(atom),
            Literal::Constant(holds) => (!holds).then_some(never),
        });
        Ok((var, atoms.collect()))
    }

    /// The variable that stands for `call`.
    pub(super) fn call(&mut self, call: &Arc<Call>, guards: &mut Guards) -> Lowered<Var> {
        if !self.lowered.contains_key(&Arc::as_ptr(call)) {
            let mut own = guards.alike();
            let var = self.apply(call, None, &mut own)?;
            // One guard for them all, or a part that is shared many times over would multiply them.
            let guard = self.conjunction(own.literals());
            self.lowered.insert(Arc::as_ptr(call), (Arc::clone(call), var, guard));
        }
        let (_, var, guard) = self.lowered[&Arc::as_ptr(call)];
        self.guard(guard, guards);
        Ok(var)
    }

    /// The literals that `call`, a sum of flags, adds up.
    pub(super) fn flags(&mut self, call: &Arc<Call>, guards: &mut Guards) -> Lowered<Flags> {
        if !self.flagged.contains_key(&Arc::as_ptr(call)) {
            let mut own = guards.alike();
            let value = call.args[0].as_constant().expect("it counts a number");
            let is_value = |arg| {
                let var = self.var(arg, &mut own)?;
                Ok(self.simplified(Atom::equal(var, value)))
            };
            let flags = call.args[1..].iter().map(is_value).collect::<Lowered<_>>()?;
            let guard = self.conjunction(own.literals());
            self.flagged.insert(Arc::as_ptr(call), (Arc::clone(call), flags, guard));
        }
        let (_, flags, guard) = self.flagged[&Arc::as_ptr(call)].clone();
        self.guard(guard, guards);
        Ok(flags)
    }

    /// The literal of a rule that counts as a number.
    pub(super) fn counted(&mut self, rule: &Arc<Rule>) -> Lowered<Literal> {
        let node = identity(rule).filter(|_| rule.depth > 0);
        if let Some(&(_, known)) = node.and_then(|node| self.truths.get(&node)) {
            return Ok(known);
        }
        let literal = self.literal(rule)?;
        self.truths.extend(node.map(|node| (node, (Arc::clone(rule), literal))));
        Ok(literal)
    }

    /// If `expr = 0` only says that some call equals a variable or a number, makes that the call's
    /// result, which saves a helper. Tells whether it did.
    pub(super) fn equate_call(&mut self, expr: &Expr) -> Lowered<bool> {
        let (call, result) = match (&*expr.terms, expr.constant) {
            ([(sign @ (1 | -1), Operand::Call(call))], constant)
                if constant.unsigned_abs() <= Domain::LIMIT as u128 =>
            {
                (call, self.constant(-i128::from(*sign) * constant)?)
            }
            (
                [(a @ (1 | -1), Operand::Call(call)), (b, Operand::Var(var))]
                | [(b, Operand::Var(var)), (a @ (1 | -1), Operand::Call(call))],
                0,
            ) if -*a == *b => (call, self.own(*var)?),
            _ => return Ok(false),
        };
        if call.is_a_sum_of_flags() {
            return Ok(false);
        }
        self.apply(call, Some(result), &mut Guards::Required)?;
        Ok(true)
    }

    /// Adds the constraint of `call`, with a new helper as its result unless it is given one.
    fn apply(&mut self, call: &Call, result: Option<Var>, guards: &mut Guards) -> Lowered<Var> {
        match (&call.function, call.args.len()) {
            (Function::Minimum | Function::Maximum, 0) => {
                return Err("it takes the smallest or the largest of no values".to_owned());
            }
            (Function::Element, 1) => {
                self.var(&call.args[0], guards)?;
                self.guard(Literal::Constant(false), guards);
                return self.constant(0);
            }
            (Function::Element, _) => {
                if let Some(values) = call.args[1..].iter().map(Expr::as_constant).collect() {
                    return self.constant_element(&call.args[0], values, result, guards);
                }
            }
            _ => {}
        }
        let (mut args, mut first) = (Vec::with_capacity(call.args.len()), 0);
        if matches!(call.function, Function::Element) {
            let index = self.index(&call.args[0], call.args.len() - 1, guards)?;
            args.push(index.var);
            first = index.first;
        }
        for arg in &call.args[args.len()..] {
            args.push(self.var(arg, guards)?);
        }
        match call.function {
            Function::Element if args.len() <= 1 + MOST_SELECTED => {
                let is_told =
                    |own: &Var| own.index() == args[0].index() || self.domain(*own).size() == 1;
                if let Some(result) = result.filter(is_told) {
                    self.select(Index { var: args[0], first }, &args[1..], result);
                    return Ok(result);
                }
            }
            Function::Quotient | Function::Remainder => {
                args[1] = self.nonzero(args[1], &args[1].eq(0), guards)?
            }
            Function::Power => {
                args[0] = self.nonzero(args[0], &(args[0].eq(0) & args[1].lt(0)), guards)?
            }
            _ => {}
        }
        let bounds: Vec<_> = args.iter().map(|&arg| self.bounds(arg)).collect();
        let form = |result| {
            let (function, args) = (call.function, args[..].into());
            Form::Function(Arc::new(Valued { function, args, first, result }))
        };
        if let Some(result) = result {
            self.add(form(result));
            return Ok(result);
        }
        let whole = || Expr::call(call.function, call.args.to_vec());
        let domain = self.storable(call.function.bounds(&bounds), whole)?;
        let define = |own: &mut Self| {
            let helper = own.helper(Some(domain));
            own.add_definition(helper, form(helper))
        };
        Ok(match call.function.is_total(&bounds, first) {
            true => self.shared(Meaning::of_call(call.function, &args, first), define),
            false => define(self),
        })
    }

    /// An element whose `result` is a number or the index itself, as a clause for each entry.
    fn select(&mut self, Index { var: index, first }: Index, entries: &[Var], result: Var) {
        for bound in
            [Atom::at_least(index, first), Atom::at_most(index, first + entries.len() as i64 - 1)]
        {
            self.clause(vec![self.simplified(bound)]);
        }
        for (position, &entry) in (first..).zip(entries) {
            let value =
                if result.index() == index.index() { position } else { self.bounds(result).0 };
            let atoms = [Atom::not_equal(index, position), Atom::equal(entry, value)];
            self.clause(atoms.map(|atom| self.simplified(atom)).into());
        }
    }

    fn constant_element(
        &mut self,
        index: &Expr,
        values: Vec<i64>,
        result: Option<Var>,
        guards: &mut Guards,
    ) -> Lowered<Var> {
        let index = self.index(index, values.len(), guards)?;
        let domain = Domain::from(&values[..]);
        let (min, max) = domain.bounds().unwrap_or_default();
        self.storable((min.into(), max.into()), || {
            if min < -max.max(0) { min } else { max }.into()
        })?;
        let form = |result| Form::Lookup(Arc::new(Lookup { index, values: values.into(), result }));
        Ok(match result {
            Some(result) => {
                self.add(form(result));
                result
            }
            None => {
                let helper = self.helper(Some(domain));
                self.add_definition(helper, form(helper))
            }
        })
    }

    /// `var`, but 1 in place of a 0 that would leave its function `undefined`.
    fn nonzero(&mut self, var: Var, undefined: &Rule, guards: &mut Guards) -> Lowered<Var> {
        if matches!(guards, Guards::Required) {
            return Ok(var);
        }
        let undefined = self.literal(undefined)?;
        self.guard(!undefined, guards);
        match undefined {
            Literal::Constant(false) => Ok(var),
            Literal::Constant(true) => self.constant(1),
            // Not `var + undefined`, whose bounds would be wider than its values.
            Literal::Atom(atom) => {
                let (floor, flag) = (self.bounds(var).0, self.as_number(Literal::Atom(atom))?);
                self.define(&max([var.into(), flag * (1 - floor) + floor]))
            }
        }
    }

    /// `index`, but moved to the nearest end where it may be outside `0..length`.
    fn index(&mut self, index: &Expr, length: usize, guards: &mut Guards) -> Lowered<Index> {
        let Term { var, offset } = self.term(index, guards)?;
        let ((low, high), first, last) = (self.bounds(var), -offset, length as i64 - 1 - offset);
        if matches!(guards, Guards::Required) || low >= first && high <= last {
            return Ok(Index { var, first });
        }
        for bound in [Atom::at_least(var, first), Atom::at_most(var, last)] {
            self.guard(self.simplified(bound), guards);
        }
        let clamped = max([min([var + offset, Expr::from(length as i64 - 1)]), 0.into()]);
        Ok(Index { var: self.define(&clamped)?, first: 0 })
    }

    fn guard(&mut self, guard: Literal, guards: &mut Guards) {
        match guards {
            Guards::Required => self.clause(vec![guard]),
            Guards::Collected(literals) => literals.push(guard),
        }
    }
}

impl Guards {
    /// Guards of the same kind, with none collected yet.
    fn alike(&self) -> Self {
        match self {
            Self::Required => Self::Required,
            Self::Collected(_) => Self::Collected(Vec::new()),
        }
    }

    pub(super) fn literals(self) -> Vec<Literal> {
        match self {
            Self::Required => Vec::new(),
            Self::Collected(literals) => literals,
        }
    }
}
