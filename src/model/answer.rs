//! The variables that tell one solution from another.

use std::sync::Arc;

use super::{Model, all};
use crate::domain::{Atom, Var};
use crate::ranking::SortByRank;

impl Model {
    /// Says that `vars`, and those of earlier calls, are the answer, and that the other variables
    /// only help to state the rules. Solutions with the same answer then count as one in
    /// [`unique`](crate::Search::unique), [`count`](crate::Search::count) and
    /// [`solutions`](crate::Search::solutions), and [`common`](crate::Search::common) speaks only of the
    /// answer. No record of earlier answers is kept, so memory stays bounded.
    ///
    /// ```
    /// use backtrail::Model;
    ///
    /// let mut model = Model::new();
    /// let (product, factors) = (model.int("product", 12..=13), model.ints("factor", 2, 2..=9));
    /// model.require(product.eq(factors[0] * factors[1]));
    /// assert_eq!(model.search().count(), Ok(4));
    ///
    /// model.answer([product]);
    /// assert_eq!(model.search().unique().map(|only| only.get(product)), Ok(12));
    /// ```
    ///
    /// # Panics
    /// If a variable is of another model.
    #[track_caller]
    pub fn answer<T>(&mut self, vars: impl IntoIterator<Item: Into<Var<T>>>) {
        let mut all: Vec<Var> = vars.into_iter().map(|var| var.into().as_int()).collect();
        assert!(
            all.iter().all(|&var| self.owns(var)),
            "the answer has a variable of another model"
        );
        self.expose(all.iter().copied());
        all.extend(self.answer.iter().flat_map(|earlier| earlier.iter()));
        all.sort_by_rank(|var| var.index() as u64);
        all.dedup_by_key(|var| var.index());
        self.answer = Some(all.into());
    }

    /// Adds the rule that `facts` hold, where they are printed on the puzzle. An [explanation](Self::explain) begins with
    /// them known, and spends no step on them.
    ///
    /// # Panics
    /// As [`rule`](Self::rule).
    #[track_caller]
    pub fn given(&mut self, name: impl Into<String>, facts: impl IntoIterator<Item = Atom>) {
        let facts = Vec::from_iter(facts);
        self.rule(name, all(facts.iter().copied()));
        Arc::make_mut(&mut self.givens).extend(facts);
    }

    /// The facts that are [given](Self::given).
    pub fn givens(&self) -> &[Atom] {
        &self.givens
    }

    /// The answer's variables by ascending index, unless they are all that matter anyway.
    pub(crate) fn key(&self) -> Option<Arc<[Var]>> {
        let is_outside = |var: Var| !self.is_in_answer(var) && self.domain(var).size() > 1;
        self.answer.clone().filter(|_| self.all_vars().iter().copied().any(is_outside))
    }

    /// Whether a person is to find its value. A helper is never asked for unless it is named in the answer.
    pub(crate) fn is_asked(&self, var: Var) -> bool {
        if self.answer.is_some() { self.is_in_answer(var) } else { !self.is_helper(var) }
    }

    pub(crate) fn is_in_answer(&self, var: Var) -> bool {
        let has = |vars: &[Var]| vars.binary_search_by_key(&var.index(), |own| own.index()).is_ok();
        self.answer.as_deref().is_none_or(has)
    }
}
