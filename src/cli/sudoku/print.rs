//! `backtrail sudoku print`

use super::format::Format;
use super::input::Place;
use super::reply::Reply;
use super::trust::Trust;
use crate::cli::batch::Output;
use crate::cli::sheet::{Card, Limits};
use crate::sudoku::{Answer, Entry};

pub fn card(
    trust: Trust,
    place: Place,
    entry: &Entry,
    limits: &Limits,
    output: &mut Output,
) -> Option<Card> {
    let mut reply = Reply::new(place, Some(entry), Format::Line, output);
    trust.check(entry, limits.time, &limits.cancel).map_err(|doubt| reply.doubt(doubt)).ok()?;
    let answer = entry.sudoku().solve_with(limits.on(&mut entry.sudoku().search()));
    reply.answer(&answer);
    Some(Card {
        solved: entry.drawing(Some(answer.board()?)),
        blank: entry.drawing(None),
        title: entry.heading(),
        notes: entry.legends(),
        rules: entry.named_rules(),
        is_unique: matches!(answer, Answer::Unique(_)),
    })
}
