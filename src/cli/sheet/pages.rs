//! Lays puzzles out on pages of HTML.

use std::collections::HashSet;

use super::Card;
use crate::Drawing;
use crate::draw::escaped;
use crate::printable::printable;

const MOST_RULES_ABOVE_BOARDS: usize = 10;
const STYLE: &str = include_str!("sheet.css");

pub fn html(cards: &[Card], per_page: Option<usize>, has_solutions: bool) -> String {
    let per_page = per_page.unwrap_or_else(|| roomy(cards));
    let numbered = Vec::from_iter((1..).zip(cards));
    let columns = (per_page as f64 * 0.75).sqrt().round() as usize;
    let rows = per_page.div_ceil(columns);

    let (mut body, mut stated) = (String::new(), HashSet::new());
    for own in numbered.chunks(per_page) {
        let rules =
            own.iter().flat_map(|(_, card)| &card.rules).filter(|&rule| stated.insert(rule));
        let rules =
            rules.map(|(name, rule)| format!("<p><b>{}.</b> {}</p>\n", text(name), text(rule)));
        let figures =
            own.iter().map(|&(number, card)| figure(number, card, &card.notes, &card.blank));
        let mut rules = Vec::from_iter(rules);
        if rules.len() > MOST_RULES_ABOVE_BOARDS {
            body += &page(&String::from_iter(rules.drain(..)), (1, 1), std::iter::empty());
        }
        body += &page(&rules.concat(), (columns, rows), figures);
    }
    let (columns, rows) = (columns + 1, rows + 1);
    for own in numbered.chunks(columns * rows).filter(|_| has_solutions) {
        let figures = own.iter().map(|&(number, card)| {
            let notes = (!card.is_unique).then(|| "One of several solutions.".to_owned());
            figure(number, card, notes.as_slice(), &card.solved)
        });
        body += &page("<h1>Solutions</h1>\n", (columns, rows), figures);
    }
    format!(
        "<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>\n<title>Puzzles</title>\n\
         <style>\n{STYLE}</style>\n{body}</html>\n"
    )
}

/// How many go on a page, so that cells have room to write in.
fn roomy(cards: &[Card]) -> usize {
    match cards.iter().map(|card| card.blank.longest_side()).max().unwrap_or(0) {
        ..=12 => cards.len().min(4),
        13..=17 => cards.len().min(2),
        _ => 1,
    }
}

fn page(
    header: &str,
    (columns, rows): (usize, usize),
    figures: impl Iterator<Item = String>,
) -> String {
    let figures = String::from_iter(figures);
    format!(
        "<section>\n<header>\n{header}</header>\n\
         <div class='figures' style='--columns: {columns}; --rows: {rows}'>\n{figures}</div>\n</section>\n"
    )
}

fn figure(number: usize, card: &Card, notes: &[String], drawing: &Drawing) -> String {
    let (title, notes, svg) = (text(&card.title), text(&notes.join(" ")), drawing.svg());
    format!(
        "<figure>\n<figcaption><b>{number}. {title}</b> <small>{notes}</small></figcaption>\n\
         <div class='board'>{svg}</div>\n</figure>\n"
    )
}

fn text(text: &str) -> String {
    escaped(&printable(text))
}
