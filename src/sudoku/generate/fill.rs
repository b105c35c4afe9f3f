//! A random full grid.

use crate::explain::Budget;
use crate::random::Random;
use crate::sudoku::{Board, Sudoku};
use crate::{Atom, Limit, Search};

/// Boxes along the diagonal are filled at random, and the engine completes them. It is asked for the
/// smallest completion, which does not depend on how it searches; a shuffle then hides that order.
/// `None` if the boxes have no completion, which happens on small grids.
pub(super) fn fill(
    empty: &Sudoku,
    (height, width): (usize, usize),
    search: &mut Search,
    random: &mut Random,
) -> Result<Option<Board>, Limit> {
    let size = height * width;
    for step in 0..height.min(width) {
        let cells = (0..size).map(|at| (step * height + at / width, step * width + at % width));
        let digits = shuffled(size, random);
        search.assume(cells.zip(digits).map(|(cell, digit)| empty.atom(cell, digit as u8 + 1)));
    }
    let Some(solution) = search.smallest()? else { return Ok(None) };
    let (rows, cols) =
        (shuffled_lines(width, height, random), shuffled_lines(height, width, random));
    let (digits, smallest) = (shuffled(size, random), empty.read(&solution));
    let mut board = smallest.clone();
    for (row, col) in empty.shape().cells() {
        board.set((row, col), digits[usize::from(smallest[(rows[row], cols[col])]) - 1] as u8 + 1);
    }
    Ok(Some(board))
}

/// A solution of any `layout`, if it has one. Each cell in turn takes the first digit, in a random order, with which
/// there still is one. That too does not depend on how the engine searches.
pub(super) fn complete(
    layout: &Sudoku,
    search: &mut Search,
    budget: &Budget,
    random: &mut Random,
) -> Result<Option<Board>, Limit> {
    let mut solve = |atoms: &[Atom]| {
        let found = budget.limit(layout.load(search).assume(atoms.iter().copied())).first()?;
        Ok(found.map(|solution| layout.read(&solution)))
    };
    let (mut chosen, cells) = (Vec::new(), Vec::from_iter(layout.shape().cells()));
    let Some(mut grid) = solve(&chosen)? else { return Ok(None) };
    for cell in shuffled(cells.len(), random).into_iter().map(|place| cells[place]) {
        for digit in shuffled(layout.shape().size(), random).into_iter().map(|own| own as u8 + 1) {
            chosen.push(layout.atom(cell, digit));
            if grid[cell] != digit {
                grid = solve(&chosen)?.unwrap_or(grid);
            }
            if grid[cell] == digit {
                break;
            }
            chosen.pop();
        }
    }
    Ok(Some(grid))
}

/// The numbers below `count`, in a random order.
pub(super) fn shuffled(count: usize, random: &mut Random) -> Vec<usize> {
    let mut numbers: Vec<usize> = (0..count).collect();
    random.shuffle(&mut numbers);
    numbers
}

/// An order of the lines that keeps each band of `breadth` together.
fn shuffled_lines(bands: usize, breadth: usize, random: &mut Random) -> Vec<usize> {
    let order = shuffled(bands, random).into_iter();
    let lines = |band| shuffled(breadth, random).into_iter().map(move |line| band * breadth + line);
    order.flat_map(lines).collect()
}
