//! The built-in brancher: some variables, an order among them, and an order among their values.

use std::cmp::Reverse;

use super::impact::Impacts;
use super::{Brancher, BrancherSetup, Choice};
use crate::domain::{Atom, Domains, Reversible, Var};

/// A scan of all variables at each node would make the search of a huge model quadratic. Past this
/// many, conflict weights are compared only among the next few after the first open one.
const MOST_SCANNED: usize = 10_000;
const SCANNED_IN_A_HUGE_MODEL: usize = 64;

/// Trying a domain with more values than this one by one could make a path as long as the domain. So
/// after some decisions in a row that fixed nothing, such domains are halved.
const MOST_ENUMERATED: u64 = 1 << 12;
const MISSES_BEFORE_HALVING: u32 = 32;

/// Which open variable to branch on. Ties go to the one that comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The first.
    Input,
    /// The one with the fewest values left.
    FewestValues,
    /// The one with the most values left.
    MostValues,
    /// The one with the smallest value.
    Smallest,
    /// The one with the largest value.
    Largest,
    /// The one that is in the most constraints.
    MostConstraints,
    /// The one with the fewest values, and among those the one in the most constraints.
    MostConstrained,
    /// The one with the widest gap between its two smallest values.
    MaxRegret,
    /// The one with the fewest values for each conflict that it had a part in, recent ones counting
    /// more.
    ConflictWeighted,
    /// Any, by the [seed](Branching::seed).
    Random,
    /// The one whose decisions have shrunk the search space most, on average. One that is untried comes first.
    Impact,
}

/// Which decision to make on the chosen variable. The search tries its negation next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueOrder {
    /// It takes its smallest value. After 32 misses in a row, a domain of over 4,096 values is halved.
    #[default]
    Min,
    /// It takes its largest value. After 32 misses in a row, a domain of over 4,096 values is halved.
    Max,
    /// It takes its median value, the lower of two.
    Median,
    /// It takes the value nearest the mean of its bounds, the lower of two.
    Middle,
    /// It takes any value, by the [seed](Branching::seed).
    Random,
    /// It lies in the lower half of its range.
    LowerHalf,
    /// It lies in the upper half of its range.
    UpperHalf,
    /// It lies in its first run of consecutive values, or the lower half if there is only one.
    FirstRun,
    /// It does not take its smallest value.
    NotMin,
    /// It does not take its largest value.
    NotMax,
    /// It does not take its median value.
    NotMedian,
    /// It does not take some value, by the [seed](Branching::seed).
    NotRandom,
    /// It lies in one half of its range, by the [seed](Branching::seed).
    RandomHalf,
}

/// A [`Brancher`] over some variables. Give a search several to branch on one group after another.
///
/// ```
/// use backtrail::{Branching, Model, Order, ValueOrder, all_different};
///
/// let mut model = Model::new();
/// let x = model.ints("x", 3, 1..=3);
/// model.require(all_different(&x));
///
/// let downward = Branching::on(&x).order(Order::FewestValues).values(ValueOrder::Max);
/// let first = model.search().branch(downward).first()?;
/// assert_eq!(first.map(|solution| solution.values(&x)), Some(vec![3, 2, 1]));
/// # Ok::<(), backtrail::Limit>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a branching does nothing until it is given to `Search::branch`"]
pub struct Branching {
    vars: Vec<Var>,
    order: Order,
    values: ValueOrder,
    seed: u64,
    /// In a domain that is too wide to go through, it looks near 0 first.
    toward_zero: bool,
    /// The variables before this place are fixed.
    first_open: Reversible<usize>,
    /// The last wide variable that it decided on, and how many times in a row that was left open.
    last_wide: Reversible<usize>,
    misses: Reversible<u32>,
    impacts: Impacts,
}

impl Branching {
    /// Branches on `vars` in the order given, smallest value first.
    pub fn on<T>(vars: impl IntoIterator<Item: Into<Var<T>>>) -> Self {
        let vars = vars.into_iter().map(|var| var.into().as_int()).collect();
        Self {
            vars,
            order: Order::Input,
            values: ValueOrder::Min,
            seed: 0,
            toward_zero: false,
            first_open: Reversible::default(),
            last_wide: Reversible::default(),
            misses: Reversible::default(),
            impacts: Impacts::default(),
        }
    }

    /// Chooses the variable in this order.
    pub fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Chooses the value in this order.
    pub fn values(self, values: ValueOrder) -> Self {
        Self { values, ..self }
    }

    /// Seeds the random orders. A seed gives the same search on every machine; the default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes [`ValueOrder::Min`] look near 0 first, in a domain that is too wide to go through.
    pub fn toward_zero(self, toward_zero: bool) -> Self {
        Self { toward_zero, ..self }
    }

    /// `vars` begins with an open variable.
    fn variable(&self, vars: &[Var], choice: &mut Choice<'_>) -> Option<Var> {
        if self.order == Order::Random {
            let count = vars.iter().filter(|&&var| !choice.is_fixed(var)).count();
            let place = choice.random_below(count as u64, self.seed) as usize;
            return vars.iter().copied().filter(|&var| !choice.is_fixed(var)).nth(place);
        }
        let is_huge = self.order == Order::ConflictWeighted && self.vars.len() > MOST_SCANNED;
        let scanned =
            &vars[..if is_huge { vars.len().min(SCANNED_IN_A_HUGE_MODEL) } else { vars.len() }];
        let mut open = scanned.iter().copied().filter(|&var| !choice.is_fixed(var));
        match self.order {
            Order::Input | Order::Random => open.next(),
            Order::FewestValues => fewest_values(open, choice),
            Order::MostValues => open.min_by_key(|&var| Reverse(choice.size(var))),
            Order::Smallest => open.min_by_key(|&var| choice.min(var)),
            Order::Largest => open.min_by_key(|&var| Reverse(choice.max(var))),
            Order::MostConstraints => open.min_by_key(|&var| Reverse(choice.degree(var))),
            Order::MostConstrained => {
                open.min_by_key(|&var| (choice.size(var), Reverse(choice.degree(var))))
            }
            Order::MaxRegret => {
                open.min_by_key(|&var| choice.values(var).nth(1).map(|next| choice.min(var) - next))
            }
            Order::ConflictWeighted => most_conflicted(scanned, choice),
            Order::Impact => self.impacts.highest(open),
        }
    }

    fn count_misses(&self, var: Var, choice: &mut Choice<'_>) -> u32 {
        let last = choice.vars().get(choice.get(self.last_wide));
        let misses = if last.is_some_and(|&last| !choice.is_fixed(last)) {
            choice.get(self.misses) + 1
        } else {
            0
        };
        choice.set(self.last_wide, var.index());
        choice.set(self.misses, misses.min(MISSES_BEFORE_HALVING));
        misses
    }

    fn decision(&self, var: Var, choice: &mut Choice<'_>) -> Atom {
        let (min, max) = (choice.min(var), choice.max(var));
        let lower_half = Atom::at_most(var, min + (max - min) / 2);
        let is_wide = max.abs_diff(min) > MOST_ENUMERATED && choice.size(var) > MOST_ENUMERATED;
        let halves = is_wide && self.count_misses(var, choice) >= MISSES_BEFORE_HALVING;
        let median = |choice: &Choice<'_>| nth_value(choice, var, (choice.size(var) - 1) / 2);
        let random = |choice: &mut Choice<'_>| {
            let place = choice.random_below(choice.size(var), self.seed);
            nth_value(choice, var, place)
        };
        match self.values {
            ValueOrder::Min if self.toward_zero && max < 0 && is_wide => {
                if halves {
                    !lower_half
                } else {
                    Atom::equal(var, max)
                }
            }
            ValueOrder::Min if self.toward_zero && min < 0 && is_wide => Atom::at_least(var, 0),
            ValueOrder::Min if !halves => Atom::equal(var, min),
            ValueOrder::Max if !halves => Atom::equal(var, max),
            ValueOrder::Min | ValueOrder::LowerHalf => lower_half,
            ValueOrder::Max | ValueOrder::UpperHalf => !lower_half,
            ValueOrder::NotMin => Atom::not_equal(var, min),
            ValueOrder::NotMax => Atom::not_equal(var, max),
            ValueOrder::RandomHalf if choice.random_below(2, self.seed) == 0 => lower_half,
            ValueOrder::RandomHalf => !lower_half,
            ValueOrder::Median => Atom::equal(var, median(choice)),
            ValueOrder::NotMedian => Atom::not_equal(var, median(choice)),
            ValueOrder::Random => Atom::equal(var, random(choice)),
            ValueOrder::NotRandom => Atom::not_equal(var, random(choice)),
            ValueOrder::Middle => {
                let domain = choice.domain(var);
                let nearest =
                    domain.ranges().map(|run| lower_half.value().clamp(*run.start(), *run.end()));
                Atom::equal(
                    var,
                    nearest.min_by_key(|value| (2 * value - min - max).abs()).unwrap_or(min),
                )
            }
            ValueOrder::FirstRun => {
                let first_gap = choice.domain(var).gaps().next();
                first_gap.map_or(lower_half, |gap| Atom::at_most(var, gap.start() - 1))
            }
        }
    }
}

fn fewest_values(open: impl Iterator<Item = Var>, domains: &Domains) -> Option<Var> {
    let (mut best, mut fewest) = (None, u64::MAX);
    for var in open {
        match domains.size(var) {
            2 => return Some(var),
            size if size < fewest => (best, fewest) = (Some(var), size),
            _ => {}
        }
    }
    best
}

/// The first open variable with the fewest values for its weight.
fn most_conflicted(vars: &[Var], choice: &Choice<'_>) -> Option<Var> {
    // One that is too light even with two values need not be read, and most are.
    let (mut best, mut least, mut too_light) = (None, f64::INFINITY, 0.0);
    for &var in vars {
        let weight = choice.weight(var);
        if weight > too_light && !choice.is_fixed(var) {
            let size = choice.size(var) as f64;
            if size / weight < least {
                (best, least, too_light) = (Some(var), size / weight, weight * (2.0 / size));
            }
        }
    }
    best
}

/// The value at `place`, from 0, found run by run where the domain may be huge.
fn nth_value(domains: &Domains, var: Var, mut place: u64) -> i64 {
    let found = if place < 64 {
        domains.values(var).nth(place as usize)
    } else {
        domains.domain(var).ranges().find_map(|run| {
            let value = run.start() + place as i64;
            place = place.saturating_sub(run.end().abs_diff(*run.start()) + 1);
            run.contains(&value).then_some(value)
        })
    };
    found.expect("the place is below the domain's size")
}

impl Brancher for Branching {
    fn setup(&mut self, setup: &mut BrancherSetup<'_>) {
        assert!(
            self.vars.iter().all(|&var| setup.model().owns(var)),
            "a branching uses a variable of another model"
        );

        self.first_open = setup.reversible(0);
        (self.last_wide, self.misses) = (setup.reversible(usize::MAX), setup.reversible(0));
        setup.reads_weights |= matches!(
            self.order,
            Order::ConflictWeighted | Order::MostConstraints | Order::MostConstrained
        );
    }

    fn decide(&mut self, choice: &mut Choice<'_>) -> Option<Atom> {
        let start = choice.get(self.first_open);
        let open = self.vars[start..].iter().position(|&var| !choice.is_fixed(var));
        let first = open.map_or(self.vars.len(), |place| start + place);
        choice.set(self.first_open, first);
        open?;
        if self.order == Order::Impact {
            self.impacts.measure(&self.vars, choice);
        }
        let decision = self.decision(self.variable(&self.vars[first..], choice)?, choice);
        self.impacts.latest = Some(decision);
        Some(decision)
    }

    fn allows_learning(&self) -> bool {
        true
    }
}
