//! Large neighbourhood search (Shaw, 1998): what to keep of a solution while the rest is searched again.

mod orders;
mod tours;
mod values;

use self::orders::Schedule;
use self::tours::Tours;
use self::values::Decisions;
use super::{Detour, Ending, Situation, Tactic, Terms};
use crate::domain::{Atom, Past, Var};
use crate::random::Random;

/// The share of the variables that the first neighbourhood of a kind frees.
pub(super) const FIRST_REACH: f64 = 0.15;

/// A neighbourhood grows if it is too easy to refute, and shrinks if it is too hard.
pub(super) fn adapted(reach: f64, ending: Ending) -> f64 {
    let factor = match ending {
        Ending::Improved | Ending::Roamed => 1.0,
        Ending::Refuted => 1.07,
        Ending::Stuck => 0.87,
    };
    (reach * factor).clamp(1e-4, 0.9)
}

pub(super) struct Neighbourhoods {
    /// Those that the model has the structure for.
    pub kinds: Vec<Tactic>,
    decisions: Decisions,
    schedule: Schedule,
    tours: Tours,
    /// What the latest one has freed.
    freed: Vec<Var>,
    pub random: Random,
}

impl Neighbourhoods {
    pub fn new(situation: &Situation<'_>, terms: &Terms) -> Self {
        use Tactic::*;
        let (schedule, tours) = (Schedule::new(situation.model), Tours::new(situation.model));
        let mut kinds =
            vec![GraphNeighbourhood, LineNeighbourhood, WindowNeighbourhood, ValueNeighbourhood];
        let has_tasks = situation.model.detour_counter().is_some();
        if has_tasks {
            kinds.extend([PeriodNeighbourhood, MachineNeighbourhood]);
        }
        let decisions = Decisions::new(situation);
        if !tours.is_empty() {
            kinds.push(NearbyNeighbourhood);
        } else if !has_tasks && decisions.has_quantities(situation.root) {
            kinds.push(BoxNeighbourhood);
        }
        kinds.retain(|&kind| !terms.without.contains(kind));
        let random = Random::new(terms.own_seed());
        Self { kinds, decisions, schedule, tours, freed: Vec::new(), random }
    }

    /// What to keep of the solution `centre`, when about the share `reach` of it is freed.
    pub fn kept(&mut self, kind: Tactic, reach: f64, centre: &[i64], root: Past<'_>) -> Detour {
        use Tactic::*;
        let (choice, random) = ((kind, reach), &mut self.random);
        let as_they_are = |[kept, freed]: [Vec<Var>; 2]| {
            let atoms = kept.into_iter().map(|var| Atom::equal(var, centre[var.index()]));
            (Vec::from_iter(atoms).into(), freed)
        };
        let mut detour: Detour;
        (detour, self.freed) = match kind {
            PeriodNeighbourhood | MachineNeighbourhood => {
                self.schedule.loosen(choice, centre, random)
            }
            BoxNeighbourhood => self.decisions.surround(reach, centre, root, random),
            NearbyNeighbourhood => as_they_are(self.tours.split(reach, centre, random)),
            _ => as_they_are(self.decisions.split(choice, centre, root, random)),
        };
        detour.atoms.retain(|&atom| !root.is_false(atom));
        detour
    }

    /// Some variable that the latest neighbourhood has freed.
    pub fn freed(&mut self) -> Option<Var> {
        self.freed.get(self.random.index(self.freed.len())).copied()
    }
}

/// How many of `all` to free for this `reach`.
fn share(all: usize, reach: f64) -> usize {
    ((all as f64 * reach) as usize + 2).min(all)
}

/// Takes `count` items out of `kept`, in this many runs.
fn free_runs<T>(kept: &mut Vec<T>, count: usize, runs: usize, random: &mut Random) -> Vec<T> {
    let mut freed = Vec::with_capacity(count);
    for left in (1..=runs).rev() {
        let length = (count - freed.len()) / left;
        let start = random.index(kept.len() + 1 - length);
        freed.extend(kept.drain(start..start + length));
    }
    freed
}
