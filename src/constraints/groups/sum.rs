//! A linear equation over groups. A group's least sum takes each cell's smallest value that no other
//! cell has taken, and its greatest sum likewise.

use smallvec::SmallVec;

use super::group::single;
use super::{Group, Peers, Subsets};
use crate::domain::{Conflict, Domains, Var, ones};
use crate::propagation::{Constraint, Inference, Reason, Setup, Wake};

/// The values fill only half of a word, which leaves room for cells that crowd each other upward.
const TOP: i64 = 31;
const LARGEST_COEFFICIENT: i64 = 1 << 32;

/// A group that has at most this many sets of values left within its slack is filtered by those.
const MOST_SETS_TRIED: usize = 32;

/// Distinct values, each as low as it can be. For the greatest sum, all values are mirrored.
#[derive(Clone, Copy, Default)]
struct Packing {
    taken: u64,
    sum: i64,
}

impl Packing {
    #[inline]
    fn add(&mut self, smallest: u32) {
        let value = smallest + (self.taken >> smallest).trailing_ones();
        (self.taken, self.sum) = (self.taken | 1 << value, self.sum + i64::from(value));
    }

    /// The most that a cell can be if the sum may rise by `slack`. Without the cell, the others in its
    /// run of taken values move down, and at best free the run's top.
    #[inline]
    fn ceiling(self, smallest: u32, slack: i64) -> i64 {
        i64::from(smallest + (self.taken >> smallest).trailing_ones()) - 1 + slack
    }
}

#[inline]
fn ends(values: u64) -> (u32, u32) {
    (values.trailing_zeros(), TOP as u32 - values.ilog2())
}

#[derive(Clone)]
struct Part {
    coefficient: i64,
    group: Group,
    subsets: Option<Subsets>,
    low: Packing,
    high: Packing,
}

impl Part {
    /// The least and the greatest sum of its cells.
    #[inline]
    fn bounds(&self) -> (i64, i64) {
        (self.low.sum, TOP * self.group.cells.len() as i64 - self.high.sum)
    }

    #[inline]
    fn read(&mut self, domains: &Domains) {
        self.group.read(domains);
        let (mut low, mut high) = <(Packing, Packing)>::default();
        for (smallest, mirrored) in self.group.values.iter().copied().map(ends) {
            low.add(smallest);
            high.add(mirrored);
        }
        (self.low, self.high) = (low, high);
    }

    /// Keeps the sum of its cells within `rise` of the least, and `fall` of the greatest.
    #[inline]
    fn narrow(&mut self, rise: i64, fall: i64, domains: &mut Domains) -> Result<(), Conflict> {
        let (least, most) = self.bounds();
        if rise.min(fall) >= most - least {
            return Ok(());
        }
        let (least, most) = (least.max(most - fall), most.min(least + rise));
        match self.subsets.as_ref().map(|subsets| subsets.between(least, most)) {
            Some(sets) if sets.len() <= MOST_SETS_TRIED => self.group.narrow_to(sets, domains),
            _ => {
                self.group.cells.iter().zip(&self.group.values).try_for_each(|(&cell, &values)| {
                    let (smallest, mirrored) = ends(values);
                    let ceiling = self.low.ceiling(smallest, rise).min(TOP);
                    let floor = TOP - self.high.ceiling(mirrored, fall).min(TOP);
                    let outside = u64::MAX << (ceiling + 1) | !(u64::MAX << floor);
                    domains.remove_window(cell, self.group.origin, outside)
                })
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct GroupedSum {
    parts: Vec<Part>,
    /// With each value counted from the groups' one origin.
    total: i64,
}

/// The smallest value of `vars`, if all their values lie near enough to it.
pub(super) fn origin(vars: &[Var], declared: &Domains) -> Option<i64> {
    let origin = vars.iter().map(|&var| declared.min(var)).min()?;
    vars.iter().all(|&var| declared.max(var) - origin <= TOP).then_some(origin)
}

impl GroupedSum {
    /// `None` unless the values and the coefficients are small.
    pub fn new(
        groups: &[(i64, Vec<Var>)],
        constant: i128,
        peers: &Peers,
        declared: &Domains,
    ) -> Option<Self> {
        let vars: Vec<Var> = groups.iter().flat_map(|(_, cells)| cells).copied().collect();
        let (origin, mut total, mut parts) = (origin(&vars, declared)?, constant, Vec::new());
        for &(coefficient, ref cells) in groups {
            if coefficient.abs() > LARGEST_COEFFICIENT || cells.len() as i64 > TOP + 1 {
                return None;
            }
            total -= i128::from(coefficient) * i128::from(origin) * cells.len() as i128;
            let group = Group::new(cells, origin).among(peers);
            let subsets =
                (cells.len() > 1).then(|| Subsets::new(cells, origin, declared)).flatten();
            parts.push(Part {
                coefficient,
                group,
                subsets,
                low: Packing::default(),
                high: Packing::default(),
            });
        }
        (total.abs() < 1 << 60).then_some(Self { parts, total: total as i64 })
    }

    fn cells(&self) -> impl Iterator<Item = Var> {
        self.parts.iter().flat_map(|part| &part.group.cells).copied()
    }

    /// If just two cells are open, each value of one leaves only one for the other.
    fn narrow_last_pair(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut rest, mut open) = (self.total, SmallVec::<[_; 2]>::new());
        for Part { coefficient, group, .. } in &self.parts {
            for (&cell, &values) in group.cells.iter().zip(&group.values) {
                match single(values) {
                    0 if open.len() == 2 => return Ok(()),
                    0 => open.push((*coefficient, cell, values)),
                    _ => rest -= coefficient * i64::from(values.trailing_zeros()),
                }
            }
        }
        let [(a, x, xs), (b @ (1 | -1), y, ys)] = open[..] else { return Ok(()) };
        let (mut kept_xs, mut kept_ys) = (0, 0);
        for value in ones(xs) {
            let partner = (rest - a * value as i64) * b;
            let partner = if (0..=TOP).contains(&partner) { ys & 1 << partner } else { 0 };
            (kept_xs, kept_ys) = (kept_xs | u64::from(partner != 0) << value, kept_ys | partner);
        }
        let origin = self.parts[0].group.origin;
        domains.remove_window(x, origin, !kept_xs)?;
        domains.remove_window(y, origin, !kept_ys)
    }
}

impl Constraint for GroupedSum {
    fn scope(&self) -> Vec<Var> {
        let groups = self.parts.iter().map(|part| &part.group);
        groups.flat_map(|group| group.cells.iter().chain(&group.outsiders)).copied().collect()
    }

    fn holds(&self, mut values: &[i64]) -> bool {
        let mut sum = 0;
        self.parts.iter().all(|Part { coefficient, group, .. }| {
            let [own, outside] = [&group.cells, &group.outsiders]
                .map(|vars| values.split_off(..vars.len()).expect("a value for each variable"));
            sum += coefficient * own.iter().map(|value| value - group.origin).sum::<i64>();
            group.differs(own, outside)
        }) && sum == self.total
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        // The rules that the groups come from check that their values differ.
        setup.wake(self.cells(), Wake::Any).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut rise, mut fall) = (self.total, -self.total);
        for part in &mut self.parts {
            part.read(domains);
            let ((least, most), coefficient) = (part.bounds(), part.coefficient);
            if least > most {
                return domains.fail();
            }
            let (low, high) = (coefficient * least, coefficient * most);
            (rise, fall) = (rise - low.min(high), fall + low.max(high));
        }
        if rise < 0 || fall < 0 {
            return domains.fail();
        }
        for part in &mut self.parts {
            match part.coefficient {
                1 => part.narrow(rise, fall, domains)?,
                -1 => part.narrow(fall, rise, domains)?,
                factor @ 1.. => part.narrow(rise / factor, fall / factor, domains)?,
                factor => part.narrow(fall / -factor, rise / -factor, domains)?,
            }
        }
        self.narrow_last_pair(domains)
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        inference.domains_of(self.cells())
    }
}
