//! Declaring variables.

use super::names::Definition;
use super::{BOOLEAN_NAMES, Enum, Expr, Kind, Model, Rule};
use crate::domain::{Domain, Var};

impl Model {
    /// A new integer variable.
    ///
    /// # Panics
    /// If `domain` is empty or reaches beyond [`Domain::LIMIT`].
    #[track_caller]
    pub fn int(&mut self, name: impl Into<String>, domain: impl Into<Domain>) -> Var {
        self.declare(&name.into(), domain.into(), &[])
    }

    /// A new Boolean variable. In an expression it counts as 0 or 1.
    pub fn bool(&mut self, name: impl Into<String>) -> Var<bool> {
        self.declare(&name.into(), (0..=1).into(), BOOLEAN_NAMES)
    }

    /// A new variable that takes a value of an enum declared with [`values!`](crate::values).
    #[track_caller]
    pub fn var<E: Enum>(&mut self, name: impl Into<String>) -> Var<E> {
        self.declare(&name.into(), (0..E::ALL.len() as i64).into(), E::NAMES)
    }

    /// `count` new integer variables, named `name[0]`, `name[1]` and so on.
    ///
    /// # Panics
    /// As [`int`](Self::int).
    #[track_caller]
    pub fn ints(&mut self, name: &str, count: usize, domain: impl Into<Domain>) -> Vec<Var> {
        let (domain, mut vars) = (domain.into(), Vec::with_capacity(count));
        // Not a closure, which would hide the caller's line from a panic.
        for name in indexed(name, count) {
            vars.push(self.int(name, &domain));
        }
        vars
    }

    /// `count` new Boolean variables, named as by [`ints`](Self::ints).
    pub fn bools(&mut self, name: &str, count: usize) -> Vec<Var<bool>> {
        indexed(name, count).map(|name| self.bool(name)).collect()
    }

    /// `count` new variables of an enum, named as by [`ints`](Self::ints).
    pub fn array<E: Enum>(&mut self, name: &str, count: usize) -> Vec<Var<E>> {
        indexed(name, count).map(|name| self.var(name)).collect()
    }

    /// A new integer variable that is only a means to state rules, and that the others determine. It is not among
    /// the model's [`vars`](Self::vars), and presolve takes it out if it is `±x + c` of another. So use it only
    /// in rules and views: reading it from a solution, assuming it, branching on it or optimising it may panic.
    ///
    /// # Panics
    /// As [`int`](Self::int).
    #[track_caller]
    pub fn auxiliary_int(&mut self, name: impl Into<String>, domain: impl Into<Domain>) -> Var {
        let var = self.int(name, domain);
        self.make_auxiliary(var.index());
        var
    }

    /// As [`auxiliary_int`](Self::auxiliary_int), for a Boolean. Presolve also takes it out if it stands for an atom.
    pub fn auxiliary_bool(&mut self, name: impl Into<String>) -> Var<bool> {
        let var = self.bool(name);
        self.make_auxiliary(var.index());
        var
    }

    /// Has traces speak of an auxiliary variable as what it stands for, in the rule with this [index](super::Label::index).
    /// It does nothing unless `var` is auxiliary, and `definition` is `var.iff(…)` or an equation for it.
    ///
    /// # Panics
    /// If there is no such rule, or a variable is of another model.
    #[track_caller]
    pub fn describe_auxiliary(&mut self, var: Var, rule: usize, definition: &Rule) {
        assert!(rule < self.rules().len(), "there is no rule {rule}");
        Expr::from(definition).mentions().into_iter().for_each(|own| _ = self.index_of(own));
        let is_auxiliary = self.parts.variables[self.index_of(var)].kind == Kind::Auxiliary;
        if let Some(part) = definition.solved_for(var).filter(|_| is_auxiliary) {
            self.parts_mut().note_definition(var, rule as u32, Definition::Written(Box::new(part)));
        }
    }

    fn make_auxiliary(&mut self, index: usize) {
        let variable = &mut self.parts_mut().variables[index];
        (variable.kind, variable.is_held) = (Kind::Auxiliary, false);
    }

    #[track_caller]
    fn declare<T>(&mut self, name: &str, domain: Domain, value_names: &[&str]) -> Var<T> {
        let Some((min, max)) = domain.bounds() else {
            panic!("variable {name:?} has an empty domain");
        };
        assert!(
            -Domain::LIMIT <= min && max <= Domain::LIMIT,
            "variable {name:?} has the domain {domain}, but values must be within ±2^61"
        );
        self.parts_mut().declare(name, domain, value_names, Kind::Declared).cast()
    }
}

fn indexed(name: &str, count: usize) -> impl Iterator<Item = String> {
    (0..count).map(move |index| format!("{name}[{index}]"))
}
