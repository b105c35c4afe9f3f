//! A backtracker that shares nothing with the library but the list of variants.

use backtrail::Sudoku;
use backtrail::sudoku::{Cell, Variant};

/// The first `most` solutions in reading order.
pub fn solutions(sudoku: &Sudoku, most: usize) -> Vec<Vec<u8>> {
    let size = sudoku.shape().size();
    let mut found = Vec::new();
    Filling { sudoku, size, digits: Vec::new() }.extend(&mut found, most);
    found
}

/// Whether a full grid solves the puzzle.
pub fn solves(sudoku: &Sudoku, digits: &[u8]) -> bool {
    let mut filling = Filling { sudoku, size: sudoku.shape().size(), digits: Vec::new() };
    digits.iter().all(|&digit| {
        filling.digits.push(digit);
        filling.latest_fits()
    })
}

/// The sum between the smallest and the largest digit of a full line.
pub fn sandwich_sum(line: &[u8]) -> u32 {
    let place = |digit| line.iter().position(|&other| usize::from(other) == digit).unwrap();
    let (a, b) = (place(1), place(line.len()));
    line[a.min(b) + 1..a.max(b)].iter().map(|&digit| u32::from(digit)).sum()
}

/// The digits of the first so many cells.
struct Filling<'a> {
    sudoku: &'a Sudoku,
    size: usize,
    digits: Vec<u8>,
}

impl Filling<'_> {
    fn extend(&mut self, found: &mut Vec<Vec<u8>>, most: usize) {
        if self.digits.len() == self.size * self.size {
            return found.push(self.digits.clone());
        }
        for digit in 1..=self.size as u8 {
            self.digits.push(digit);
            if found.len() < most && self.latest_fits() {
                self.extend(found, most);
            }
            self.digits.pop();
        }
    }

    fn latest_fits(&self) -> bool {
        let (place, &digit) = self.digits.iter().enumerate().next_back().unwrap();
        let cell = |place| (place / self.size, place % self.size);
        let givens = self.sudoku.board().digits();
        let known = |other: usize| self.digits.get(other).unwrap_or(&givens[other]);
        let mut twins = (0..givens.len()).filter(|&other| other != place && *known(other) == digit);
        [0, digit].contains(&givens[place])
            && self.sudoku.pencilmarks().is_none_or(|marks| marks[place].contains(digit))
            && !twins.any(|twin| must_differ(self.sudoku, cell(twin), cell(place)))
            && self
                .sudoku
                .variants()
                .iter()
                .all(|rule| self.allows(rule, cell(place)) != Some(false))
    }

    /// `None` while a cell that it is about is still blank.
    fn allows(&self, variant: &Variant, latest: Cell) -> Option<bool> {
        let at = |(row, col): Cell| self.digits.get(row * self.size + col).copied();
        let all = |cells: &[Cell]| cells.iter().map(|&cell| at(cell)).collect::<Option<Vec<u8>>>();
        let total =
            |cells: &[Cell]| cells.iter().map(|&cell| at(cell).map(u32::from)).sum::<Option<u32>>();
        let line =
            |cell: &dyn Fn(usize) -> Cell| all(&(0..self.size).map(cell).collect::<Vec<_>>());
        Some(match *variant {
            Variant::Cage { ref cells, sum } => total(cells)? == sum?,
            Variant::Thermometer(ref cells) => all(cells)?.is_sorted_by(|low, high| low < high),
            Variant::Arrow { circle, ref shaft } => total(shaft)? == total(&[circle])?,
            Variant::WhiteDot(a, b) => at(a)?.abs_diff(at(b)?) == 1,
            Variant::BlackDot(a, b) => at(a)?.max(at(b)?) == 2 * at(a)?.min(at(b)?),
            Variant::RowSandwich { row, sum } => sandwich_sum(&line(&|col| (row, col))?) == sum,
            Variant::ColumnSandwich { column, sum } => {
                sandwich_sum(&line(&|row| (row, column))?) == sum
            }
            Variant::AllDotsGiven => {
                let (row, col) = latest;
                let before = [
                    row.checked_sub(1).map(|row| (row, col)),
                    col.checked_sub(1).map(|col| (row, col)),
                ];
                before.into_iter().flatten().all(|other| {
                    let [white, black] = [Variant::WhiteDot, Variant::BlackDot]
                        .map(|dot| [dot(latest, other), dot(other, latest)]);
                    let mut dots = white.iter().chain(&black);
                    dots.clone().any(|dot| self.sudoku.variants().contains(dot))
                        || dots.all(|dot| self.allows(dot, latest) == Some(false))
                })
            }
            _ => true,
        })
    }
}

/// Whether some rule says outright that the two cells differ.
pub fn must_differ(sudoku: &Sudoku, a: Cell, b: Cell) -> bool {
    let size = sudoku.shape().size();
    let (down, across) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    let share = |cells: &Vec<Cell>| cells.contains(&a) && cells.contains(&b);
    let window = |(row, col): Cell| {
        let period = size.isqrt() + 1;
        (row % period > 0 && col % period > 0).then_some((row / period, col / period))
    };
    let share_box = |(height, width)| (a.0 / height, a.1 / width) == (b.0 / height, b.1 / width);
    down.min(across) == 0
        || sudoku.shape().boxes().is_some_and(share_box)
        || sudoku.variants().iter().any(|variant| match variant {
            Variant::FallingDiagonal => a.0 == a.1 && b.0 == b.1,
            Variant::RisingDiagonal => a.0 + a.1 == size - 1 && b.0 + b.1 == size - 1,
            Variant::Jigsaw(regions) => regions.iter().any(share),
            Variant::Windoku => window(a).is_some() && window(a) == window(b),
            Variant::AntiKnight => down * across == 2,
            Variant::AntiKing => down.max(across) == 1,
            Variant::Cage { cells, .. } | Variant::Thermometer(cells) => share(cells),
            _ => false,
        })
}
