//! What the normal form says of one tour: the cost of each leg, and the *levels* that change along it, such as loads
//! and times. All else is ignored, so a tour that looks good here may yet be refuted.

use std::collections::HashMap;
use std::ops::Range;

use super::differences::{Difference, Reader};
use crate::domain::{Atom, Past, Var};
use crate::model::{Form, Global, Model};

/// The cost of a leg that cannot be taken. No other comes near, even over a whole tour.
pub(super) const BARRED: i64 = 1 << 50;
const DEAREST: i128 = 1 << 38;

/// A tour of more nodes than this has too many legs, and one of fewer needs no local search.
const NODES: std::ops::RangeInclusive<usize> = 4..=1000;

/// The least and the most that a level can be.
pub(super) type Span = (i64, i64);

/// One level exceeds another by an amount within a span.
struct Link {
    from: usize,
    to: usize,
    rise: Span,
    /// `to` is a level of the node that is entered. Otherwise it is only checked.
    is_kept: bool,
}

/// Routes are one tour here, through a copy of the depot for each. A leg from a node to itself leaves it out.
pub(super) struct Network {
    pub nodes: usize,
    /// By leg: what says that it is taken, its cost, and its places among the links.
    atoms: Vec<Option<Atom>>,
    costs: Vec<i64>,
    links_of: Vec<Range<u32>>,
    links: Vec<Link>,
    /// By level, at the root. Level 0 is the number 0.
    pub spans: Vec<Span>,
    levels_of: Vec<Vec<usize>>,
    /// What comes after the node depends on how it was entered.
    pub passes_levels_on: Vec<bool>,
    /// The copies of the depot, and the nodes that act like one. They never move.
    pub is_anchor: Vec<bool>,
}

/// The stops of the first tour or routes, the number of nodes, and the atom of each leg.
fn legs_of(model: &Model) -> Option<(usize, usize, Vec<Option<Atom>>)> {
    model.constraints().iter().find_map(|posted| {
        let Form::Global(own) = posted.required()? else { return None };
        let (first, depots) = match own.global {
            Global::Circuit { first } | Global::Subcircuit { first } => (first, 0),
            Global::Routes { most } => (1, most),
            _ => return None,
        };
        let (stops, nodes) = (own.vars.len(), own.vars.len() + depots);
        let atom = |leg: usize| match (own.vars.get(leg / nodes), leg % nodes) {
            (Some(&next), to) => {
                Some(Atom::equal(next, if to < stops { first + to as i64 } else { 0 }))
            }
            (None, to) => own.flags.get(to).copied(),
        };
        NODES.contains(&nodes).then(|| (stops, nodes, (0..nodes * nodes).map(atom).collect()))
    })
}

impl Network {
    /// `None` unless the model has a tour whose legs bear on its objective.
    pub fn of(model: &Model, root: Past<'_>) -> Option<Self> {
        let (stops, nodes, atoms) = legs_of(model)?;
        let reader = Reader::new(model, root)?;
        let cost = |(leg, atom): (usize, &Option<Atom>)| match *atom {
            Some(atom) if root.is_false(atom) => BARRED,
            Some(atom) => reader.cost(atom, leg / nodes >= stops).clamp(-DEAREST, DEAREST) as i64,
            None => 0,
        };
        let costs = Vec::from_iter(atoms.iter().enumerate().map(cost));
        costs.iter().find(|&&cost| cost != 0 && cost != BARRED)?;
        let differences = Vec::from_iter(atoms.iter().zip(&costs).map(|(atom, &cost)| {
            atom.filter(|_| cost != BARRED).map_or_else(Vec::new, |atom| reader.differences(atom))
        }));
        let (owners, mut levels_of) = (owners(&differences, nodes), vec![Vec::new(); nodes]);
        let mut numbers = HashMap::from([(None, 0)]);
        let (mut spans, mut links, mut links_of) = (vec![(0, 0)], Vec::new(), Vec::new());
        let mut passes_levels_on = vec![false; nodes];
        let owner = |var: Option<Var>| owners.get(&var?.index()).copied();
        for (leg, differences) in differences.into_iter().enumerate() {
            let start = links.len() as u32;
            for Difference { mut vars, mut rise } in differences {
                if owner(vars[0]) == Some(leg % nodes) || owner(vars[1]) == Some(leg / nodes) {
                    (vars, rise) = ([vars[1], vars[0]], (-rise.1, -rise.0));
                }
                if owner(vars[0]).is_some_and(|node| node != leg / nodes) {
                    continue;
                }
                passes_levels_on[leg / nodes] |= owner(vars[0]).is_some();
                let [from, to] = vars.map(|var| {
                    *numbers.entry(var.map(Var::index)).or_insert_with(|| {
                        owner(var).into_iter().for_each(|node| levels_of[node].push(spans.len()));
                        spans.extend(var.map(|var| (root.min(var), root.max(var))));
                        spans.len() - 1
                    })
                });
                let is_kept = owner(vars[1]) == Some(leg % nodes);
                links.extend((is_kept || owner(vars[1]).is_none()).then_some(Link {
                    from,
                    to,
                    rise,
                    is_kept,
                }));
            }
            links_of.push(start..links.len() as u32);
        }
        let ways =
            |legs: &mut dyn Iterator<Item = &i64>| legs.filter(|&&cost| cost != BARRED).count();
        let is_anchor = Vec::from_iter((0..nodes).map(|node| {
            node >= stops
                || !passes_levels_on[node] && 2 * owners.len() > stops
                || ways(&mut costs[node * nodes..][..nodes].iter()) == 1
                || ways(&mut costs[node..].iter().step_by(nodes)) == 1
        }));
        Some(Self {
            nodes,
            atoms,
            costs,
            links_of,
            links,
            spans,
            levels_of,
            passes_levels_on,
            is_anchor,
        })
    }

    #[inline]
    pub fn cost(&self, from: usize, to: usize) -> i64 {
        self.costs[from * self.nodes + to]
    }

    pub fn atom(&self, from: usize, to: usize) -> Option<Atom> {
        self.atoms[from * self.nodes + to]
    }

    /// Works out the `levels` at `to` from those at `from`. False if they cannot be met.
    #[inline]
    pub fn enter(&self, from: usize, to: usize, levels: &mut [Span]) -> bool {
        self.levels_of[to].iter().for_each(|&level| levels[level] = self.spans[level]);
        let Range { start, end } = self.links_of[from * self.nodes + to];
        self.links[start as usize..end as usize].iter().all(|link| {
            let (before, own) = (levels[link.from], levels[link.to]);
            let span = (own.0.max(before.0 + link.rise.0), own.1.min(before.1 + link.rise.1));
            let is_met = span.0 <= span.1;
            if link.is_kept && is_met {
                levels[link.to] = span;
            }
            is_met
        })
    }
}

/// By its index, the node whose level a variable is: that which most legs that speak of it lead to, if several do.
fn owners(differences: &[Vec<Difference>], nodes: usize) -> HashMap<usize, usize> {
    let mut best = HashMap::<usize, (usize, usize)>::new();
    for to in 0..nodes {
        let mut mentions = Vec::new();
        for (from, own) in differences[to..].iter().step_by(nodes).enumerate() {
            mentions.extend(
                own.iter().flat_map(|own| own.vars).flatten().map(|var| (var.index(), from)),
            );
        }
        mentions.sort_unstable();
        mentions.dedup();
        for legs in mentions.chunk_by(|a, b| a.0 == b.0) {
            let known = best.entry(legs[0].0).or_default();
            *known = (legs.len(), to).max(*known);
        }
    }
    best.into_iter()
        .filter(|(_, (legs, _))| *legs > 1)
        .map(|(var, (_, node))| (var, node))
        .collect()
}
