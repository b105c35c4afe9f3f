//! A value for every variable of a model.

use std::fmt;
use std::sync::Arc;

use super::{Expr, Grid, Model, Value};
use crate::domain::{Atom, Var};

/// A value for every variable of a model, satisfying all its rules.
#[derive(Clone)]
pub struct Solution {
    /// Each search has an `Arc` of its own, so that threads do not contend for the model's.
    model: Arc<Model>,
    values: Box<[i64]>,
}

impl Solution {
    pub(crate) fn new(model: &Arc<Model>, values: Box<[i64]>) -> Self {
        Self { model: Arc::clone(model), values }
    }

    /// The value of `var`.
    ///
    /// # Panics
    /// If `var` is of another model.
    #[inline]
    #[track_caller]
    pub fn get<T: Value>(&self, var: Var<T>) -> T {
        T::from_int(self.values[self.model.index_of(var)])
    }

    /// The values of `vars`, in order.
    ///
    /// # Panics
    /// As [`get`](Self::get).
    pub fn values<T: Value>(&self, vars: impl IntoIterator<Item: Into<Var<T>>>) -> Vec<T> {
        vars.into_iter().map(|var| self.get(var.into())).collect()
    }

    /// The values of a grid, row by row.
    ///
    /// # Panics
    /// As [`get`](Self::get).
    pub fn grid<T: Value>(&self, grid: &Grid<T>) -> Vec<Vec<T>> {
        grid.rows().map(|row| self.values(&row)).collect()
    }

    /// The value of `expr`, unless it has none or that is beyond `i64`.
    ///
    /// # Panics
    /// As [`get`](Self::get).
    pub fn evaluate(&self, expr: impl Into<Expr>) -> Option<i64> {
        expr.into().evaluate(&|var| self.get(var))?.try_into().ok()
    }

    /// The atom `x = v` for each of the model's [variables](Model::vars).
    pub fn atoms(&self) -> impl Iterator<Item = Atom> + '_ {
        self.model.vars().map(|var| Atom::equal(var, self.get(var)))
    }

    /// The variables to which `other` gives another value.
    ///
    /// # Panics
    /// If `other` is of another model.
    pub fn differences(&self, other: &Self) -> Vec<Var> {
        self.model.vars().filter(|&var| self.get(var) != other.get(var)).collect()
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    pub(crate) fn describe(&self, var: Var) -> String {
        self.model.describe(Atom::equal(var, self.get(var)))
    }

    fn named(&self) -> impl Iterator<Item = (&str, i64)> {
        self.model.vars().map(|var| (self.model.name(var), self.get(var)))
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.named().eq(other.named())
    }
}

impl Eq for Solution {}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.named()).finish()
    }
}
