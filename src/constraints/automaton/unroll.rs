//! From a state machine to the steps that it can take at each position of a line.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;

use super::Machine;
use crate::domain::{Domains, Var};

/// States are numbered anew between any two positions, and the start is 0.
pub(crate) struct Transition {
    pub from: u32,
    pub value: i64,
    pub to: u32,
}

pub(crate) struct Unrolled {
    /// For each position, the transitions that are part of some accepted line.
    pub layers: Vec<Vec<Transition>>,
    /// No state's number is as high as this.
    pub width: usize,
    pub accepts_any: bool,
}

impl Unrolled {
    /// The paths from the start through all of `layers`, where states with the same ways on are one.
    pub fn merged(mut layers: Vec<Vec<Transition>>) -> Self {
        let (mut numbers, mut width) = (None::<HashMap<u32, u32>>, 1);
        for layer in layers.iter_mut().rev() {
            let mut ways = BTreeMap::<u32, BTreeSet<(i64, u32)>>::new();
            for Transition { from, value, to } in layer.drain(..) {
                if let Some(&to) = numbers.as_ref().map_or(Some(&0), |own| own.get(&to)) {
                    ways.entry(from).or_default().insert((value, to));
                }
            }
            let mut kinds = HashMap::new();
            let number = |(state, ways): (u32, BTreeSet<(i64, u32)>)| {
                let from = kinds.len() as u32;
                let number = kinds.entry(ways).or_insert_with_key(|ways| {
                    layer.extend(ways.iter().map(|&(value, to)| Transition { from, value, to }));
                    from
                });
                (state, *number)
            };
            numbers = Some(ways.into_iter().map(number).collect());
            width = width.max(kinds.len());
        }
        Self { accepts_any: numbers.is_none_or(|own| own.contains_key(&0)), layers, width }
    }

    pub fn size(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }
}

/// `None` if that takes more than `budget` steps of the machine.
pub(crate) fn unroll<S: Clone + Eq + Hash>(
    machine: &Machine<S>,
    line: &[Var],
    declared: &Domains,
    mut budget: u64,
) -> Option<Unrolled> {
    let (mut states, mut numbers) = (vec![machine.start.clone()], HashMap::new());
    let (mut layers, mut widths) = (Vec::new(), Vec::new());
    for &var in line {
        budget = budget.checked_sub(declared.size(var).checked_mul(states.len() as u64)?)?;
        widths.push(states.len());
        numbers.clear();
        let mut layer = Vec::new();
        for (from, state) in (0..).zip(std::mem::take(&mut states)) {
            for value in declared.values(var) {
                let Some(next) = (machine.step)(state.clone(), value) else { continue };
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    states.push(next.clone());
                    states.len() as u32 - 1
                });
                layer.push(Transition { from, value, to });
            }
        }
        layers.push(layer);
    }
    let width = widths.iter().copied().fold(states.len(), usize::max);
    let mut leads_on: Vec<bool> = states.into_iter().map(&machine.accepts).collect();
    for (layer, width) in layers.iter_mut().zip(widths).rev() {
        layer.retain(|transition| leads_on[transition.to as usize]);
        leads_on = vec![false; width];
        layer.iter().for_each(|transition| leads_on[transition.from as usize] = true);
    }
    Some(Unrolled { layers, width, accepts_any: leads_on[0] })
}
