//! Neighbourhoods for tasks and rectangles: they keep the order of most, and free all times.
//!
//! What is kept is a partial order schedule, made by chaining (Godard, Laborie and Nuijten, 2005).

use fixedbitset::FixedBitSet;

use super::{Detour, Tactic, free_runs, share};
use crate::domain::{Atom, Var};
use crate::model::{Model, Resource, Use};
use crate::random::Random;
use crate::ranking::SortByRank;

/// The order of each two rectangles is kept, if there are no more than this.
const MOST_PAIRED: usize = 200;

pub(super) struct Schedule(Vec<Resource>);

fn runs(task: &Use, centre: &[i64]) -> bool {
    let is_positive = |var: Var| centre[var.index()] > 0;
    task.presence.is_none_or(|flag| flag.accepts(centre[flag.var().index()]))
        && is_positive(task.duration)
        && task.demand.is_none_or(is_positive)
}

impl Schedule {
    pub fn new(model: &Model) -> Self {
        Self(model.resources().collect())
    }

    /// What to keep of `centre`, and the starts of the tasks that it frees.
    pub fn loosen(
        &self,
        choice: (Tactic, f64),
        centre: &[i64],
        random: &mut Random,
    ) -> (Detour, Vec<Var>) {
        let freed = self.freed(choice, centre, random);
        let is_freed: FixedBitSet = freed.iter().map(|start| start.index()).collect();
        let is_kept = |start: Var| !is_freed.contains(start.index());
        let mut detour = Detour::default();
        for resource in &self.0 {
            match resource {
                Resource::Shared(tasks, capacity) => {
                    let kept =
                        tasks.iter().filter(|task| is_kept(task.start) && runs(task, centre));
                    let capacity = capacity.map_or(1, |own| centre[own.index()]);
                    chain(kept.copied().collect(), capacity, centre, &mut detour);
                }
                Resource::Plane(rectangles) => {
                    let kept = rectangles.iter().filter(|own| is_kept(own[0]) && is_kept(own[1]));
                    keep_sides(&Vec::from_iter(kept.take(MOST_PAIRED)), centre, &mut detour);
                }
            }
        }
        detour.precedences.sort_by_rank(|[start, ..]| centre[start.index()]);
        (detour, freed)
    }

    /// A task goes by its start, which is the same on every resource.
    fn freed(
        &self,
        (tactic, reach): (Tactic, f64),
        centre: &[i64],
        random: &mut Random,
    ) -> Vec<Var> {
        let axis = random.index(2);
        let starts = |resource: &Resource| match resource {
            Resource::Shared(tasks, _) => {
                tasks.iter().filter(|task| runs(task, centre)).map(|task| task.start).collect()
            }
            Resource::Plane(rectangles) => Vec::from_iter(rectangles.iter().map(|own| own[axis])),
        };
        let mut by_resource = Vec::from_iter(self.0.iter().map(starts));
        random.shuffle(&mut by_resource);
        by_resource.iter_mut().for_each(|starts| random.shuffle(starts));
        let (mut all, mut is_seen) =
            (by_resource.concat(), FixedBitSet::with_capacity(centre.len()));
        all.retain(|start| !is_seen.put(start.index()));
        let count = share(all.len(), reach);
        if tactic == Tactic::PeriodNeighbourhood {
            all.sort_by_rank(|start| centre[start.index()]);
            return free_runs(&mut all, count, 1, random);
        }
        all[..count].to_vec()
    }
}

/// Keeps `tasks` on their resource. Each unit of it passes from task to task, and each task takes those that are
/// free soonest.
fn chain(mut tasks: Vec<Use>, capacity: i64, centre: &[i64], detour: &mut Detour) {
    let value = |var: Var| centre[var.index()];
    let end = |task: Option<Use>| task.map(|task| value(task.start) + value(task.duration));
    tasks.sort_by_rank(|task| value(task.start));
    // The latest task to have some units, and how many; the soonest to end is last.
    let mut holders: Vec<(Option<Use>, i64)> = vec![(None, capacity)];
    for task in tasks {
        let demand = task.demand.map_or(1, value);
        let mut wanted = demand;
        while let Some((holder, units)) = holders.last_mut().filter(|_| wanted > 0) {
            detour.precedences.extend(holder.map(|own| [own.start, own.duration, task.start]));
            (*units, wanted) = (*units - wanted, wanted - *units);
            holders.pop_if(|(_, units)| *units <= 0);
        }
        let place = holders.partition_point(|&(other, _)| end(other) > end(Some(task)));
        holders.insert(place, (Some(task), demand));
        detour.atoms.extend(task.presence);
        detour.atoms.extend(task.demand.map(|own| Atom::equal(own, demand)));
    }
}

/// Keeps each rectangle on the side of each other where the gap between them is widest.
fn keep_sides(rectangles: &[&[Var; 4]], centre: &[i64], detour: &mut Detour) {
    let value = |var: Var| centre[var.index()];
    for (place, a) in rectangles.iter().enumerate() {
        for b in &rectangles[..place] {
            let sides =
                [[a[0], a[2], b[0]], [b[0], b[2], a[0]], [a[1], a[3], b[1]], [b[1], b[3], a[1]]];
            let gap = |&[start, size, next]: &[Var; 3]| value(next) - value(start) - value(size);
            detour.precedences.extend(sides.into_iter().max_by_key(gap));
        }
    }
}
