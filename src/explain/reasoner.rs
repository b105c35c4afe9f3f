//! Propagates some rules from some facts, with or without a supposition.

use std::collections::HashSet;
use std::sync::Arc;

use super::cone::{Cone, Tracer};
use super::proof::Proof;
use crate::constraints::all_different::Strength;
use crate::domain::{Atom, Domains, Source, Var};
use crate::model::{Excerpt, Form, Rulebook};
use crate::propagation::{Engine, Propagation};

/// One propagation may take this many steps. Bounds that chase each other would take more.
const MOST_STEPS: u64 = 1 << 20;

/// The variables of a constraint are near each other if it has no more than this many.
pub(super) const MOST_NEAR: usize = 32;

/// A further supposition is made only of a variable with at most this many values left.
const MOST_CASES: u64 = 3;

/// Shaving tries only so many of the smallest values of a variable.
const MOST_SHAVED: usize = 9;

/// Its methods take and give atoms of the whole model.
pub(super) struct Reasoner {
    pub book: Arc<Rulebook>,
    pub excerpt: Excerpt,
    pub engine: Engine,
    /// By propagator, its constraint in the book.
    pub sources: Vec<u32>,
    /// The entries before this place on the trail are the facts.
    pub facts_end: usize,
    /// For each entry that a further supposition has given, why.
    pub lemmas: Vec<(usize, Cone)>,
    state: Propagation,
    /// By variable, those that are near it, once that is needed.
    near: Vec<Vec<Var>>,
}

impl Reasoner {
    pub fn new(book: &Arc<Rulebook>, rules: &[u32]) -> Self {
        let excerpt = book.excerpt(rules);
        let (mut declared, mut propagators, mut sources) =
            (excerpt.model.declared_domains(), Vec::new(), Vec::new());
        declared.logs_each_removal = true;
        // Among several rules, matching would hide the short chains of singles behind long reasons.
        let strength = if rules.len() == 1 { Strength::Full } else { Strength::Singles };
        for (posted, &source) in excerpt.model.constraints().iter().zip(&excerpt.constraints) {
            match posted.required() {
                Some(Form::AllDifferent(rule)) => {
                    propagators.extend(rule.propagators(strength, &declared))
                }
                _ => propagators.push(posted.propagator(&declared)),
            }
            sources.resize(propagators.len(), source);
        }
        let (engine, state) = (Engine::new(declared, propagators), Propagation::Unfinished);
        let (book, lemmas, near) = (Arc::clone(book), Vec::new(), Vec::new());
        Self { book, excerpt, engine, sources, facts_end: 0, lemmas, state, near }
    }

    pub fn domains(&self) -> &Domains {
        &self.engine.domains
    }

    /// Starts afresh from `facts`, which must not contradict each other. Tells whether no rule is broken.
    pub fn load(&mut self, facts: impl IntoIterator<Item = Atom>) -> bool {
        self.engine.reset();
        let domains = self.engine.domains.act_as(Source::Assumption);
        for fact in facts.into_iter().filter_map(|fact| self.excerpt.inward(fact)) {
            domains.impose(fact).expect("the facts agree");
        }
        self.facts_end = self.domains().trail().len();
        self.state = self.engine.propagate(MOST_STEPS);
        self.state != Propagation::Failed
    }

    /// After a load that failed, why.
    pub fn conflict(&mut self) -> Proof {
        self.engine.reflexes.literals.catch_up(&self.engine.domains);
        Tracer::new(self, u32::MAX).failure(None).expect("it has no bound")
    }

    /// What has followed about the answer, each with its place on the trail.
    pub fn consequences(&self) -> impl Iterator<Item = (usize, Atom)> {
        let atoms = |place| self.domains().atoms_at(place).map(move |atom| (place, atom));
        (self.facts_end..self.domains().trail().len())
            .flat_map(atoms)
            .filter(|(_, atom)| self.excerpt.model.is_in_answer(atom.var()))
            .map(|(place, atom)| (place, self.excerpt.outward(atom)))
    }

    /// All that it now knows of `var`.
    pub fn known_of(&self, var: Var) -> impl Iterator<Item = Atom> {
        let (own, now) = (
            self.excerpt.inward(Atom::equal(var, 0)),
            self.domains().past(self.domains().trail().len()),
        );
        own.into_iter()
            .flat_map(move |own| now.describe(own.var()))
            .map(move |atom| atom.about(var))
    }

    /// Goes on as if `atom` were one more fact, which must agree with some solution.
    pub fn add(&mut self, atom: Atom) {
        if let Some(own) = self.excerpt.inward(atom).filter(|_| self.state == Propagation::Fixpoint)
        {
            self.state = self.impose(own, Source::Assumption);
        }
    }

    fn impose(&mut self, atom: Atom, source: Source) -> Propagation {
        let imposed = self.engine.domains.act_as(source).impose(atom);
        let state = imposed.map_or(Propagation::Failed, |()| self.engine.propagate(MOST_STEPS));
        self.engine.reflexes.literals.catch_up(&self.engine.domains);
        state
    }

    /// If supposing an open `doubt` breaks a rule, what `read` makes of that failure. It may try so many further
    /// suppositions, one at a time.
    pub fn suppose<T>(
        &mut self,
        doubt: Atom,
        tries: u32,
        read: impl FnOnce(&Self) -> Option<T>,
    ) -> Option<T> {
        let own = self.excerpt.inward(doubt).filter(|&own| !self.domains().is_false(own))?;
        if self.state != Propagation::Fixpoint {
            return None;
        }
        let start = self.engine.checkpoint();
        let has_failed = match self.impose(own, Source::Decision) {
            Propagation::Fixpoint => tries > 0 && self.try_cases(start.place(), tries),
            state => state == Propagation::Failed,
        };
        let result = has_failed.then(|| read(self)).flatten();
        self.engine.restore(start);
        self.lemmas.clear();
        result
    }

    /// How much follows from `doubt`.
    pub fn reach(&mut self, doubt: Atom) -> usize {
        let Some(own) = self.excerpt.inward(doubt).filter(|_| self.state == Propagation::Fixpoint)
        else {
            return 0;
        };
        let start = self.engine.checkpoint();
        self.impose(own, Source::Decision);
        let reach = self.domains().trail().len() - start.place();
        self.engine.restore(start);
        reach
    }

    /// A proof that `doubt` is false, which costs less than `bound`.
    pub fn refute(&mut self, doubt: Atom, tries: u32, bound: u32) -> Option<Proof> {
        self.suppose(doubt, tries, |own| Tracer::new(own, bound).failure(Some(!doubt)))
    }

    /// Rules out the values that fail at once, near the changes from `start` on. Tells whether that ends in a failure.
    fn try_cases(&mut self, start: usize, mut tries: u32) -> bool {
        self.find_near();
        let (mut place, mut is_tried) = (start, vec![false; self.near.len()]);
        while let Some(changed) = self.domains().trail().get(place).map(|entry| entry.var as usize)
        {
            place += 1;
            for at in 0..self.near[changed].len() {
                let var = self.near[changed][at];
                if !(2..=MOST_CASES).contains(&self.domains().size(var))
                    || std::mem::replace(&mut is_tried[var.index()], true)
                {
                    continue;
                }
                for value in Vec::from_iter(self.domains().values(var)) {
                    let Some(left) = tries.checked_sub(1) else { return false };
                    tries = left;
                    match self.try_case(Atom::equal(var, value)) {
                        None => {}
                        Some(Propagation::Fixpoint) => {
                            // What was tried before may fail now, and the news is the place to look.
                            is_tried.fill(false);
                            break;
                        }
                        Some(state) => return state == Propagation::Failed,
                    }
                }
            }
        }
        false
    }

    /// If `case` fails, imposes its opposite.
    fn try_case(&mut self, case: Atom) -> Option<Propagation> {
        let before = self.engine.checkpoint();
        let has_failed = self.impose(case, Source::Decision) == Propagation::Failed;
        let cone = has_failed.then(|| Tracer::new(self, u32::MAX).lemma(before.place()));
        self.engine.restore(before);
        self.lemmas.push((before.place(), cone?));
        Some(self.impose(!case, Source::Refutation))
    }

    /// Rules out each value of the answer that fails at once, until none does. Tells whether no rule is broken.
    pub fn shave(&mut self) -> bool {
        let own = Vec::from_iter(
            self.excerpt
                .model
                .all_vars()
                .iter()
                .filter(|var| self.excerpt.model.is_in_answer(**var))
                .copied(),
        );
        // What follows from a value that does not fail cannot fail either.
        let (mut survivors, mut is_stable) = (HashSet::new(), false);
        while !std::mem::replace(&mut is_stable, true) {
            survivors.clear();
            for &var in &own {
                for value in Vec::from_iter(self.domains().values(var).take(MOST_SHAVED)) {
                    let case = Atom::equal(var, value);
                    if self.state != Propagation::Fixpoint {
                        return self.state != Propagation::Failed;
                    } else if self.domains().is_fixed(var)
                        || self.domains().is_false(case)
                        || survivors.contains(&(var.index(), value))
                    {
                        continue;
                    }
                    let before = self.engine.checkpoint();
                    let has_failed = self.impose(case, Source::Decision) == Propagation::Failed;
                    let fixed = self.domains().trail()[before.place()..]
                        .iter()
                        .filter(|entry| entry.events.fixed && !has_failed);
                    survivors.extend(fixed.map(|entry| {
                        (entry.var as usize, self.domains().min(Var::stamped(entry.var, 0)))
                    }));
                    self.engine.restore(before);
                    if has_failed {
                        (self.state, is_stable) = (self.impose(!case, Source::Refutation), false);
                    }
                }
            }
        }
        self.state != Propagation::Failed
    }

    fn find_near(&mut self) {
        if !self.near.is_empty() {
            return;
        }
        self.near.resize(self.excerpt.vars.len(), Vec::new());
        let scopes = self.excerpt.model.constraints().iter().map(|posted| posted.scope());
        for scope in scopes.filter(|scope| scope.len() <= MOST_NEAR) {
            for var in &scope {
                let near = &mut self.near[var.index()];
                let others = Vec::from_iter(
                    scope
                        .iter()
                        .filter(|other| near.iter().all(|own| own.index() != other.index())),
                );
                near.extend(others);
            }
        }
    }

    /// The variables, those nearest to that of `atom` first. Those that no small constraints lead to are left out.
    pub fn nearest(&mut self, atom: Atom) -> Vec<Var> {
        self.find_near();
        let mut order = Vec::from_iter(self.excerpt.inward(atom).map(Atom::var));
        let (mut is_seen, mut done) = (vec![false; self.near.len()], 0);
        order.iter().for_each(|first| is_seen[first.index()] = true);
        while let Some(var) = order.get(done) {
            let near = self.near[var.index()].iter();
            order
                .extend(near.filter(|other| !std::mem::replace(&mut is_seen[other.index()], true)));
            done += 1;
        }
        order.into_iter().map(|own| self.excerpt.vars[own.index()]).collect()
    }
}
