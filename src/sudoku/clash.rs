//! Two equal givens that see each other.

use std::fmt;

use super::houses::pair_name;
use super::{Board, Cell, HouseKind, Sudoku};

/// Two givens that are equal, though a rule says that they differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    cells: [Cell; 2],
    digit: u8,
    /// The rule, unless it is a row, a column or a box, which anyone can see.
    rule: Option<Box<str>>,
}

impl Clash {
    /// Where they are.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }

    /// The digit that both have.
    pub fn digit(&self) -> u8 {
        self.digit
    }

    fn among(cells: &[Cell], board: &Board, rule: Option<&dyn fmt::Display>) -> Option<Self> {
        let mut holders = [None; 50];
        cells.iter().filter(|&&cell| board[cell] != 0).find_map(|&cell| {
            let earlier = holders[usize::from(board[cell])].replace(cell)?;
            let rule = rule.map(|rule| rule.to_string().into());
            Some(Self { cells: [earlier, cell], digit: board[cell], rule })
        })
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} are both {}", pair_name(self.cells), self.digit)?;
        self.rule.iter().try_for_each(|rule| write!(f, ", which {rule} forbids"))
    }
}

impl Sudoku {
    /// The first two givens that clash, looking at the [houses](Self::houses) in order, and then at
    /// cages, thermometers and chess moves.
    pub fn clash(&self) -> Option<Clash> {
        let board = self.board();
        let in_house = self.houses().iter().find_map(|house| {
            let is_plain =
                matches!(house.kind(), HouseKind::Row | HouseKind::Column | HouseKind::Box);
            Clash::among(house.cells(), board, (!is_plain).then_some(&house.name()))
        });
        in_house.or_else(|| {
            self.markings().iter().find_map(|variant| {
                let groups = variant.distinct_groups(self.shape());
                groups.iter().find_map(|cells| Clash::among(cells, board, Some(variant)))
            })
        })
    }
}
