//! Declaring variables.

use std::sync::Arc;

use super::{BOOLEAN_NAMES, Enum, Model, Variable};
use crate::domain::{Domain, Var};

impl Model {
    /// A new integer variable.
    ///
    /// # Panics
    /// If `domain` is empty or reaches beyond [`Domain::LIMIT`].
    #[track_caller]
    pub fn int(&mut self, name: impl Into<String>, domain: impl Into<Domain>) -> Var {
        self.declare(name.into(), domain.into(), &[])
    }

    /// A new Boolean variable. In an expression it counts as 0 or 1.
    pub fn bool(&mut self, name: impl Into<String>) -> Var<bool> {
        self.declare(name.into(), (0..=1).into(), BOOLEAN_NAMES)
    }

    /// A new variable that takes a value of an enum declared with [`values!`](crate::values).
    #[track_caller]
    pub fn var<E: Enum>(&mut self, name: impl Into<String>) -> Var<E> {
        self.declare(name.into(), (0..E::ALL.len() as i64).into(), E::NAMES)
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

    #[track_caller]
    fn declare<T>(
        &mut self,
        name: String,
        domain: Domain,
        value_names: &'static [&'static str],
    ) -> Var<T> {
        let Some((min, max)) = domain.bounds() else {
            panic!("variable {name:?} has an empty domain");
        };
        assert!(
            -Domain::LIMIT <= min && max <= Domain::LIMIT,
            "variable {name:?} has the domain {domain}, but values must be within ±2^61"
        );
        let variable = Variable { name: name.into(), domain, value_names, is_helper: false };
        Arc::make_mut(&mut self.parts).declare(variable).cast()
    }
}

fn indexed(name: &str, count: usize) -> impl Iterator<Item = String> {
    (0..count).map(move |index| format!("{name}[{index}]"))
}
