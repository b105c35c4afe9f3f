//! Sums of several little killers or sum cages together.
//!
//! Two high diagonals that run side by side through the same boxes cannot both have the highest digits.
//! Their joint sum is then far nearer to its limit than either is to its own. And where they fill most of some houses,
//! taking those from it leaves a much shorter sum.

use super::innies::Equation;
use super::rules::Rules;
use super::variants::Marking;
use super::{Cell, House, Kind};
use crate::{Grid, Model, sum};

/// A joint sum is tried with up to so many parts, by growing so many of the tightest with one part fewer.
const MOST_PARTS: usize = 4;
const MOST_GROWN: usize = 12;

/// So many are added, each with at most this percentage of the slack that its parts have alone.
const MOST_ADDED: usize = 6;
const LOOSEST: i64 = 70;

#[derive(Clone, Default)]
struct Joint {
    /// Places among the puzzle's variants, in order.
    parts: Vec<usize>,
    cells: Vec<Cell>,
    total: i64,
    /// That of the whole, and that of the parts added up.
    slack: i64,
    slack_apart: i64,
}

pub(super) fn add_rules(rules: &Rules, model: &mut Model, grid: &Grid) {
    let single = |(place, marking): (usize, &Marking)| {
        let (cells, total) = (marking.cells.clone(), marking.numbers[0].into());
        let slack = slack(&cells, total, rules);
        Joint { parts: vec![place], cells, total, slack, slack_apart: slack }
    };
    let is_sum = |(_, own): &(_, &Marking)| matches!(own.kind, Kind::LittleKiller | Kind::Sum);
    let singles: Vec<Joint> =
        rules.markings.iter().enumerate().filter(is_sum).map(single).collect();
    let (mut latest, mut joints, mut shortened) = (singles.clone(), Vec::new(), Vec::new());
    for _ in 1..MOST_PARTS {
        let grown = latest
            .iter()
            .flat_map(|joint| singles.iter().filter_map(|part| joint.with(part, rules)));
        latest = tightest(grown.collect(), MOST_GROWN);
        shortened.extend(
            latest.iter().filter_map(|joint| Some((joint.shortened(rules)?, joint.name(rules)))),
        );
        joints.extend(latest.iter().filter(|joint| joint.percentage() <= LOOSEST).cloned());
    }
    for joint in tightest(joints, MOST_ADDED) {
        model.rule(
            format!("{} together", joint.name(rules)),
            sum(grid.region(&joint.cells)).eq(joint.total),
        );
    }
    shortened.sort_by_key(|(equation, _)| equation.cells());
    for (equation, source) in shortened.iter().take(MOST_ADDED) {
        equation.add_to(model, grid, source);
    }
}

fn tightest(mut joints: Vec<Joint>, count: usize) -> Vec<Joint> {
    joints.sort_by_cached_key(|joint| (joint.percentage(), joint.parts.clone()));
    joints.dedup_by(|a, b| a.parts == b.parts);
    joints.truncate(count);
    joints
}

impl Joint {
    /// `None` if they share a cell.
    fn with(&self, part: &Self, rules: &Rules) -> Option<Self> {
        part.cells.iter().all(|cell| !self.cells.contains(cell)).then(|| {
            let (cells, total) = ([&*self.cells, &part.cells].concat(), self.total + part.total);
            let mut parts = [&*self.parts, &part.parts].concat();
            parts.sort_unstable();
            let (slack, slack_apart) = (slack(&cells, total, rules), self.slack_apart + part.slack);
            Self { parts, cells, total, slack, slack_apart }
        })
    }

    fn name(&self, rules: &Rules) -> String {
        Vec::from_iter(self.parts.iter().map(|&part| rules.variants[part].to_string()))
            .join(" and ")
    }

    /// It adds or subtracts whole houses while that leaves fewer cells. `None` unless a third of them go.
    fn shortened(&self, rules: &Rules) -> Option<Equation> {
        let (size, place) = (rules.shape.size(), |&cell: &Cell| rules.shape.place(cell));
        let (mut factors, mut total) = (vec![0_i8; size * size], self.total);
        self.cells.iter().for_each(|cell| factors[place(cell)] += 1);
        loop {
            let gain = |&(house, sign): &(&House, i8)| {
                let own = || house.cells().iter().map(|cell| factors[place(cell)]);
                let cancelled = own().filter(|&factor| factor == sign).count();
                if own().any(|factor| factor == -sign) {
                    0
                } else {
                    (2 * cancelled).saturating_sub(size)
                }
            };
            let moves = rules.houses().iter().flat_map(|house| [(house, 1), (house, -1)]);
            let Some((house, sign)) = moves.max_by_key(gain).filter(|best| gain(best) > 0) else {
                break;
            };
            house.cells().iter().for_each(|cell| factors[place(cell)] -= sign);
            total -= i64::from(sign) * (size * (size + 1) / 2) as i64;
        }
        let equation = Equation::with_factors(&factors, total, size);
        (factors.iter().all(|factor| factor.abs() <= 1)
            && 3 * equation.cells() <= 2 * self.cells.len())
        .then_some(equation)
    }

    fn percentage(&self) -> i64 {
        100 * self.slack / self.slack_apart.max(1)
    }
}

/// How far `total` is from the least or the greatest sum that one kind of house allows `cells`.
fn slack(cells: &[Cell], total: i64, rules: &Rules) -> i64 {
    let crowding_in = |house: &House| {
        let count = house.cells().iter().filter(|cell| cells.contains(cell)).count() as i64;
        count * (count - 1) / 2
    };
    let kinds = rules.houses().chunk_by(|a, b| a.kind() == b.kind());
    let crowding = kinds.map(|houses| houses.iter().map(crowding_in).sum()).max().unwrap_or(0);
    let count = cells.len() as i64;
    (total - count).min(count * rules.shape.size() as i64 - total) - crowding
}
