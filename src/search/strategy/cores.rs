//! Core-guided search (OLL: Morgado, Dodaro and Marques-Silva, 2014; over integers, Gange, Berg,
//! Demirović and Stuckey, 2020).
//!
//! It assumes that each part of the objective is as small as it can be. If that fails, the failure names
//! a *core*: parts of which one must be larger. Their sum then becomes a part in their place, with a
//! higher least value. The objective is restated over the new parts, which raises its bound and helps
//! every other tactic. Heavy parts are assumed first. A new part is at once raised as far as it can be alone, and then waits
//! until the old give no more cores.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::constraints::linear::{Comparison, Inbox, Linear, Sum};
use crate::domain::{Atom, Domain, Past};
use crate::model::{Cost, Part};
use crate::random::Random;

/// The parts that are left free can make up a bound from elsewhere this many times over.
const ROOM_FACTOR: i128 = 3;

/// A core of this many parts is tried without each in turn. A smaller one is seldom worth that.
const SHRUNK_SIZES: RangeInclusive<usize> = 3..=200;

/// An assumption about the part at `place`, which is at least `least`.
#[derive(Clone, Copy)]
struct Member {
    place: usize,
    least: i64,
    /// In a core: unless another member rises, it rises by at least this.
    rise: i64,
}

#[derive(Default)]
enum Task {
    #[default]
    FindACore,
    /// A core, and how many of its members are known to be needed.
    Shrink(Vec<Member>, usize),
    /// The part for the latest core.
    Raise(Member),
}

pub(super) struct Cores {
    /// The objective as it stands.
    cost: Cost,
    inbox: Inbox,
    /// The parts that may be assumed: those before this place, and of at least this weight.
    settled: usize,
    stratum: i64,
    /// The least that its parts added up to when the running phase began, and what that assumes.
    floor: i64,
    assumed: Vec<Member>,
    task: Task,
    /// The store has no spare variable left, or cores that could not be read.
    pub is_exhausted: bool,
    random: Random,
}

impl Cores {
    pub fn new(cost: &Cost, inbox: &Inbox) -> Self {
        Self {
            cost: cost.clone(),
            inbox: inbox.clone(),
            settled: cost.parts.len(),
            stratum: cost.parts.iter().map(|part| part.0).max().unwrap_or(1),
            floor: 0,
            assumed: Vec::new(),
            task: Task::FindACore,
            is_exhausted: false,
            random: Random::new(0),
        }
    }

    pub fn is_shrinking(&self) -> bool {
        matches!(self.task, Task::Shrink(..))
    }

    /// What to assume next.
    pub fn assumptions(&mut self, root: Past<'_>) -> Vec<Atom> {
        self.floor = self.floor_at(root);
        match &mut self.task {
            Task::Shrink(core, needed) => {
                self.assumed.clone_from(core);
                self.assumed.remove(*needed);
            }
            Task::Raise(member) => {
                // The root has yet to hear of the latest rise, but may know of others.
                member.least = member.least.max(self.cost.parts[member.place].1.bounds(root).0);
                self.assumed = vec![*member];
            }
            Task::FindACore => {
                self.assumed = self.candidates(root);
                while self.assumed.is_empty() && self.widen() {
                    self.assumed = self.candidates(root);
                }
                self.leave_room(root);
            }
        }
        self.assumed.iter().map(|member| self.atom(member)).collect()
    }

    /// Its own bound when it last made assumptions, and now.
    pub fn floors(&self, root: Past<'_>) -> (i64, i64) {
        (self.floor, self.floor_at(root))
    }

    fn floor_at(&self, root: Past<'_>) -> i64 {
        let least =
            |&(weight, part): &(i64, Part)| i128::from(weight) * i128::from(part.bounds(root).0);
        let floor = self.cost.constant + self.cost.parts.iter().map(least).sum::<i128>();
        floor.clamp((-Domain::LIMIT).into(), Domain::LIMIT.into()) as i64
    }

    /// A bound from elsewhere would make one useless core of all the parts. So it assumes nothing of some, a different
    /// few each time, which can easily make up the difference.
    fn leave_room(&mut self, root: Past<'_>) {
        let mut wanted = ROOM_FACTOR * i128::from(self.cost.pressing_floor(root) - self.floor);
        while wanted > 0 && self.assumed.len() > 2 {
            let member = self.assumed.remove(self.random.index(self.assumed.len()));
            let (weight, part) = self.cost.parts[member.place];
            let (least, most) = part.bounds(root);
            wanted -= i128::from(weight) * i128::from(most - least);
        }
    }

    fn atom(&self, member: &Member) -> Atom {
        self.cost.parts[member.place].1.at_most(member.least)
    }

    fn candidates(&self, root: Past<'_>) -> Vec<Member> {
        let parts = self.cost.parts[..self.settled].iter().enumerate();
        let member = |(place, &(weight, part)): (usize, &(i64, Part))| {
            let (least, most) = part.bounds(root);
            (weight >= self.stratum && least < most).then_some(Member {
                place,
                least,
                rise: i64::MAX,
            })
        };
        parts.filter_map(member).collect()
    }

    /// Lets in the new parts, or else lighter ones. False if there are neither.
    fn widen(&mut self) -> bool {
        if self.settled < self.cost.parts.len() {
            self.cost.parts.retain(|part| part.0 > 0);
            self.settled = self.cost.parts.len();
            return true;
        }
        let lighter = self.cost.parts.iter().map(|part| part.0).filter(|&own| own < self.stratum);
        let next = lighter.max().filter(|&weight| weight > 0);
        next.map(|weight| self.stratum = weight.min(self.stratum / 2).max(1)).is_some()
    }

    /// Hears that the assumptions were not refuted. Tells whether it would only make the same again.
    pub fn hear_no_core(&mut self) -> bool {
        match std::mem::take(&mut self.task) {
            Task::Shrink(core, needed) => self.shrink(core, needed + 1),
            Task::Raise(_) => {}
            Task::FindACore => return !self.widen(),
        }
        false
    }

    /// Hears which assumptions failed, each with the atom that was needed of it.
    pub fn hear_core(&mut self, failed: &[(Atom, Atom)]) {
        let mut assumed = std::mem::take(&mut self.assumed);
        let places: HashMap<i128, usize> =
            assumed.iter().enumerate().map(|(at, member)| (self.atom(member).key(), at)).collect();
        assumed.iter_mut().for_each(|member| member.rise = i64::MAX);
        for (request, needed) in failed {
            let member = &mut assumed[places[&request.key()]];
            let is_flag = matches!(self.cost.parts[member.place].1, Part::Flag(_));
            let slack = if is_flag { 0 } else { (needed.value() - request.value()).abs() };
            member.rise = member.rise.min(1 + slack);
        }
        let task = std::mem::take(&mut self.task);
        let tried = if let Task::Shrink(_, needed) = task { needed } else { 0 };
        let needed = assumed[..tried].iter().filter(|member| member.rise < i64::MAX).count();
        assumed.retain(|member| member.rise < i64::MAX);
        if let (Task::Raise(member), [Member { rise, .. }]) = (task, &*assumed) {
            self.task = Task::Raise(Member { least: member.least + rise, ..member });
        }
        self.shrink(assumed, needed);
    }

    fn shrink(&mut self, core: Vec<Member>, needed: usize) {
        if needed < core.len() && SHRUNK_SIZES.contains(&core.len()) {
            self.task = Task::Shrink(core, needed);
        } else {
            self.restate(&core);
        }
    }

    /// Moves as much weight as it can from the members of `core` to a new part for their sum.
    fn restate(&mut self, core: &[Member]) {
        let (mut news, parts) = (self.inbox.open(), &mut self.cost.parts);
        let weight = core.iter().map(|member| parts[member.place].0).min();
        let (Some(weight), Some(rise)) = (weight, core.iter().map(|member| member.rise).min())
        else {
            return;
        };
        if let [Member { place, least, .. }] = *core {
            return news.sums.push(at_most([(-1, parts[place].1)], -i128::from(least + rise)));
        }
        let Some(total) = news.spares.pop().map(Part::Plus) else {
            return self.is_exhausted = true;
        };
        let least: i128 = core.iter().map(|member| i128::from(member.least)).sum();
        let members = core.iter().map(|member| (1, parts[member.place].1));
        news.sums.push(at_most(members.chain([(-1, total)]), least));
        news.sums.push(at_most([(-1, total)], (-rise).into()));
        core.iter().for_each(|member| parts[member.place].0 -= weight);
        self.task = Task::Raise(Member { place: parts.len(), least: rise, rise });
        parts.push((weight, total));
        self.cost.constant += i128::from(weight) * least;
        let objective = parts.iter().copied().chain([(-1, Part::Plus(self.cost.var))]);
        news.replacement = Some(at_most(objective, -self.cost.constant));
    }
}

fn at_most(parts: impl IntoIterator<Item = (i64, Part)>, constant: i128) -> Sum {
    let mut linear = Linear { terms: Default::default(), comparison: Comparison::AtMost, constant };
    let mut flags = Vec::new();
    for (weight, part) in parts.into_iter().filter(|part| part.0 != 0) {
        match part {
            Part::Plus(var) => linear.terms.push((weight, var)),
            Part::Minus(var) => linear.terms.push((-weight, var)),
            Part::Flag(atom) => {
                linear.constant -= i128::from(weight.min(0));
                flags.push((weight.abs(), if weight > 0 { atom } else { !atom }));
            }
        }
    }
    Sum { linear, flags: flags.into() }
}
