//! The shapes of chain that players have names for, as limits on one search.

use super::graph::{Link, Node};
use crate::sudoku::{Cell, HouseKind, Technique};

/// A longer chain, in strong links, is harder to follow than a trial.
const LONGEST: usize = 16;

#[derive(Clone, Copy)]
pub(in crate::sudoku::hints) struct Shape {
    pub(super) technique: Technique,
    /// How many strong links it may have.
    pub(super) longest: usize,
    /// Which strong link may come after so many others.
    pub(super) strong: fn(usize, Link) -> bool,
    pub(super) weak: fn(&Node, &Node) -> bool,
    pub(super) ends: fn(&Node, &Node) -> bool,
    /// Whether its ends must have a weak link too.
    pub is_loop: bool,
}

impl Shape {
    pub const GROUPED: Self = Self {
        technique: Technique::AlternatingChain,
        longest: LONGEST,
        strong: |_, _| true,
        weak: |_, _| true,
        ends: |_, _| true,
        is_loop: false,
    };
    pub const ALTERNATING: Self = Self { strong: |_, link| link != Link::Grouped, ..Self::GROUPED };
    pub const XY_CHAIN: Self = Self {
        technique: Technique::XyChain,
        strong: |_, link| link == Link::Cell,
        weak: share_digit,
        ends: share_digit,
        ..Self::GROUPED
    };
    pub const W_WING: Self = Self {
        technique: Technique::WWing,
        longest: 3,
        strong: |before, link| match link {
            Link::Cell => before != 1,
            Link::House(_) => before == 1,
            Link::Grouped => false,
        },
        ..Self::XY_CHAIN
    };
    pub const GROUPED_X_CHAIN: Self = Self {
        technique: Technique::XChain,
        strong: |_, link| link != Link::Cell,
        ..Self::XY_CHAIN
    };
    pub const X_CHAIN: Self =
        Self { strong: |_, link| matches!(link, Link::House(_)), ..Self::GROUPED_X_CHAIN };
    pub const TURBOT_FISH: Self =
        Self { technique: Technique::TurbotFish, longest: 2, ..Self::X_CHAIN };
    pub const TWO_STRING_KITE: Self = Self {
        technique: Technique::TwoStringKite,
        strong: |before, link| link == Link::House([HouseKind::Row, HouseKind::Column][before]),
        ..Self::TURBOT_FISH
    };
    pub const SKYSCRAPER_IN_ROWS: Self = Self {
        technique: Technique::Skyscraper,
        strong: |_, link| link == Link::House(HouseKind::Row),
        weak: |a, b| share_line(a, b, |(_, col)| col),
        ..Self::TURBOT_FISH
    };
    pub const SKYSCRAPER_IN_COLUMNS: Self = Self {
        strong: |_, link| link == Link::House(HouseKind::Column),
        weak: |a, b| share_line(a, b, |(row, _)| row),
        ..Self::SKYSCRAPER_IN_ROWS
    };

    /// With at most so many strong links.
    pub fn up_to(self, links: usize) -> Self {
        Self { longest: self.longest.min(links), ..self }
    }

    pub fn closed(self) -> Self {
        Self { is_loop: true, ..self }
    }
}

fn share_digit(a: &Node, b: &Node) -> bool {
    a.digit == b.digit
}

fn share_line(a: &Node, b: &Node, line: fn(Cell) -> usize) -> bool {
    share_digit(a, b) && line(a.cells[0]) == line(b.cells[0])
}
