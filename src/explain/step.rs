//! One step, and how a proof becomes one.

use std::fmt;

use super::position::Position;
use super::proof::Proof;
use super::prune::drop_spare;
use super::reasoner::{MOST_NEAR, Reasoner};
use super::{Explanation, Stage, searched, words};
use crate::domain::{Atom, Var};
use crate::model::Label;
use crate::ranking::SortByRank;
use crate::search::Limit;

/// How many further suppositions are tried, to tell a proof again from fewer premises.
const TRIES: u32 = 1000;

/// Some rules and facts, and what they force. It displays as a few sentences in the model's words.
///
/// No rule or fact is spare, as far as a short search can tell. Each atom is about a variable of the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// In the order in which they were added.
    pub rules: Vec<Label>,
    /// What it uses of the position.
    pub facts: Vec<Atom>,
    /// What they force, which was not yet known.
    pub concludes: Vec<Atom>,
    /// The value of each variable that has no other left once values are ruled out.
    pub leaves: Vec<Atom>,
    /// What it supposes, if it does, and then what would follow on the way to a broken rule.
    pub supposed: Vec<Atom>,
    /// How hard it is: 2 for each rule, 1 for each fact, and 8 for each supposition. Of what follows from one, each two
    /// things after the eighth add 1.
    pub cost: u32,
    text: String,
}

impl Step {
    /// One that was found some other way.
    #[cfg(feature = "cli")]
    pub(crate) fn told(
        text: String,
        rules: Vec<Label>,
        [facts, concludes, leaves]: [Vec<Atom>; 3],
    ) -> Self {
        Self { rules, facts, concludes, leaves, supposed: Vec::new(), cost: 0, text }
    }

    /// Whether its rules and facts cannot all hold. It then concludes nothing.
    pub fn is_conflict(&self) -> bool {
        self.concludes.is_empty()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Explanation {
    /// The same with one plain atom as its goal, and no spare premise.
    pub(super) fn pruned(&mut self, mut proof: Proof, effort: u64) -> Result<Proof, Limit> {
        proof.goal = proof.goal.and_then(|goal| self.position.news(goal).next());
        self.position.reword(&mut proof.facts);
        self.pruner.prune(&mut proof, effort, &self.book, &self.budget)?;
        proof.facts.sort_by_rank(|fact| fact.key());
        Ok(proof)
    }

    /// Moves on to the position after `proof`.
    pub(super) fn take(&mut self, mut proof: Proof) -> Step {
        let (goal, cost) = (proof.goal.expect("it shows something new"), proof.cost());
        let mut own;
        let reasoner = match self.finder.as_mut().and_then(|finder| finder.single(&proof.rules)) {
            Some(single) => single,
            None => {
                own = Reasoner::new(&self.book, &proof.rules);
                &mut own
            }
        };
        reasoner.load(proof.facts.iter().copied());
        if proof.way.supposes {
            retell(&mut proof, reasoner);
            proof.way.chain.retain(|link| !self.position.domains.is_true(link.atom));
        }
        reasoner.add(goal);
        let mut concludes = conclusions(reasoner, &self.position);
        if !concludes.iter().any(|own| own.var().index() == goal.var().index() && own.implies(goal))
        {
            concludes.push(goal);
        }
        // A supposition shows its goal, and a rule alone all that it gives at once.
        concludes.sort_by_rank(|own| proof.way.supposes && own.var().index() != goal.var().index());
        let is_shown = |own: &&Atom| !proof.way.supposes || own.var().index() == goal.var().index();
        let shown = concludes.iter().filter(is_shown).count();
        for var in area(&proof, reasoner) {
            for doubt in self.position.doubts_about(var) {
                if reasoner.suppose(doubt, 0, |_| Some(())).is_some() {
                    reasoner.add(!doubt);
                }
            }
        }
        let mut further = conclusions(reasoner, &self.position);
        further.retain(|own| !concludes.contains(own));
        concludes.append(&mut further);

        let mut leaves = Vec::new();
        for &atom in &concludes {
            let was_open = self.value(atom.var()).is_none();
            self.learn(atom);
            let value = self
                .value(atom.var())
                .filter(|_| was_open)
                .map(|value| Atom::equal(atom.var(), value));
            leaves.extend(value.filter(|own| !concludes.contains(own)));
        }
        Step { cost, ..self.step(proof, (concludes, shown), leaves) }
    }

    /// The step that shows the position to have no solution.
    pub(super) fn conflict(&mut self) -> Result<Step, Limit> {
        let mut proof = Proof::default();
        if let Some(clash) = self.clash {
            proof.facts.extend(self.position.facts_about([clash.var()]).chain([clash]));
            let declared = self.book.model.declared_domains();
            drop_spare(&mut proof.facts, &mut |facts| {
                let mut domains = declared.clone();
                Ok(facts.iter().any(|&fact| domains.impose(fact).is_err()))
            })?;
        } else {
            let (mut whole, mut effort) = (Reasoner::new(&self.book, &self.book.rules()), 0);
            if whole.load(self.position.facts()) {
                (proof, effort) = searched::conflict(&whole, &self.position, &self.budget)?;
            } else {
                proof = whole.conflict();
            }
            proof = self.pruned(proof, effort)?;
        }
        self.stage = Stage::Ended;
        Ok(self.step(proof, (Vec::new(), 0), Vec::new()))
    }

    /// The way of `proof` shows so many of the conclusions.
    fn step(
        &self,
        mut proof: Proof,
        (concludes, shown): (Vec<Atom>, usize),
        leaves: Vec<Atom>,
    ) -> Step {
        for link in &mut proof.way.chain {
            if let [plain] = self.position.plainly(link.atom)[..] {
                link.atom = plain;
            }
        }
        let model = &self.book.model;
        let opposite = proof.goal.filter(|_| proof.way.supposes).map(|goal| {
            match self.position.plainly(!goal)[..] {
                [plain] => plain,
                _ => !goal,
            }
        });
        proof.way.chain.retain(|link| {
            opposite.is_some_and(|own| {
                own.var().index() != link.atom.var().index() || !own.implies(link.atom)
            })
        });
        let text = words::tell(model, &proof, opposite, concludes.split_at(shown), &leaves);
        let supposed = opposite.into_iter().flat_map(|first| {
            [first].into_iter().chain(proof.way.chain.iter().map(|link| link.atom))
        });
        let rules = proof.rules.iter().map(|&rule| model.label(rule).clone()).collect();
        Step {
            rules,
            supposed: supposed.collect(),
            cost: proof.cost(),
            facts: proof.facts,
            concludes,
            leaves,
            text,
        }
    }
}

/// What `reasoner` has found that `position` lacks.
fn conclusions(reasoner: &Reasoner, position: &Position) -> Vec<Atom> {
    let mut vars = Vec::from_iter(reasoner.consequences().map(|own| own.1.var()));
    vars.sort_by_rank(|var| var.index() as u64);
    vars.dedup_by_key(|var| var.index());
    vars.into_iter()
        .flat_map(|var| reasoner.known_of(var))
        .flat_map(|atom| position.news(atom))
        .collect()
}

/// Finds the way again from the premises that are left, which `reasoner` has.
fn retell(proof: &mut Proof, reasoner: &mut Reasoner) {
    let goal = proof.goal.expect("it supposes the opposite");
    match [0, TRIES].into_iter().find_map(|tries| reasoner.refute(!goal, tries, u32::MAX)) {
        Some(again) => proof.way = again.way,
        None => {
            let way = &mut proof.way;
            way.chain.clear();
            (way.last, way.cases) = (None, way.cases.max(1));
        }
    }
}

/// The variables that a step is about. Of a rule that spans the board, those are the ones that it has used.
fn area(proof: &Proof, reasoner: &Reasoner) -> Vec<Var> {
    if reasoner.excerpt.answer().count() <= 2 * MOST_NEAR {
        return reasoner.excerpt.answer().collect();
    }
    let mut area = Vec::from_iter(proof.way.chain.iter().map(|link| link.atom.var()));
    let scopes =
        proof.rules.iter().filter(|_| proof.rules.len() > 1).map(|&rule| reasoner.book.scope(rule));
    area.extend(scopes.filter(|scope| scope.len() <= MOST_NEAR).flatten());
    area
}
