//! When a search gives up on its current decisions and makes them afresh.

/// A schedule of restarts, as the number of failures in a row that each run may take.
///
/// The budgets grow without bound, so the search stays complete, and no solution is lost or repeated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Restarts(Growth, u64);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Growth {
    Luby,
    Linear,
    Geometric(f64),
}

impl Restarts {
    /// Budgets of `unit` times 1, 1, 2, 1, 1, 2, 4, 1, …
    ///
    /// # Panics
    /// If `unit` is 0.
    #[track_caller]
    pub fn luby(unit: u64) -> Self {
        assert!(unit > 0, "restarts need a unit of at least one failure");
        Self(Growth::Luby, unit)
    }

    /// Budgets of `unit` times 1, 2, 3, …
    ///
    /// # Panics
    /// If `unit` is 0.
    #[track_caller]
    pub fn linear(unit: u64) -> Self {
        Self(Growth::Linear, Self::luby(unit).1)
    }

    /// A budget of `first`, growing by `factor` at each restart.
    ///
    /// # Panics
    /// If `first` is 0, or `factor` is not above 1.
    #[track_caller]
    pub fn geometric(first: u64, factor: f64) -> Self {
        assert!(first > 0 && factor > 1.0, "restarts need a budget above 0 and a factor above 1");
        Self(Growth::Geometric(factor), first)
    }

    /// The budget of the run that follows `restarts` restarts.
    pub(super) fn budget(self, restarts: u64) -> u64 {
        match self {
            Self(Growth::Luby, unit) => unit.saturating_mul(luby(restarts + 1)),
            Self(Growth::Linear, unit) => unit.saturating_mul(restarts + 1),
            Self(Growth::Geometric(factor), first) => {
                (first as f64 * power(factor, restarts)) as u64
            }
        }
    }
}

impl std::fmt::Display for Restarts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self(Growth::Luby, unit) => write!(f, "luby({unit})"),
            Self(Growth::Linear, unit) => write!(f, "linear({unit})"),
            Self(Growth::Geometric(factor), first) => write!(f, "geometric({first}, {factor})"),
        }
    }
}

/// The term at `place`, from 1. Each power of two ends a block that is the block before it, twice.
fn luby(mut place: u64) -> u64 {
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}

/// By multiplication alone, since `powi` may round differently from one platform to another.
fn power(base: f64, exponent: u64) -> f64 {
    let bits = (0..u64::BITS).rev().map(|bit| exponent >> bit & 1 == 1);
    bits.fold(1.0, |power, is_set| power * power * if is_set { base } else { 1.0 })
}

#[cfg(test)]
mod tests {
    use super::Restarts;

    #[test]
    fn budgets_follow_their_sequences() {
        let budgets =
            |restarts: Restarts| (0..8).map(|run| restarts.budget(run)).collect::<Vec<_>>();
        assert_eq!(budgets(Restarts::luby(3)), [3, 3, 6, 3, 3, 6, 12, 3]);
        assert_eq!(budgets(Restarts::geometric(4, 1.5)), [4, 6, 9, 13, 20, 30, 45, 68]);
    }
}
