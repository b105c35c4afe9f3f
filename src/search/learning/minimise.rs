//! Drops from a nogood the facts that its others imply (Sörensson and Biere, "Minimizing learned
//! clauses", 2009). A fact may lean only on earlier ones, so no two are dropped for each other.

use super::analysis::{Analysis, Levels, Mark};
use crate::domain::Relation;
use crate::propagation::{Fact, Implications};
use crate::ranking::SortByRank;

/// How far back a fact is followed.
const DEEPEST: u32 = 30;

/// It may take as many steps as finding the nogood did, and this many more for each fact.
const STEPS_FOR_A_FACT: u64 = 16;

/// No limit is looked at meanwhile, so it never takes more than this many.
const MOST_STEPS: u64 = 1 << 19;

impl Analysis {
    pub(super) fn minimise(&mut self, graph: Implications<'_>, levels: Levels<'_>) {
        self.has_level.clear();
        self.has_level.resize(levels.0.len() + 1, false);
        self.nogood[1..].iter().for_each(|fact| self.has_level[levels.of(fact.place)] = true);
        let mut nogood = std::mem::take(&mut self.nogood);
        let point = nogood[0].place;
        self.allowance =
            self.cost + MOST_STEPS.min(self.cost + STEPS_FOR_A_FACT * nogood.len() as u64);
        nogood.retain(|&fact| fact.place == point || !self.follows(fact, graph, levels, DEEPEST));
        self.nogood = nogood;
        self.drop_weaker_atoms(graph);
    }

    /// Whether the nogood's earlier facts imply `fact`.
    fn follows(
        &mut self,
        fact: Fact,
        graph: Implications<'_>,
        levels: Levels<'_>,
        depth: u32,
    ) -> bool {
        let cost = self.cost + graph.cost(fact);
        if cost > self.allowance {
            return false;
        }
        self.cost = cost;
        let base = self.stack.len();
        let mut follows = graph.antecedents(fact, &mut self.stack);
        for at in base..self.stack.len() {
            let cause = self.stack[at];
            follows = follows
                && (self.is_covered(cause, fact.place, graph)
                    || depth > 0 && self.is_redundant(cause, graph, levels, depth - 1));
        }
        self.stack.truncate(base);
        follows
    }

    /// Whether a needed fact from before `end` implies `fact` outright.
    #[inline]
    fn is_covered(&self, fact: Fact, end: usize, graph: Implications<'_>) -> bool {
        let covers = |place: usize| matches!(self.marks[place], Mark::Needed(atom) if atom.implies(fact.atom));
        covers(fact.place) || {
            let changes = graph.engine.domains.changes(fact.atom.var()).map(|(place, _)| place);
            changes
                .take_while(|&place| place > fact.place)
                .any(|place| place < end && covers(place))
        }
    }

    /// As `follows`, and remembers the answer for the place's request.
    fn is_redundant(
        &mut self,
        fact: Fact,
        graph: Implications<'_>,
        levels: Levels<'_>,
        depth: u32,
    ) -> bool {
        let request = graph.request(fact);
        let is_direct = request.implies(fact.atom)
            || graph.engine.domains.trail()[fact.place].previous as usize <= graph.start;
        match self.marks[fact.place] {
            Mark::Essential => return false,
            Mark::Redundant if is_direct => return true,
            Mark::Unseen if self.has_level[levels.of(fact.place)] => {}
            Mark::Needed(atom) => return is_direct && atom.implies(request),
            _ => return false,
        }
        let whole = if is_direct { Fact { atom: request, ..fact } } else { fact };
        let follows = self.follows(whole, graph, levels, depth);
        self.marks[fact.place] = if follows { Mark::Redundant } else { Mark::Essential };
        self.marked.push(fact.place);
        follows
    }

    /// Of the atoms about one variable, keeps those that no later one implies.
    fn drop_weaker_atoms(&mut self, graph: Implications<'_>) {
        let domains = &graph.engine.domains;
        let mut narrowing: Vec<Fact> = (self.nogood.iter().copied())
            .filter(|fact| fact.atom.relation() != Relation::NotEqual)
            .filter(|fact| domains.trail()[fact.place].previous as usize > graph.start)
            .collect();
        if narrowing.is_empty() {
            return;
        }
        narrowing.sort_by_rank(|fact| fact.atom.var().index() as u64);
        self.nogood.retain(|fact| {
            let var = fact.atom.var().index();
            let own =
                &narrowing[narrowing.partition_point(|other| other.atom.var().index() < var)..];
            let mut own = own.iter().take_while(|other| other.atom.var().index() == var);
            !own.any(|other| other.place > fact.place && other.atom.implies(fact.atom))
        });
    }
}
