//! The header's `layout`: the board, with the regions and cages that version 1 has in place of marks.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::model::{Mark, MarkKind};
use crate::trace::board::Board;

/// A cell is its place in reading order.
#[derive(Serialize, Deserialize)]
pub(super) struct WireLayout {
    height: usize,
    width: usize,
    cells: Vec<usize>,
    boxes: Option<(usize, usize)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    regions: Vec<BTreeSet<usize>>,
    cages: Vec<WireCage>,
}

#[derive(Serialize, Deserialize)]
struct WireCage {
    rule: usize,
    cells: BTreeSet<usize>,
}

impl WireLayout {
    pub fn new(Board { height, width, cells, boxes }: Board, marks: &[Mark]) -> Self {
        let of_kind = |kind| marks.iter().filter(move |mark| mark.kind == kind);
        let places = |mark: &Mark| {
            let inside = mark.cells.iter().filter(|&&(row, col)| row < height && col < width);
            inside.map(|(row, col)| row * width + col).collect()
        };
        let regions = of_kind(MarkKind::Region).filter(|_| boxes.is_none()).map(places).collect();
        let cages = of_kind(MarkKind::Cage)
            .filter_map(|mark| Some(WireCage { rule: mark.rule?, cells: places(mark) }))
            .collect();
        Self { height, width, cells, boxes, regions, cages }
    }

    /// Whether it names only its own cells, and what a model with so many variables and rules has.
    pub fn fits(&self, variables: usize, rules: usize) -> bool {
        let Self { height, width, cells, boxes, regions, cages } = self;
        let mut places = regions.iter().chain(cages.iter().map(|cage| &cage.cells)).flatten();
        height.checked_mul(*width) == Some(cells.len())
            && !cells.is_empty()
            && cells.iter().all(|&var| var < variables)
            && boxes.is_none_or(|(high, wide)| {
                height.checked_rem(high) == Some(0) && width.checked_rem(wide) == Some(0)
            })
            && places.all(|&place| place < cells.len())
            && cages.iter().all(|cage| cage.rule < rules)
    }

    /// Its regions and its cages join the `marks`, unless those have some already.
    pub fn into_board(self, marks: &mut Vec<Mark>) -> Board {
        let Self { height, width, cells, boxes, regions, cages } = self;
        let position = |place: usize| (place / width, place % width);
        if !marks.iter().any(|mark| mark.kind == MarkKind::Region) {
            marks
                .extend(regions.into_iter().map(|own| Mark::region(own.into_iter().map(position))));
        }
        if !marks.iter().any(|mark| mark.kind == MarkKind::Cage) {
            marks.extend(cages.into_iter().map(|WireCage { rule, cells }| {
                Mark::cage(cells.into_iter().map(position)).of_rule(Some(rule))
            }));
        }
        Board { height, width, cells, boxes }
    }
}
