//! `backtrail puzzle print`

use super::reply::{Format, Reply};
use crate::NotUnique;
use crate::cli::batch::Output;
use crate::cli::input::Place;
use crate::cli::sheet::{Card, Limits};
use crate::puzzle::Entry;

pub fn card(place: Place, entry: &Entry, limits: &Limits, output: &mut Output) -> Option<Card> {
    let (puzzle, model) = (&entry.puzzle, entry.puzzle.model());
    let mut reply = Reply {
        place,
        puzzle: Some(puzzle),
        format: Format::Svg,
        is_list: false,
        nodes: 0,
        output,
    };
    let found = limits.on(&mut model.search()).unique();
    match &found {
        Ok(_) => {}
        Err(NotUnique::Several(one, other)) => reply.note_differences(&model, one, other),
        Err(NotUnique::None) => reply.no_solution(),
        Err(NotUnique::Stopped(limit)) => reply.stopped(*limit),
    }
    let (Ok(solution) | Err(NotUnique::Several(solution, _))) = &found else { return None };
    Some(Card {
        title: puzzle.kind.title.to_owned(),
        notes: Vec::new(),
        rules: vec![(puzzle.kind.title, puzzle.kind.rules)],
        blank: model.drawing(|_| None),
        solved: solution.drawing(),
        is_unique: found.is_ok(),
    })
}
