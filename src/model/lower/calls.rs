//! Lowers the parts of an expression that are not sums.

use std::sync::Arc;

use super::{Guards, LONGEST_NAME, Literal, Lowered, Lowering, storable};
use crate::constraints::element::ConstantElement;
use crate::domain::{Atom, Domain, Var};
use crate::model::expr::{Call, Operand};
use crate::model::function::Function;
use crate::model::{Expr, Form, Rule, max, min};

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
            let mut own = match guards {
                Guards::Required => Guards::Required,
                Guards::Collected(_) => Guards::Collected(Vec::new()),
            };
            let var = self.apply(call, None, &mut own)?;
            // One guard for them all, or a part that is shared many times over would multiply them.
            let guard = self.conjunction(own.literals());
            self.lowered.insert(Arc::as_ptr(call), (Arc::clone(call), var, guard));
        }
        let (_, var, guard) = self.lowered[&Arc::as_ptr(call)];
        self.guard(guard, guards);
        Ok(var)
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
        if matches!(call.function, Function::Truth(_)) {
            return Ok(false);
        }
        self.apply(call, Some(result), &mut Guards::Required)?;
        Ok(true)
    }

    /// Adds the constraint of `call`, with a new helper as its result unless it is given one.
    fn apply(&mut self, call: &Call, result: Option<Var>, guards: &mut Guards) -> Lowered<Var> {
        match (&call.function, call.args.len()) {
            (Function::Misuse(message), _) => return Err(message.clone()),
            (Function::Minimum | Function::Maximum, 0) => {
                return Err("it takes the smallest or the largest of no values".to_owned());
            }
            (Function::Truth(rule), _) => {
                let literal = self.literal(rule)?;
                return self.as_number(literal);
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
        let mut args: Vec<Var> =
            call.args.iter().map(|arg| self.var(arg, guards)).collect::<Lowered<_>>()?;
        let names: Vec<&str> = args.iter().take(LONGEST_NAME).map(|&arg| self.name(arg)).collect();
        let name = call.function.describe(&names);
        match call.function {
            Function::Quotient | Function::Remainder => {
                args[1] = self.nonzero(args[1], &args[1].eq(0), guards)?
            }
            Function::Power => {
                args[0] = self.nonzero(args[0], &(args[0].eq(0) & args[1].lt(0)), guards)?
            }
            Function::Element => args[0] = self.in_range(args[0], args.len() - 1, guards)?,
            _ => {}
        }
        let bounds: Vec<_> = args.iter().map(|&arg| self.bounds(arg)).collect();
        let result =
            result.map_or_else(|| self.integer_helper(name, call.function.bounds(&bounds)), Ok)?;
        self.add_form(Form::Other(call.function.constraint(&args, result)));
        Ok(result)
    }

    fn constant_element(
        &mut self,
        index: &Expr,
        values: Vec<i64>,
        result: Option<Var>,
        guards: &mut Guards,
    ) -> Lowered<Var> {
        let index = self.var(index, guards)?;
        let (name, domain) = (format!("(entry {})", self.name(index)), Domain::from(&values[..]));
        let (min, max) = domain.bounds().unwrap_or_default();
        storable(&name, (min.into(), max.into()))?;
        let index = self.in_range(index, values.len(), guards)?;
        let result = result.unwrap_or_else(|| self.helper(name, domain, &[]));
        self.add(ConstantElement::new(index, values.into(), result));
        Ok(result)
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

    /// `index`, but moved to the nearest end where it is outside `0..length`.
    fn in_range(&mut self, index: Var, length: usize, guards: &mut Guards) -> Lowered<Var> {
        let ((low, high), last) = (self.bounds(index), length as i64 - 1);
        if matches!(guards, Guards::Required) || low >= 0 && high <= last {
            return Ok(index);
        }
        for bound in [Atom::at_least(index, 0), Atom::at_most(index, last)] {
            self.guard(self.simplified(bound), guards);
        }
        self.define(&max([min([index.into(), Expr::from(last)]), 0.into()]))
    }

    fn guard(&mut self, guard: Literal, guards: &mut Guards) {
        match guards {
            Guards::Required => self.clause(vec![guard]),
            Guards::Collected(literals) => literals.push(guard),
        }
    }
}

impl Guards {
    pub(super) fn literals(self) -> Vec<Literal> {
        match self {
            Self::Required => Vec::new(),
            Self::Collected(literals) => literals,
        }
    }
}
