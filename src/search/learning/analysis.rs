//! From a conflict to a nogood with one atom at the conflict's level: the first unique implication
//! point (Marques-Silva and Sakallah, "GRASP", 1996; over atoms, Feydy, Schutt and Stuckey,
//! "Semantic learning for lazy clause generation", 2013).
//!
//! The invariant: the marked facts, with what is given, cannot all hold. Each place on the trail has at
//! most one, and the latest is replaced by its antecedents until it is alone on its level.

use std::task::Poll;

use crate::domain::Atom;
use crate::propagation::{Checkpoint, Fact, Implications};

/// What finding its place on a long trail may cost a fact, in the steps of a slice.
const STEPS_OF_A_FACT: u64 = 256;

/// The checkpoints of a branch. The entries from the `n`-th on, counted from 1, are at level `n`.
#[derive(Clone, Copy)]
pub(in crate::search) struct Levels<'a>(pub &'a [Checkpoint]);

impl Levels<'_> {
    #[inline]
    pub fn of(self, place: usize) -> usize {
        self.0.partition_point(|checkpoint| checkpoint.place() <= place)
    }
}

/// What is known of one place on the trail.
#[derive(Clone, Copy, Default)]
pub(super) enum Mark {
    #[default]
    Unseen,
    Needed(Atom),
    /// It was needed, and has been replaced by earlier facts.
    Resolved(Atom),
    /// Its request follows from the nogood's earlier facts, or does not.
    Redundant,
    Essential,
}

/// How far back along the trail an analysis has come.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    place: usize,
    /// The conflict's level, where that begins, and how many of its places are still needed.
    level: usize,
    start: usize,
    pending: usize,
}

#[derive(Default)]
pub(super) struct Analysis {
    /// The steps of one slice, and where it stopped if that did not suffice.
    pub slice: u64,
    pub paused: Option<Cursor>,
    pub(super) marks: Vec<Mark>,
    /// The places that are not unseen.
    pub(super) marked: Vec<usize>,
    /// The result. The implication point is first, and the latest of the others second.
    pub nogood: Vec<Fact>,
    /// How many steps the reasons have taken, and how many they may take in all.
    pub cost: u64,
    pub(super) allowance: u64,
    pub(super) stack: Vec<Fact>,
    /// For each level, whether the nogood has a fact there.
    pub(super) has_level: Vec<bool>,
}

impl Analysis {
    /// Gives the level at which the latest failure was bound to happen, if it was a conflict. The
    /// nogood is left empty if that level has several choices, and so no implication point.
    pub fn run(&mut self, graph: Implications<'_>, levels: Levels<'_>) -> Poll<Option<usize>> {
        let cursor = self.paused.take().map_or_else(|| self.begin(graph, levels), Ok);
        let Cursor { mut place, level, start, mut pending } = match cursor {
            Ok(cursor) => cursor,
            Err(level) => return Poll::Ready(level),
        };
        let mut steps = 0;
        let point = loop {
            if let Mark::Needed(atom) = self.marks[place] {
                if pending == 1 {
                    break Fact { place, atom };
                } else if steps >= self.slice {
                    self.paused = Some(Cursor { place, level, start, pending });
                    return Poll::Pending;
                } else if !graph.antecedents(Fact { place, atom }, &mut self.stack) {
                    return Poll::Ready(Some(level));
                }
                debug_assert!(
                    self.stack.iter().all(|fact| fact.place < place),
                    "causes come first"
                );
                self.marks[place] = Mark::Resolved(atom);
                let cost = graph.cost(Fact { place, atom });
                (self.cost, steps) = (self.cost + cost, steps + cost + STEPS_OF_A_FACT);
                pending += self.mark_stack(graph, start);
                pending -= 1;
            }
            place -= 1;
        };
        self.nogood.push(point);
        for &place in self.marked.iter().filter(|&&place| place < start) {
            if let Mark::Needed(atom) = self.marks[place] {
                self.nogood.push(Fact { place, atom });
            }
        }
        self.minimise(graph, levels);
        if let Some(latest) = (1..self.nogood.len()).max_by_key(|&at| self.nogood[at].place) {
            self.nogood.swap(1, latest);
        }
        Poll::Ready(Some(level))
    }

    /// Marks the facts of the conflict. The error is the result, if that is plain already.
    fn begin(
        &mut self,
        graph: Implications<'_>,
        levels: Levels<'_>,
    ) -> Result<Cursor, Option<usize>> {
        self.clear();
        self.marks.resize(self.marks.len().max(graph.engine.domains.trail().len()), Mark::Unseen);
        if !graph.conflict(&mut self.stack) {
            return Err(None);
        }
        let place = self.stack.iter().map(|fact| fact.place).max().ok_or(Some(0))?;
        let level = levels.of(place);
        let start = levels.0[..level].last().map_or(0, |checkpoint| checkpoint.place());
        Ok(Cursor { place, level, start, pending: self.mark_stack(graph, start) })
    }

    fn clear(&mut self) {
        self.marked.drain(..).for_each(|place| self.marks[place] = Mark::Unseen);
        self.nogood.clear();
        self.stack.clear();
        self.cost = 0;
    }

    /// Marks the facts on the stack, and tells how many places from `start` on are new.
    #[inline]
    fn mark_stack(&mut self, graph: Implications<'_>, start: usize) -> usize {
        let mut new = 0;
        for fact in self.stack.drain(..) {
            match &mut self.marks[fact.place] {
                Mark::Needed(atom) => *atom = graph.merged(fact, *atom),
                mark => {
                    *mark = Mark::Needed(fact.atom);
                    self.marked.push(fact.place);
                    new += usize::from(fact.place >= start);
                }
            }
        }
        new
    }

    /// The facts that took part in the conflict.
    pub fn involved(&self) -> impl Iterator<Item = Fact> {
        self.marked.iter().filter_map(|&place| match self.marks[place] {
            Mark::Needed(atom) | Mark::Resolved(atom) => Some(Fact { place, atom }),
            _ => None,
        })
    }

    /// The places whose reasons the nogood may rest on.
    pub fn explained(&self) -> impl Iterator<Item = usize> {
        let is_left = |place| self.nogood.iter().any(|fact| fact.place == place);
        let places = self.marked.iter().copied();
        places
            .filter(move |&place| !matches!(self.marks[place], Mark::Essential) && !is_left(place))
    }
}
