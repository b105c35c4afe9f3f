//! Gives each of a network's rules and variables a lane, in the smallest planes that hold them.

use crate::domain::Var;
use crate::packed::network::Rule;

/// The sizes that the planes are compiled for.
#[derive(Clone, Copy)]
pub(super) enum Size {
    /// Sudoku up to 9×9.
    Small,
    /// Up to 16×16.
    Medium,
    /// Up to 25×25.
    Large,
    Largest,
}

impl Size {
    const ALL: [Self; 4] = [Self::Small, Self::Medium, Self::Large, Self::Largest];

    pub const fn values(self) -> usize {
        [9, 16, 25, 32][self as usize]
    }

    const fn lanes(self) -> usize {
        [32, 64, 80, 128][self as usize]
    }

    const fn lane_bits(self) -> usize {
        self.values().next_power_of_two()
    }

    pub const fn bytes(self) -> usize {
        self.lanes() * self.lane_bits() / 8
    }
}

/// Which of a lane's meetings include a slot is kept in one word.
const MOST_MEETINGS: usize = 64;

pub(in crate::packed) struct Lanes {
    /// Each is a rule with as many values as variables, or else a *shelf*, which requires nothing, for
    /// variables that are in no such rule.
    pub(super) rules: Vec<Rule>,
    pub(super) size: Size,
}

impl Lanes {
    pub const MOST: usize = Size::Largest.lanes();
    pub const MOST_VALUES: usize = Size::Largest.values();

    pub fn new(vars: &[Var], rules: &[Rule], values: usize) -> Option<Self> {
        if rules.iter().any(|rule| rule.meetings.len() > MOST_MEETINGS) {
            return None;
        }
        let mut homeless = vec![true; vars.len()];
        let tight = rules.iter().filter(|rule| rule.required != 0).cloned();
        let (mut rules, others) = disjoint_first(tight, &mut homeless);
        let homeless: Vec<Var> = vars.iter().copied().filter(|var| homeless[var.index()]).collect();
        // A shelf keeps its top bit for padding.
        let shelves = |size: Size| homeless.chunks(size.lane_bits() - 1);
        let size = Size::ALL.into_iter().find(|&size| {
            values <= size.values()
                && rules.len() + others.len() + shelves(size).len() <= size.lanes()
        })?;
        let shelf = |vars: &[Var]| Rule { vars: vars.into(), required: 0, meetings: vec![] };
        rules.extend(shelves(size).map(shelf).chain(others));
        Some(Self { rules, size })
    }
}

/// Splits off rules that share no variable, and clears `homeless` for the variables of all rules.
/// A variable's first slot is its home, and branching is quicker when the homes lie close together.
fn disjoint_first(
    rules: impl Iterator<Item = Rule>,
    homeless: &mut [bool],
) -> (Vec<Rule>, Vec<Rule>) {
    let (disjoint, others): (Vec<_>, Vec<_>) = rules.partition(|rule| {
        let is_new = rule.vars.iter().all(|var| homeless[var.index()]);
        rule.vars.iter().for_each(|var| homeless[var.index()] &= !is_new);
        is_new
    });
    others.iter().flat_map(|rule| &rule.vars).for_each(|var| homeless[var.index()] = false);
    (disjoint, others)
}
