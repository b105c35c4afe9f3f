//! Follows a reasoner's trail back from an inference or a failure to the facts, and makes a proof of that.

use std::collections::HashSet;

use super::proof::{Because, Link, Proof, Way, cost};
use super::reasoner::Reasoner;
use crate::domain::{Atom, Source};
use crate::model::Role;
use crate::propagation::{Fact, Implications, Inference};
use crate::ranking::SortByRank;

/// All that something rests on, down to some place on the trail.
#[derive(Default)]
pub(super) struct Cone {
    /// What it takes from before that place.
    given: Vec<Fact>,
    /// Ascending.
    rules: Vec<u32>,
    /// The entries about the answer.
    chain: Vec<Fact>,
    cases: u32,
    /// The rule that is broken, if it is of a failure.
    broken: Option<Because>,
}

pub(super) struct Tracer<'a> {
    reasoner: &'a Reasoner,
    implications: Implications<'a>,
    /// It gives up on a proof that costs this much.
    bound: u32,
    cone: Cone,
}

impl<'a> Tracer<'a> {
    pub fn new(reasoner: &'a Reasoner, bound: u32) -> Self {
        let implications = Implications { engine: &reasoner.engine, start: 0 };
        Self { reasoner, implications, bound, cone: Cone::default() }
    }

    /// Why the consequence at `place` holds, unless that goes through another.
    pub fn direct(mut self, place: usize) -> Option<Proof> {
        let atom = self.reasoner.domains().atoms_at(place).next()?;
        let (fact, mut waiting) = (Fact { place, atom }, Vec::new());
        self.expand(fact, &mut waiting);
        self.follow(waiting.clone(), self.reasoner.facts_end, 0)?;
        let mut last = self.because(fact);
        // A rule often argues about a working variable, and then only passes the result on.
        if let Some(Because { rule, argument: argument @ None }) = &mut last {
            let earlier = self.helper_among(waiting).and_then(|helper| self.because(helper));
            *argument = earlier.filter(|own| own.rule == *rule).and_then(|own| own.argument);
        }
        let goal = self.reasoner.excerpt.outward(atom);
        Some(self.proof(Some(goal), false, last))
    }

    /// Why the failure came about, as a proof of `goal` if the opposite was supposed.
    pub fn failure(mut self, goal: Option<Atom>) -> Option<Proof> {
        self.conflict(self.reasoner.facts_end)?;
        let last = self.cone.broken.take();
        Some(self.proof(goal, goal.is_some(), last))
    }

    /// What the failure takes from before `floor`, where a further supposition was made.
    pub fn lemma(mut self, floor: usize) -> Cone {
        self.conflict(floor);
        self.cone
    }

    fn conflict(&mut self, floor: usize) -> Option<()> {
        let (domains, mut facts) = (self.reasoner.domains(), Vec::new());
        let failure = domains.failure().expect("it has failed");
        self.implications.conflict(&mut facts);
        self.credit(failure.source);
        self.follow(facts.clone(), floor, usize::MAX)?;
        let inference =
            Inference::new(domains, domains.trail().len(), failure.refused, failure.hint);
        self.cone.broken = self
            .stated(failure.source, &inference)
            .or_else(|| self.because(self.helper_among(facts)?));
        Some(())
    }

    fn follow(&mut self, mut waiting: Vec<Fact>, floor: usize, longest_chain: usize) -> Option<()> {
        let (mut seen, reasoner) = (HashSet::new(), self.reasoner);
        while let Some(fact) = waiting.pop() {
            if !seen.insert((fact.place, fact.atom.key())) {
                continue;
            } else if fact.place < floor {
                self.cone.given.push(fact);
                continue;
            }
            let is_news = reasoner.domains().trail()[fact.place].source != Source::Decision
                && reasoner.excerpt.model.is_in_answer(fact.atom.var())
                && self.cone.chain.iter().all(|own| own.place != fact.place);
            self.cone.chain.extend(is_news.then_some(fact));
            let Cone { given, rules, chain, cases, .. } = &self.cone;
            if chain.len() > longest_chain || cost(rules.len(), given.len(), *cases) >= self.bound {
                return None;
            }
            self.expand(fact, &mut waiting);
        }
        Some(())
    }

    fn expand(&mut self, fact: Fact, waiting: &mut Vec<Fact>) {
        self.implications.antecedents(fact, waiting);
        self.credit(self.reasoner.domains().trail()[fact.place].source);
        if let Some(lemma) = self.lemma_behind(fact) {
            waiting.extend(&lemma.given);
            lemma.rules.iter().for_each(|&rule| self.add_rule(rule));
            self.cone.cases += 1;
        }
    }

    fn lemma_behind(&self, fact: Fact) -> Option<&'a Cone> {
        Some(&self.reasoner.lemmas.iter().find(|own| own.0 == fact.place)?.1)
    }

    fn constraint(&self, source: Source) -> Option<u32> {
        Some(self.reasoner.sources[self.reasoner.engine.constraint_behind(source)? as usize])
    }

    fn credit(&mut self, source: Source) {
        if let Some(constraint) = self.constraint(source) {
            self.reasoner.book.rules_behind(constraint).for_each(|rule| self.add_rule(rule));
        }
    }

    fn add_rule(&mut self, rule: u32) {
        if let Err(place) = self.cone.rules.binary_search(&rule) {
            self.cone.rules.insert(place, rule);
        }
    }

    /// The rule behind `source`, unless that only defines a helper.
    fn stated(&self, source: Source, inference: &Inference<'_>) -> Option<Because> {
        let Reasoner { book, engine, .. } = self.reasoner;
        let posted = &book.constraints[self.constraint(source)? as usize];
        let argument =
            book.model.argument_in(posted.rules).or_else(|| engine.argument(source, inference));
        (posted.role == Role::Stated)
            .then(|| Because { rule: posted.rule, argument: argument.map(str::to_owned) })
    }

    /// The rule that gave `fact`, or the helper whose definition did.
    fn because(&self, mut fact: Fact) -> Option<Because> {
        let domains = self.reasoner.domains();
        loop {
            let (entry, request) = (&domains.trail()[fact.place], self.implications.request(fact));
            let stated = self.stated(
                entry.source,
                &Inference::new(domains, fact.place, Some(request), entry.hint),
            );
            let mut earlier = Vec::new();
            if stated.is_some() || !self.implications.antecedents(fact, &mut earlier) {
                return stated;
            }
            fact = self.helper_among(earlier)?;
        }
    }

    /// The latest that a rule has given, if there is one, and else the latest.
    fn helper_among(&self, facts: Vec<Fact>) -> Option<Fact> {
        let Reasoner { excerpt, book, engine, .. } = self.reasoner;
        let is_stated = |fact: &Fact| {
            let constraint = self.constraint(engine.domains.trail()[fact.place].source);
            constraint.is_some_and(|own| book.constraints[own as usize].role == Role::Stated)
        };
        let helpers = facts.into_iter().filter(|fact| !excerpt.model.is_in_answer(fact.atom.var()));
        helpers.max_by_key(|fact| (is_stated(fact), fact.place))
    }

    fn proof(mut self, goal: Option<Atom>, supposes: bool, last: Option<Because>) -> Proof {
        let Cone { given, rules, mut chain, cases, .. } = std::mem::take(&mut self.cone);
        let excerpt = &self.reasoner.excerpt;
        chain.sort_by_rank(|fact| fact.place as u64);
        let link = |fact: Fact| {
            let lemma = self.lemma_behind(fact);
            let because = lemma.map_or_else(|| self.because(fact), |lemma| lemma.broken.clone());
            Link { atom: excerpt.outward(fact.atom), because, is_case: lemma.is_some() }
        };
        let way = Way { supposes, chain: chain.into_iter().map(link).collect(), cases, last };
        Proof {
            goal,
            rules,
            facts: given.iter().map(|fact| excerpt.outward(fact.atom)).collect(),
            way,
        }
    }
}
