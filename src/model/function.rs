//! The parts of an expression that are not sums, and what each means.

use crate::constraints::arithmetic::power;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Product,
    Quotient,
    Remainder,
    Power,
    Abs,
    Minimum,
    Maximum,
    /// The index, then the array.
    Element,
    /// The value, then those to count among.
    Count,
}

impl Function {
    /// Its value, where it has one.
    pub fn apply(&self, args: &[i64]) -> Option<i128> {
        let arg = |place: usize| i128::from(args[place]);
        match self {
            Self::Product => Some(arg(0) * arg(1)),
            Self::Quotient => arg(0).checked_div(arg(1)),
            Self::Remainder => arg(0).checked_rem(arg(1)),
            Self::Power => power(args[0], args[1]),
            Self::Abs => Some(arg(0).abs()),
            Self::Minimum => args.iter().min().map(|&min| min.into()),
            Self::Maximum => args.iter().max().map(|&max| max.into()),
            Self::Element => {
                args[1..].get(usize::try_from(args[0]).ok()?).map(|&entry| entry.into())
            }
            Self::Count => {
                Some(args[1..].iter().filter(|&&value| value == args[0]).count() as i128)
            }
        }
    }

    /// Whether it has a value wherever its arguments are within these bounds, with an index counted from `first`.
    pub fn is_total(&self, args: &[(i64, i64)], first: i64) -> bool {
        match self {
            Self::Quotient | Self::Remainder => args[1].0 > 0 || args[1].1 < 0,
            Self::Power => false,
            Self::Element => first <= args[0].0 && args[0].1 - first < args.len() as i64 - 1,
            _ => true,
        }
    }

    /// Bounds on its value, given those of its arguments.
    pub fn bounds(&self, args: &[(i64, i64)]) -> (i128, i128) {
        let reach = |place: usize| args[place].0.abs().max(args[place].1.abs());
        let of_values = |values: &mut dyn Iterator<Item = i128>| {
            values
                .map(|value| (value, value))
                .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
                .unwrap_or((0, 0))
        };
        // An extreme lies at a bound, next to one for the parity of a power, or around 0.
        let notable = |(min, max): (i64, i64)| {
            [min, max - 1, max, -1, 0, 1].map(|value| value.clamp(min, max))
        };
        let at_bounds = |bound: fn(&(i64, i64)) -> i64| {
            self.apply(&args.iter().map(bound).collect::<Vec<_>>()).unwrap_or(0)
        };
        match self {
            Self::Product | Self::Quotient | Self::Power => {
                let pairs =
                    notable(args[0]).into_iter().flat_map(|x| notable(args[1]).map(|y| [x, y]));
                of_values(&mut pairs.filter_map(|pair| self.apply(&pair)))
            }
            Self::Remainder => {
                let most = (reach(1) - 1).max(0);
                (args[0].0.clamp(-most, 0).into(), args[0].1.clamp(0, most).into())
            }
            Self::Abs => {
                of_values(&mut notable(args[0]).into_iter().map(|value| value.abs().into()))
            }
            Self::Minimum | Self::Maximum => {
                (at_bounds(|bounds| bounds.0), at_bounds(|bounds| bounds.1))
            }
            Self::Element => {
                of_values(&mut args[1..].iter().flat_map(|&(min, max)| [min.into(), max.into()]))
            }
            Self::Count => (0, args.len() as i128 - 1),
        }
    }
}
