//! Adds an all-different for variables that pairs of `≠` keep apart, where that sees more than the pairs do.
//!
//! The pairs stay, so that a trace credits each removal of a taken value to its own rule.

use super::Draft;
use crate::constraints::all_different::{AllDifferent, Term};
use crate::constraints::linear::Comparison;
use crate::domain::{Domain, Var};
use crate::model::{Form, Posted};

/// The fewest variables in a clique that has no value to spare, and in one that has.
const SMALLEST_TIGHT: usize = 4;
const SMALLEST_LOOSE: usize = 6;

/// Cliques are grown greedily, for at most this many steps for each edge.
const STEPS_FOR_AN_EDGE: usize = 64;

/// The indices of `x` and `y`, if it says `x ≠ y`.
pub(super) fn ends(posted: &Posted) -> Option<[usize; 2]> {
    let Form::Linear(sum) = posted.required()? else { return None };
    let [(1, x), (-1, y)] = *sum.linear.terms else { return None };
    let is_plain = sum.linear.comparison == Comparison::NotEqual && sum.linear.constant == 0;
    (is_plain && sum.flags.is_empty()).then_some([x.index(), y.index()])
}

/// For each variable, its neighbours in order, each with the place of their constraint.
struct Graph {
    neighbours: Vec<Vec<(usize, usize)>>,
    steps_left: usize,
}

impl Graph {
    /// It leaves out variables with too few neighbours for any clique.
    fn new(constraints: &[Posted], vars: usize) -> Option<Self> {
        let edges =
            || constraints.iter().enumerate().filter_map(|(place, own)| Some((ends(own)?, place)));
        let mut degrees = vec![0; vars];
        edges().flat_map(|edge| edge.0).for_each(|end| degrees[end] += 1);
        let mut edges = edges()
            .filter(|(ends, _)| ends.iter().all(|&end| degrees[end] + 1 >= SMALLEST_TIGHT))
            .peekable();
        edges.peek()?;
        let mut graph = Self { neighbours: vec![Vec::new(); vars], steps_left: 0 };
        for ([x, y], place) in edges {
            graph.neighbours[x].push((y, place));
            graph.neighbours[y].push((x, place));
            graph.steps_left += STEPS_FOR_AN_EDGE;
        }
        graph.neighbours.iter_mut().for_each(|own| own.sort_unstable());
        Some(graph)
    }

    fn edge(&self, x: usize, y: usize) -> Option<usize> {
        let own = &self.neighbours[x];
        own.binary_search_by_key(&y, |neighbour| neighbour.0).ok().map(|at| own[at].1)
    }

    /// A maximal clique with `x` and `y`, ascending.
    fn grow(&mut self, x: usize, y: usize) -> Option<Vec<usize>> {
        let (mut clique, mut next) = (vec![x], Some(y));
        let mut candidates: Vec<usize> = self.neighbours[x].iter().rev().map(|own| own.0).collect();
        while let Some(member) = next {
            self.steps_left = self.steps_left.checked_sub(candidates.len())?;
            clique.push(member);
            candidates.retain(|&other| self.edge(member, other).is_some());
            next = candidates.pop();
        }
        clique.sort_unstable();
        Some(clique)
    }
}

pub(super) fn merge(draft: &mut Draft<'_>) {
    let Some(mut graph) = Graph::new(&draft.constraints, draft.vars.len()) else { return };
    let mut is_tried = vec![false; draft.constraints.len()];
    for place in 0..is_tried.len() {
        let edge = ends(&draft.constraints[place])
            .filter(|&[x, y]| !is_tried[place] && graph.edge(x, y).is_some());
        let Some([x, y]) = edge else { continue };
        let Some(clique) = graph.grow(x, y) else { return };
        let pairs = clique
            .iter()
            .enumerate()
            .flat_map(|(at, &x)| clique[..at].iter().map(move |&y| (x, y)));
        let places: Vec<usize> = pairs.filter_map(|(x, y)| graph.edge(x, y)).collect();
        let new =
            places.iter().filter(|&&place| !std::mem::replace(&mut is_tried[place], true)).count();
        let values = Domain::from_ranges(
            clique.iter().flat_map(|&var| draft.variables[var].domain.ranges()),
        )
        .size();
        let is_worthwhile = match values <= clique.len() as u64 {
            true => clique.len() >= SMALLEST_TIGHT,
            false => clique.len() >= SMALLEST_LOOSE && 10 * new >= 9 * places.len(),
        };
        if is_worthwhile {
            add(draft, clique.iter().map(|&var| draft.vars[var]).collect(), values, &places);
        }
    }
}

fn add(draft: &mut Draft<'_>, vars: Vec<Var>, values: u64, places: &[usize]) {
    let terms = vars.iter().map(|&var| Term { var, offset: 0 }).collect();
    let form = match values < vars.len() as u64 {
        true => Form::Clause([].into()),
        false => Form::AllDifferent(AllDifferent { terms, strength: None }),
    };
    let parts = draft.to_mut();
    places.iter().for_each(|&place| parts.constraints[place].is_in_clique = true);
    let implied = parts.implied(places.iter().copied(), form);
    parts.constraints.push(implied);
}
