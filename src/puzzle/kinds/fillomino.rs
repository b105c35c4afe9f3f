use crate::Direction::{Down, Right};
use crate::puzzle::file::{self, Rows, Section, Values};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Extra, Kind, Puzzle, PuzzleError, name, rules};
use crate::{Filling, Mark, Model, View};

pub const KIND: Kind = Kind {
    title: "Fillomino",
    names: &["fillomino", "fillomino01"],
    rules: "Put a number in each cell, so that each connected region of equal numbers has as many cells as they say. \
        A region may have several clues, or none. A thick line separates two regions.",
    link: &[Part::Cells(link::NUMBER), Part::Optional(&Part::Borders)],
    file: &[
        Section::Clues(file::NUMBER),
        Section::Values(Values::Numbers),
        Section::Own(read_borders, write_borders),
    ],
    model,
    extras: &[Extra::Check(rules::no_zeros), Extra::Numbers(1, 7)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let size = model.grid(puzzle.height, puzzle.width, 1..=(puzzle.height * puzzle.width) as i64);
    model.show(View::colours(size.positions().zip(&size)));
    let cells = size.graph();
    let joined = cells.edges().map(|(a, b)| size[a].eq(size[b]));
    model.rule("each region has as many cells as its number", cells.regions(joined, &size));
    for (&cell, clue) in &puzzle.clues {
        rules::given(model, cell, clue, size[cell]);
    }
    for &(a, b) in &puzzle.borders {
        model.rule(format!("the border between {} and {}", name(a), name(b)), size[a].ne(size[b]));
        model.mark(Mark::wall(a, b));
    }
}

/// An `X` is a thick line of the puzzle. The other lines follow from the numbers.
fn read_borders(
    rows: &mut Rows<'_>,
    puzzle: &mut Puzzle,
    _: &mut Filling,
) -> Result<(), PuzzleError> {
    if rows.has_ended() {
        return Ok(());
    }
    let (height, width) = puzzle.size();
    for (size, way) in [((height, width - 1), Right), ((height - 1, width), Down)] {
        rows.grid(size, |cell, word| {
            let next = way.ray(cell, (height, width)).next().filter(|_| word.ends_with('X'));
            puzzle.borders.extend(next.map(|next| (cell, next)));
            ["X", "-X", "-1", "0", "1", "2"].contains(&word)
        })?;
    }
    Ok(())
}

fn write_borders(puzzle: &Puzzle, filling: &Filling) -> String {
    let number =
        |cell| filling.cells.get(&cell).copied().or_else(|| puzzle.clues.get(&cell)?.number());
    let word = |a, b| match (number(a), number(b)) {
        _ if puzzle.has_border(a, b) => "X".to_owned(),
        (Some(a), Some(b)) if a != b => "1".to_owned(),
        _ => "0".to_owned(),
    };
    let (height, width) = puzzle.size();
    file::grid((height, width - 1), |(row, col)| word((row, col), (row, col + 1)))
        + &file::grid((height - 1, width), |(row, col)| word((row, col), (row + 1, col)))
}
