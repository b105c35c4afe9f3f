//! Neighbourhoods for tours and routes: they keep most legs, and free all else, such as loads and times.

use std::collections::HashMap;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::share;
use crate::domain::Var;
use crate::model::{Form, Global, Lookup, Model};
use crate::random::Random;
use crate::ranking::SortByRank;

pub(super) struct Tours {
    /// The successors of each, and the value that names its first stop.
    tours: Vec<(Vec<Var>, i64)>,
    /// By the index of a successor, a table of numbers that it picks from. Those are taken for distances.
    distances: HashMap<usize, Arc<Lookup>>,
}

impl Tours {
    pub fn new(model: &Model) -> Self {
        let (mut tours, mut distances) = (Vec::new(), HashMap::new());
        for form in model.constraints().iter().filter_map(|posted| posted.required()) {
            match form {
                Form::Lookup(lookup) => {
                    _ = distances
                        .entry(lookup.index.var.index())
                        .or_insert_with(|| Arc::clone(lookup))
                }
                Form::Global(own) if !own.vars.is_empty() => match own.global {
                    Global::Circuit { first } | Global::Subcircuit { first } => {
                        tours.push((own.vars.clone(), first))
                    }
                    Global::Routes { .. } => tours.push((own.vars.clone(), 1)),
                    _ => {}
                },
                _ => {}
            }
        }
        Self { tours, distances }
    }

    pub fn is_empty(&self) -> bool {
        self.tours.is_empty()
    }

    /// The successors that keep their values in `centre`, and those that are freed.
    pub fn split(&self, reach: f64, centre: &[i64], random: &mut Random) -> [Vec<Var>; 2] {
        let (successors, first) = random.pick(&self.tours);
        let stops = successors.len();
        let next = |stop: usize| {
            usize::try_from(centre[successors[stop].index()] - first)
                .ok()
                .filter(|&own| own < stops)
        };
        let mut previous = vec![None; stops];
        (0..stops)
            .filter_map(|stop| Some((next(stop)?, stop)))
            .for_each(|(to, from)| previous[to] = Some(from));

        let mut seeds = Vec::from_iter(0..stops);
        random.shuffle(&mut seeds);
        let count = share(stops, reach);
        let longest = 1 + random.index(count / 2 + 1);
        if let Some(lookup) = self.distances.get(&successors[seeds[0]].index()) {
            let distance = |stop: usize| {
                lookup.values.get(lookup.index.position(first + stop as i64)).copied()
            };
            seeds[1..].sort_by_rank(|&stop| distance(stop).unwrap_or(i64::MAX));
        }
        // From each seed in turn it frees the legs into and out of a stretch that holds the seed.
        let mut is_freed = FixedBitSet::with_capacity(stops);
        for seed in seeds {
            if is_freed.count_ones(..) >= count {
                break;
            }
            let length = 1 + random.index(longest);
            let before = std::iter::successors(Some(seed), |&stop| previous[stop]);
            let start = before.take(2 + random.index(length)).last();
            is_freed.extend(std::iter::successors(start, |&stop| next(stop)).take(length + 1));
        }
        let (freed, kept): (Vec<usize>, _) = (0..stops).partition(|&stop| is_freed[stop]);
        [kept, freed].map(|stops| stops.into_iter().map(|stop| successors[stop]).collect())
    }
}
