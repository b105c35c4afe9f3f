//! What can have a lane, what it means, and the reasons for what it infers.

use super::row::VALUES;
use crate::domain::{Atom, Relation, Var};
use crate::propagation::{Inference, Pattern, Reason};

/// Every lane of a batch takes as long as the one with the most sets, or the most terms.
pub(crate) const MOST_SETS: usize = 24;
pub(crate) const MOST_TERMS: usize = 40;

/// A condition on variables that are distinct. Bit 0 of a set stands for the origin of all the batches.
#[derive(Clone)]
pub(crate) enum Rule {
    /// The values differ, and make one of the `sets` if there are such.
    Group { cells: Vec<Var>, sets: Option<Vec<u16>> },
    /// For each of the `classes`, some cell has one of its values.
    Cover { cells: Vec<Var>, classes: Vec<u16> },
    /// The terms add up to `total`, or to at most that.
    Sum { terms: Vec<Term>, total: i128, is_equation: bool },
}

#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub var: Var,
    pub is_subtracted: bool,
    /// It is in the group of the term before: those have one sign, and their values differ.
    pub goes_on: bool,
}

impl Term {
    /// Those of some groups, each with its sign.
    pub fn grouped(groups: &[(i64, Vec<Var>)]) -> Vec<Self> {
        let terms = groups.iter().flat_map(|(sign, cells)| {
            cells.iter().enumerate().map(|(at, &var)| Self {
                var,
                is_subtracted: *sign < 0,
                goes_on: at > 0,
            })
        });
        terms.collect()
    }
}

/// The sets of `count` of the `values` whose bits' numbers add up to `total`, unless they are too many.
pub(crate) fn sets_with_sum(values: u16, count: usize, total: i128) -> Option<Vec<u16>> {
    let (mut sets, mut begun) = (Vec::new(), vec![(0, values, count as i128, total)]);
    while let Some((set, spare, count, total)) = begun.pop() {
        match spare.checked_ilog2().filter(|_| count > 0) {
            Some(top) if (0..=count * i128::from(top)).contains(&total) => {
                begun.push((set, spare ^ 1 << top, count, total));
                begun.push((set | 1 << top, spare ^ 1 << top, count - 1, total - i128::from(top)));
            }
            None if count == 0 && total == 0 && sets.len() == MOST_SETS => return None,
            None if count == 0 && total == 0 => sets.push(set),
            _ => {}
        }
    }
    Some(sets)
}

impl Rule {
    pub fn cells(&self) -> Vec<Var> {
        match self {
            Self::Group { cells, .. } | Self::Cover { cells, .. } => cells.clone(),
            Self::Sum { terms, .. } => terms.iter().map(|term| term.var).collect(),
        }
    }

    /// The cells that it takes to differ.
    pub fn groups(&self) -> Vec<Vec<Var>> {
        match self {
            Self::Group { cells, .. } => vec![cells.clone()],
            Self::Cover { .. } => Vec::new(),
            Self::Sum { terms, .. } => {
                let groups = terms.chunk_by(|_, next| next.goes_on);
                groups.map(|group| group.iter().map(|term| term.var).collect()).collect()
            }
        }
    }

    /// Whether there may be values that some of its cells must have.
    pub(super) fn may_require(&self) -> bool {
        matches!(self, Self::Group { sets: Some(_), .. } | Self::Cover { .. })
    }

    pub(super) fn is_group(&self) -> bool {
        matches!(self, Self::Group { .. })
    }

    /// Whether it is a group that must take all of some values, and no others.
    pub(super) fn has_one_set(&self) -> bool {
        matches!(self, Self::Group { sets: Some(sets), .. } if sets.len() == 1)
    }

    pub(super) fn holds(&self, origin: i64, value: impl Fn(Var) -> i64) -> bool {
        let set_of = |cells: &[Var]| {
            cells.iter().fold(0_u16, |set, &cell| set | 1 << (value(cell) - origin))
        };
        match self {
            Self::Group { cells, sets } => {
                set_of(cells).count_ones() as usize == cells.len()
                    && sets.as_ref().is_none_or(|sets| sets.contains(&set_of(cells)))
            }
            Self::Cover { cells, classes } => {
                classes.iter().all(|class| class & set_of(cells) != 0)
            }
            Self::Sum { terms, total, is_equation } => {
                let signed = |term: &Term| {
                    i128::from(value(term.var)) * if term.is_subtracted { -1 } else { 1 }
                };
                let sum: i128 = terms.iter().map(signed).sum();
                sum == *total || sum < *total && !is_equation
            }
        }
    }

    pub(super) fn explain(&self, origin: i64, inference: &Inference<'_>) -> Reason {
        self.explain_single(origin, inference).unwrap_or_else(|| inference.domains_of(self.cells()))
    }

    /// The reason that a plain all-different rule would give, if there is one.
    fn explain_single(&self, origin: i64, inference: &Inference<'_>) -> Option<Reason> {
        let Self::Group { cells, sets } = self else { return None };
        let past = inference.past();
        let others = |own: Option<Var>| {
            cells
                .iter()
                .copied()
                .filter(move |cell| own.is_none_or(|own| own.index() != cell.index()))
        };
        let holder = |own: Var, value| {
            others(Some(own)).map(|cell| Atom::equal(cell, value)).find(|&atom| past.is_true(atom))
        };
        let ruled_out =
            |own, value| Reason::from_iter(others(own).map(|cell| Atom::not_equal(cell, value)));
        match inference.atom().map(|atom| (atom.var(), atom.relation(), atom.value())) {
            Some((own, Relation::Equal, value)) => {
                Some(ruled_out(Some(own), value).shaped(Pattern::OnlyPlace(value)))
            }
            Some((own, _, value)) => {
                Some(Reason::from([holder(own, value)?]).shaped(Pattern::Taken))
            }
            None => {
                let clash = |&own: &Var| {
                    Some(Reason::from([
                        Atom::equal(own, past.value(own)?),
                        holder(own, past.value(own)?)?,
                    ]))
                };
                let homeless = || {
                    let &[set] = sets.as_deref()? else { return None };
                    let mut values =
                        (0..VALUES).filter(|bit| set >> bit & 1 == 1).map(|bit| origin + bit);
                    let value = values
                        .find(|&value| cells.iter().all(|&cell| !past.contains(cell, value)))?;
                    Some(ruled_out(None, value).shaped(Pattern::NoPlace(value)))
                };
                cells
                    .iter()
                    .find_map(clash)
                    .map(|reason| reason.shaped(Pattern::TakenTwice))
                    .or_else(homeless)
            }
        }
    }
}
