//! The chosen edges of a lattice form one loop.
//!
//! Two arguments remove edges. A cycle among the chosen edges must be all of them. And a loop lies
//! within one block of the edges that are still possible, which rules out bridges and all that is
//! beyond a cut node. Degrees are left to [`NoneOrTwo`](super::NoneOrTwo), which is cheaper, and
//! whose failures tell the search where the trouble is.

use std::sync::Arc;

use super::Lattice;
use super::blocks::Blocks;
use super::pieces::Pieces;
use crate::domain::{Atom, Conflict, Domains, Past, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};

/// The hint of an inference from the chosen edges alone.
const CLOSED: u32 = 0;
/// The hint of an inference from the blocks.
const CUT_OFF: u32 = 1;
/// Added to the number of an edge that would close its piece too early.
const EARLY: u32 = 2;

#[derive(Clone)]
pub(crate) struct SingleLoop {
    lattice: Arc<Lattice>,
    edges: Arc<[Var]>,
    pieces: Pieces,
    blocks: Blocks,
}

impl SingleLoop {
    pub fn new(lattice: Arc<Lattice>, edges: &[Var]) -> Self {
        Self { lattice, edges: edges.into(), pieces: Pieces::default(), blocks: Blocks::default() }
    }

    fn pieces_of(&self, chosen: impl Iterator<Item = usize>) -> Pieces {
        let mut pieces = Pieces::default();
        pieces.gather(self.lattice.node_count(), chosen.map(|edge| self.lattice.ends(edge)));
        pieces
    }

    fn forbid_second_loops(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { lattice, edges, pieces, .. } = self;
        let chosen = (0..edges.len()).filter(|&edge| domains.min(edges[edge]) == 1);
        pieces.gather(lattice.node_count(), chosen.map(|edge| lattice.ends(edge)));
        let is_closed = match (pieces.cycles(), pieces.count()) {
            (0, ..2) => return Ok(()),
            (0, _) => false,
            (1, 1) => true,
            _ => return domains.hint(CLOSED).fail(),
        };
        for (edge, &var) in edges.iter().enumerate() {
            if domains.is_fixed(var) {
                continue;
            }
            let [first, second] = lattice.ends(edge);
            if is_closed {
                domains.hint(CLOSED).fix(var, 0)?;
            } else if pieces.of(first) == pieces.of(second) {
                domains.hint(EARLY + edge as u32).fix(var, 0)?;
            }
        }
        Ok(())
    }

    fn keep_one_block(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { lattice, edges, blocks, .. } = self;
        let anchor = edges.iter().position(|&var| domains.min(var) == 1);
        let anchor = anchor.map(|edge| lattice.ends(edge));
        blocks.clear(lattice);
        for root in anchor.map_or(0..lattice.node_count(), |[end, _]| end..end + 1) {
            blocks.explore(lattice, root, |link| domains.max(edges[link.edge]) == 1);
        }
        let home = anchor.map(|ends| blocks.cycle_block(ends));
        domains.hint(CUT_OFF);
        let mut has_cycle = false;
        for (edge, &var) in edges.iter().enumerate() {
            if domains.max(var) == 1 {
                let block = blocks.cycle_block(lattice.ends(edge));
                if block.is_some() && home.is_none_or(|home| home == block) {
                    has_cycle = true;
                } else {
                    domains.fix(var, 0)?;
                }
            }
        }
        if has_cycle { Ok(()) } else { domains.fail() }
    }

    fn edges_with(&self, value: i64, past: Past<'_>) -> impl Iterator<Item = usize> {
        (0..self.edges.len()).filter(move |&edge| past.value(self.edges[edge]) == Some(value))
    }

    fn name(&self, value: i64, edges: impl IntoIterator<Item = usize>) -> Reason {
        edges.into_iter().map(|edge| Atom::equal(self.edges[edge], value)).collect()
    }

    /// The piece that `edge` would close, and one chosen edge elsewhere.
    fn explain_early(&self, edge: usize, past: Past<'_>) -> Reason {
        let mut pieces = self.pieces_of(self.edges_with(1, past));
        let mut piece = |edge| pieces.of(self.lattice.ends(edge)[0]);
        let closed = piece(edge);
        let (within, elsewhere): (Vec<_>, Vec<_>) =
            self.edges_with(1, past).partition(|&chosen| piece(chosen) == closed);
        self.name(1, within.into_iter().chain(elsewhere.first().copied()))
    }

    /// One chosen edge, and the missing edges but for those within its block.
    fn explain_cut_off(&self, past: Past<'_>) -> Reason {
        let lattice = &*self.lattice;
        let Some(anchor) = self.edges_with(1, past).next() else {
            return self.name(0, self.edges_with(0, past));
        };
        let is_possible = |edge: usize| past.max(self.edges[edge]) == 1;
        let mut blocks = Blocks::default();
        blocks.clear(lattice);
        blocks.explore(lattice, lattice.ends(anchor)[0], |link| is_possible(link.edge));
        let home = blocks.cycle_block(lattice.ends(anchor));
        let is_home = |edge| is_possible(edge) && blocks.cycle_block(lattice.ends(edge)) == home;
        let at_home = |node| home.is_some() && lattice.links(node).iter().any(|l| is_home(l.edge));
        let matters = |&edge: &usize| !lattice.ends(edge).into_iter().all(at_home);
        let mut reason = self.name(0, self.edges_with(0, past).filter(matters));
        reason.push(Atom::equal(self.edges[anchor], 1));
        reason
    }
}

impl Constraint for SingleLoop {
    fn scope(&self) -> Vec<Var> {
        self.edges.to_vec()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let degree = |node| self.lattice.links(node).iter().map(|link| values[link.edge]).sum();
        (0..self.lattice.node_count()).all(|node| matches!(degree(node), 0i64 | 2))
            && self.pieces_of((0..values.len()).filter(|&edge| values[edge] == 1)).count() == 1
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        // One piece with one cycle and no bridge is a loop.
        setup.priority(Priority::Low).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.forbid_second_loops(domains)?;
        self.keep_one_block(domains)?;
        // Both only remove edges, and the first reads only the chosen ones.
        domains.at_fixpoint();
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let past = inference.past();
        match inference.hint() {
            CLOSED => self.name(1, self.edges_with(1, past)),
            CUT_OFF => self.explain_cut_off(past),
            early => self.explain_early((early - EARLY) as usize, past),
        }
    }
}
