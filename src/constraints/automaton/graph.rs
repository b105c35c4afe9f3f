//! The layered graph of an automaton. After a run, an edge is live just if it lies on a path from
//! the start to an accepting state whose values are all left, and each value left is on a live edge.
//! A change spreads forward and then backward, only as far as layers keep losing edges.
//!
//! Pesant, "A regular language membership constraint for finite sequences of variables", 2004.

use fixedbitset::FixedBitSet;

use super::unroll::{Transition, Unrolled};
use crate::constraints::column::{Column, Losses};
use crate::domain::{Changes, Conflict, Domains, Reversible, Var};
use crate::propagation::{Inference, Reason, Setup, Wake};
use crate::ranking::SortByRank;

const LONGEST_UNTRACKED: usize = 128;

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    /// The place of its value in the layer's column.
    place: u32,
}

#[derive(Clone)]
struct Layer {
    column: Column,
    /// The first `live` are live. A dying edge is swapped just past them, so restoring the count
    /// restores the set.
    edges: Vec<Edge>,
    live: Reversible<usize>,
}

impl Layer {
    fn new(var: Var, transitions: Vec<Transition>, setup: &mut Setup<'_>) -> Self {
        let column = Column::new(var, transitions.iter().map(|t| t.value), setup);
        let edge =
            |t: Transition| Edge { from: t.from, to: t.to, place: column.place(t.value) as u32 };
        let edges: Vec<Edge> = transitions.into_iter().map(edge).collect();
        Self { column, live: setup.reversible(edges.len()), edges }
    }

    #[inline]
    fn live_edges(&self, domains: &Domains) -> &[Edge] {
        &self.edges[..domains.get(self.live)]
    }

    /// Tells whether an edge died.
    #[inline]
    fn retain(&mut self, domains: &mut Domains, keep: impl Fn(Edge) -> bool) -> bool {
        let edges = &mut self.edges[..domains.get(self.live)];
        let mut kept = 0;
        // Which edges die is hard to predict, so swap them all rather than branch.
        for index in 0..edges.len() {
            let stays = keep(edges[index]);
            edges.swap(index, kept);
            kept += usize::from(stays);
        }
        domains.set(self.live, kept);
        kept < edges.len()
    }
}

/// A set of states that is emptied in constant time.
#[derive(Clone)]
struct States {
    stamps: Vec<u64>,
    now: u64,
}

impl States {
    #[inline]
    fn reset_to(&mut self, states: impl Iterator<Item = u32>) {
        self.now += 1;
        states.for_each(|state| self.stamps[state as usize] = self.now);
    }

    #[inline]
    fn contains(&self, state: u32) -> bool {
        self.stamps[state as usize] == self.now
    }
}

#[derive(Clone)]
pub(super) struct Graph {
    layers: Vec<Layer>,
    accepts_any: bool,
    states: States,
    /// Values of the layer at hand, by word.
    values: Vec<u64>,
    /// A short line is quicker to go through than to track.
    changes: Option<Changes>,
    /// The positions that a sweep must visit, the next last: forward, and backward with whether they shrank.
    ahead: Vec<usize>,
    behind: Vec<(usize, bool)>,
}

impl Graph {
    pub fn new(line: &[Var], unrolled: Unrolled, setup: &mut Setup<'_>) -> Self {
        let layers = line.iter().zip(unrolled.layers);
        let layers: Vec<Layer> =
            layers.map(|(&var, steps)| Layer::new(var, steps, setup)).collect();
        let words = layers.iter().map(|layer| layer.column.word_count()).max().unwrap_or(0);
        setup.reasons_cost(layers.iter().map(|layer| layer.edges.len()).sum());
        let states = States { stamps: vec![0; unrolled.width], now: 0 };
        let changes = (line.len() > LONGEST_UNTRACKED).then(|| setup.track(line, Wake::Any));
        let (values, ahead, behind) = (vec![0; words], Vec::new(), Vec::new());
        Self { layers, accepts_any: unrolled.accepts_any, states, values, changes, ahead, behind }
    }

    /// Kills the edges whose value is gone, and those that the start no longer reaches.
    fn sweep_forward(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { layers, states, values, ahead, behind, .. } = self;
        let mut follows_loss = false;
        while let Some(position) = ahead.pop() {
            let (layer, mut lost) = (&mut layers[position], 0);
            for (word, values) in values[..layer.column.word_count()].iter_mut().enumerate() {
                lost |= layer.column.refresh(word, domains);
                *values = layer.column.left(word, domains);
            }
            let is_left =
                |edge: Edge| values[edge.place as usize / 64] >> (edge.place % 64) & 1 == 1;
            follows_loss = match (lost != 0, follows_loss) {
                (false, false) => false,
                (false, true) => layer.retain(domains, |edge| states.contains(edge.from)),
                (true, false) => layer.retain(domains, is_left),
                (true, true) => layer.retain(domains, |e| states.contains(e.from) & is_left(e)),
            };
            if follows_loss || !layer.column.is_confined(domains) {
                behind.push((position, follows_loss));
            }
            if follows_loss {
                match layer.live_edges(domains) {
                    [] => return domains.fail(),
                    edges => states.reset_to(edges.iter().map(|edge| edge.to)),
                }
                if position + 1 < layers.len() && ahead.last() != Some(&(position + 1)) {
                    ahead.push(position + 1);
                }
            }
        }
        Ok(())
    }

    /// Kills the edges that no longer lead to acceptance, and removes the values left without one.
    fn sweep_backward(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { layers, states, values, behind, .. } = self;
        let mut precedes_loss = false;
        while let Some((position, shrank)) = behind.pop() {
            let layer = &mut layers[position];
            precedes_loss =
                precedes_loss && layer.retain(domains, |edge| states.contains(edge.to)) || shrank;
            domains.hint(position as u32);
            if precedes_loss {
                if position > 0 && behind.last().is_none_or(|next| next.0 != position - 1) {
                    behind.push((position - 1, false));
                }
                let edges = layer.live_edges(domains);
                states.reset_to(edges.iter().map(|edge| edge.from));
                let values = &mut values[..layer.column.word_count()];
                if let [only] = values {
                    *only = edges.iter().fold(0, |bits, edge| bits | 1 << edge.place);
                } else {
                    values.fill(0);
                    edges.iter().for_each(|e| values[e.place as usize / 64] |= 1 << (e.place % 64));
                }
                for (word, &kept) in values.iter().enumerate() {
                    layer.column.narrow(word, kept, domains)?;
                }
            }
            layer.column.confine(domains)?;
        }
        Ok(())
    }

    pub fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if !self.accepts_any {
            return domains.fail();
        }
        self.ahead.clear();
        self.behind.clear();
        match self.changes {
            Some(changes) => {
                self.ahead.extend(std::iter::from_fn(|| domains.next_change(changes)));
                self.ahead.sort_by_rank(|&position| -(position as i64));
            }
            None => self.ahead.extend((0..self.layers.len()).rev()),
        }
        self.sweep_forward(domains)?;
        self.sweep_backward(domains)?;
        domains.at_fixpoint();
        Ok(())
    }

    /// Walks from the start against the inference, and names a lost value only where its edge would
    /// otherwise reach a state from which the rest of the line could be accepted.
    ///
    /// Gange, Stuckey and Szymanek, "MDD propagators with explanation", 2011.
    pub fn explain(&self, inference: &Inference<'_>) -> Reason {
        let mut losses = Losses::new(self.layers.iter().map(|layer| layer.column.var), inference);
        let contrary_edges = |position: usize| {
            let Layer { column, edges, .. } = &self.layers[position];
            let atom = inference.needed().filter(|_| position == inference.hint() as usize);
            (edges.iter().map(|e| (e.from as usize, column.value(e.place as usize), e.to as usize)))
                .filter(move |&(_, value, _)| !atom.is_some_and(|atom| atom.accepts(value)))
        };
        // For each position, the states after it that could go on to acceptance.
        let (length, width) = (self.layers.len(), self.states.stamps.len());
        let mut hopeful = FixedBitSet::with_capacity(length * width);
        hopeful.insert_range(length.saturating_sub(1) * width..);
        for position in (1..length).rev() {
            for (from, value, to) in contrary_edges(position) {
                if hopeful[position * width + to] && !losses.had_lost(position, value) {
                    hopeful.insert((position - 1) * width + from);
                }
            }
        }
        let (mut reached, mut edges) = (FixedBitSet::with_capacity(width), Vec::new());
        reached.insert(0);
        for position in 0..length {
            edges.clear();
            edges.extend(contrary_edges(position).filter(|edge| reached[edge.0]));
            for &(_, value, _) in edges.iter().filter(|edge| hopeful[position * width + edge.2]) {
                losses.deny(position, value);
            }
            reached.clear();
            reached.extend(edges.iter().filter(|e| !losses.denies(position, e.1)).map(|e| e.2));
        }
        losses.into_reason()
    }
}
