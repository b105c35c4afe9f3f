//! Where no technique fits a variant, the steps that any model has.

use crate::Limit;
use crate::explain::Explanation;
use crate::sudoku::hints::{Hint, Position, Technique, probe};

pub(super) fn explanation(position: &Position) -> Explanation {
    let (mut model, digits) = (position.sudoku.model().clone(), position.digits().iter());
    model.words(
        position.sudoku.cells(),
        digits.map(|digit| (i64::from(digit), position.words.digit(digit))),
    );
    model.answer(position.sudoku.cells());
    let mut explanation = model.explain();
    explanation.within(&position.budget);
    explanation
}

pub(super) fn step(
    explanation: &mut Explanation,
    position: &Position,
) -> Result<Option<Hint>, Limit> {
    let Some(step) = explanation.knowing(probe::atoms(position)).next().transpose()? else {
        return Ok(None);
    };
    let removed = position.open_cells().flat_map(|(cell, digits)| {
        let left = explanation.domain(position.sudoku.cells()[cell]);
        digits
            .iter()
            .filter(move |&digit| !left.contains(digit.into()))
            .map(move |digit| (cell, digit))
    });
    let removed = Vec::from_iter(removed);
    Ok((!removed.is_empty())
        .then(|| Hint::removing(Technique::Trial, removed, &step.to_string(), &position.words)))
}
