//! Hints, explanations, ratings and new puzzles for any model, from its rules alone.
//!
//! A trace shows what the search did. An [`Explanation`] shows what a person would do: at each [`Step`], a few named
//! rules and known facts force one more fact about the [answer](Model::answer).
//!
//! ```
//! use backtrail::Model;
//!
//! let mut model = Model::new();
//! let [rain, picnic] = ["rain", "picnic"].map(|name| model.bool(name));
//! model.rule("the forecast", rain);
//! model.rule("a picnic needs sun", picnic.implies(!rain));
//!
//! let steps = model.explain().collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(steps[1].to_string(), "By “a picnic needs sun”: rain = true, so picnic = false.");
//! # Ok::<(), backtrail::Limit>(())
//! ```

mod budget;
mod check;
mod cone;
mod finder;
mod position;
mod proof;
mod prune;
mod rating;
mod reasoner;
mod searched;
mod setter;
mod step;
mod words;

pub use check::Verdict;
pub use rating::rating;
pub use setter::{Setter, SetterError};
pub use step::Step;

pub(crate) use budget::Budget;
#[cfg(feature = "cli")]
pub(crate) use words::list;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use self::finder::Finder;
use self::position::Position;
use self::proof::Proof;
use self::prune::Pruner;
use self::reasoner::Reasoner;
use crate::domain::{Atom, Domain, Var};
use crate::model::{Model, Rulebook, Solution, any};
use crate::search::{CancelToken, Limit};

/// The steps that solve a model, each the easiest that is found. A step is worked out only when it is asked for, so
/// the first is a hint.
///
/// With several answers, the steps end when nothing more is forced. With none, the only step is a
/// [conflict](Step::is_conflict). After a [`Limit`], the next call goes on from the same position.
pub struct Explanation {
    book: Arc<Rulebook>,
    position: Position,
    /// A fact that was given and that the others about its variable exclude.
    clash: Option<Atom>,
    stage: Stage,
    /// The cost of the hardest step so far. Once a step is found that costs no more, no easier one is looked for.
    hardest: u32,
    budget: Budget,
    finder: Option<Finder>,
    pruner: Pruner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unchecked,
    /// The position has a solution.
    Solvable,
    /// And none of its doubts is true of any.
    Surveyed,
    Ended,
}

impl Model {
    /// The steps by which a person could solve it.
    pub fn explain(&self) -> Explanation {
        let mut explanation = Explanation {
            book: Arc::new(Rulebook::new(self)),
            position: Position::new(self),
            clash: None,
            stage: Stage::Unchecked,
            hardest: 0,
            budget: Budget::default(),
            finder: None,
            pruner: Pruner::default(),
        };
        explanation
            .knowing(self.givens().iter().copied().filter(|given| self.is_asked(given.var())));
        explanation
    }

    /// The values of the [answer](Self::answer) that follow without a search: from the rules, and from suppositions
    /// that fail at once. `None` if those show that there is no solution.
    pub fn evident(&self) -> Option<Vec<Atom>> {
        let book = Arc::new(Rulebook::new(self));
        let mut whole = Reasoner::new(&book, &book.rules());
        let value = |whole: &Reasoner, var| match self.domain(var).bounds()? {
            (min, max) if min == max => Some(Atom::equal(var, min)),
            _ => whole.known_of(var).find(|own| own.relation() == crate::Relation::Equal),
        };
        let asked = self.all_vars().iter().filter(|&&var| self.is_asked(var));
        (whole.load([]) && whole.shave())
            .then(|| asked.filter_map(|&var| value(&whole, var)).collect())
    }
}

impl Explanation {
    /// Goes on from a position where `facts` are known too.
    ///
    /// # Panics
    /// If one is about a variable that is not of the model's answer.
    #[track_caller]
    pub fn knowing(&mut self, facts: impl IntoIterator<Item = Atom>) -> &mut Self {
        for fact in facts {
            self.expect_in_answer(fact);
            if self.stage == Stage::Ended || !self.position.is_seen_always(fact) {
                self.position.forget_solutions();
                self.stage = Stage::Unchecked;
            }
            if self.position.domains.is_false(fact) {
                self.clash.get_or_insert(fact);
            } else {
                self.learn(fact);
            }
        }
        self
    }

    /// Stops once this much time has passed from now.
    pub fn time_limit(&mut self, time: impl Into<Option<Duration>>) -> &mut Self {
        self.budget.allow(time.into());
        self
    }

    /// Stops when `token` is cancelled, from any thread.
    pub fn cancel_on(&mut self, token: impl Into<Option<CancelToken>>) -> &mut Self {
        self.budget.token = token.into();
        self
    }

    pub(crate) fn within(&mut self, budget: &Budget) -> &mut Self {
        self.budget = budget.clone();
        self
    }

    /// The values that the facts and the steps so far leave to `var`.
    ///
    /// # Panics
    /// If it is of another model.
    #[track_caller]
    pub fn domain(&self, var: Var) -> Domain {
        self.book.model.index_of(var);
        self.position.domains.domain(var)
    }

    /// Its value, if they leave it only one.
    ///
    /// # Panics
    /// If it is of another model.
    #[track_caller]
    pub fn value(&self, var: Var) -> Option<i64> {
        self.book.model.index_of(var);
        self.position.domains.value(var)
    }

    /// Whether the whole answer is known.
    pub fn is_complete(&self) -> bool {
        self.clash.is_none() && self.position.is_settled()
    }

    #[track_caller]
    fn expect_in_answer(&self, atom: Atom) {
        let model = &self.book.model;
        let name = model.name(atom.var());
        assert!(model.is_asked(atom.var()), "{name} is not part of the model's answer");
    }

    fn learn(&mut self, fact: Atom) {
        self.position.domains.impose(fact).expect("it is open, or true");
        self.finder.iter_mut().for_each(|finder| finder.note_change(fact.var()));
    }

    /// A solution of `model`, which has the same variables, that agrees with the position and with `more`.
    fn solution(&self, model: &Model, more: &[Atom]) -> Result<Option<Solution>, Limit> {
        let atoms = self.position.facts().into_iter().chain(self.clash).chain(more.iter().copied());
        self.budget.limit(model.search().assume(atoms)).first()
    }

    /// Finds solutions until each doubt that is left is false. Tells whether any is left.
    fn survey(&mut self) -> Result<bool, Limit> {
        while self.stage == Stage::Solvable {
            let mut other = self.book.model.clone();
            other.rule("another answer", any(self.position.doubts()));
            match self.solution(&other, &[])? {
                Some(solution) => self.position.see(&solution),
                None => self.stage = Stage::Surveyed,
            }
        }
        Ok(!self.position.doubts().is_empty())
    }

    /// Some proofs of something new, of which one is to be taken, and the nodes of any search for them.
    fn candidates(&mut self) -> Result<(Vec<Proof>, u64), Limit> {
        let finder = match &mut self.finder {
            Some(finder) => finder,
            none => none.insert(Finder::new(&self.book, &self.budget)?),
        };
        let single = finder.by_one_rule(&self.position);
        let bound = single.as_ref().map_or(u32::MAX, Proof::cost);
        let mut proofs = Vec::from_iter(single);
        if bound > self.hardest {
            proofs.splice(..0, finder.by_several(&self.position, bound, &self.budget)?);
        }
        if !proofs.is_empty() || !self.survey()? {
            return Ok((proofs, 0));
        }
        let finder = self.finder.as_mut().expect("it has been made");
        Ok(match finder.by_cases(&self.position, &self.budget)? {
            Some(proof) => (vec![proof], 0),
            None => searched::easiest(&mut finder.whole, &self.position, &self.budget)
                .map(|(proof, nodes)| (vec![proof], nodes))?,
        })
    }

    fn next_step(&mut self) -> Result<Option<Step>, Limit> {
        self.budget.check()?;
        if self.stage == Stage::Unchecked {
            let Some(solution) = self.solution(&self.book.model, &[])? else {
                return self.conflict().map(Some);
            };
            self.position.see(&solution);
            self.stage = Stage::Solvable;
        }
        if self.stage == Stage::Ended || self.is_complete() {
            return Ok(None);
        }
        let (candidates, effort) = self.candidates()?;
        let mut best: Option<Proof> = None;
        for proof in candidates {
            if best.as_ref().is_none_or(|best| best.cost() > self.hardest) {
                best =
                    best.into_iter().chain([self.pruned(proof, effort)?]).min_by_key(Proof::rank);
            }
        }
        let Some(proof) = best else { return Ok(None) };
        let step = self.take(proof);
        self.hardest = self.hardest.max(step.cost);
        Ok(Some(step))
    }
}

impl Iterator for Explanation {
    type Item = Result<Step, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_step().transpose()
    }
}

impl fmt::Debug for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explanation").field("model", &self.book.model).finish_non_exhaustive()
    }
}
