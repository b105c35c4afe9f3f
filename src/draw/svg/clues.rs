//! Draws what is read: the text, symbols and discs in cells, the signs between them, and the clues outside.

use std::collections::BTreeSet;

use super::canvas::{CELL, Canvas, Xy, arrowhead, fitting, polyline, text_width};
use super::{ANSWER, INK, PAPER, SHADING};
use crate::draw::geometry::{DOWN, LEFT, Point, RIGHT, UP, WAYS};
use crate::draw::layout::{Caption, Disc, Layout, Role, Ruling, Sign, Square, arrow};
use crate::model::MarkKind;

const FONT: f64 = 25.0;
const NOTE_FONT: f64 = 10.5;
const CAPTION_FONT: f64 = 21.0;
const DISC: f64 = 15.0;
const DOT: f64 = 4.5;

pub fn draw(canvas: &mut Canvas, layout: &Layout) {
    let cages = layout.shapes.iter().filter(|shape| shape.kind == MarkKind::Cage);
    let caged = BTreeSet::from_iter(cages.flat_map(|cage| &cage.centres));
    // Where cells hold lines and no digits, a note has more room.
    let note_size = if layout.ruling == Ruling::Links { 1.35 * NOTE_FONT } else { NOTE_FONT };
    for (&centre, square) in &layout.squares {
        if !square.note.is_empty() {
            note(canvas, centre, square, note_size, caged.contains(&centre));
        }
        cell(canvas, centre, square);
    }
    layout.signs.iter().for_each(|(point, own)| sign(canvas, (*point).into(), own));
    let words =
        layout.captions.iter().filter(|own| own.way.y != 0).flat_map(|own| own.text.split(' '));
    let size =
        words.map(|word| fitting(word, CAPTION_FONT, CELL - 4.0)).fold(CAPTION_FONT, f64::min);
    layout.captions.iter().for_each(|own| caption(canvas, own, size));
}

fn cell(canvas: &mut Canvas, centre: Point, square: &Square) {
    let middle = Xy::from(centre);
    let (mut ink, mut room) = (ink_on(square), CELL - 6.0);
    if square.is_split() {
        split(canvas, middle, square);
    }
    if let Some(own) = square.disc {
        (ink, room) = (disc(canvas, middle, DISC, own), 1.6 * DISC);
    }
    if let Some(way) = square.pip {
        disc(canvas, middle + Xy::from(way).unit() * DISC, 0.8 * DOT, Disc::Black);
    }
    let size = if square.disc.is_some() || !square.note.is_empty() { 0.82 * FONT } else { FONT };
    let answer = if ink == PAPER { PAPER } else { ANSWER };
    match &square.text {
        Some((text, Role::Clue)) => clue(canvas, middle, text, size, room, ink),
        Some((text, Role::Value)) => canvas.text(middle, text, fitting(text, size, room), answer),
        Some((text, Role::Symbol)) => symbol(canvas, centre, text, answer),
        None => {}
    }
}

fn ink_on(square: &Square) -> &'static str {
    if square.is_block || square.is_shaded { PAPER } else { INK }
}

/// It hides the corner of a cage.
fn note(canvas: &mut Canvas, centre: Point, square: &Square, size: f64, is_caged: bool) {
    let start = Xy::from(centre + UP + LEFT) + Xy(3.0, 2.25 + size / 2.0);
    let (size, ink) = (fitting(&square.note, size, CELL - 6.0), ink_on(square));
    if is_caged && ink == INK {
        let backing = polyline([start, start + Xy(text_width(&square.note, size) + 0.5, 0.0)]);
        canvas.stroke_with(&backing, PAPER, NOTE_FONT, r#"stroke-linecap="butt""#);
    }
    canvas.anchored_text(start, 1, &square.note, size, ink);
}

/// A block with a diagonal, which has the clue for its row above it and that for its column below.
fn split(canvas: &mut Canvas, middle: Xy, square: &Square) {
    let half = Xy(CELL, CELL) * 0.48;
    canvas.stroke(&polyline([middle - half, middle + half]), PAPER, 1.0);
    for (text, shift) in [(&square.across, Xy(8.0, -9.0)), (&square.down, Xy(-8.0, 9.5))] {
        if let Some(text) = text {
            canvas.text(middle + shift, text, fitting(text, 15.0, CELL / 2.0 - 2.0), PAPER);
        }
    }
}

/// Gives the colour for text on it.
fn disc(canvas: &mut Canvas, middle: Xy, radius: f64, disc: Disc) -> &'static str {
    let (fill, ink) = if disc == Disc::Black { (INK, PAPER) } else { (PAPER, INK) };
    canvas.circle(middle, radius, fill, INK);
    ink
}

/// An arrow at either end of a clue is drawn along it, and several words share the cell.
fn clue(canvas: &mut Canvas, middle: Xy, text: &str, size: f64, room: f64, ink: &str) {
    let rest = |way| text.strip_suffix(arrow(way)).or_else(|| text.strip_prefix(arrow(way)));
    if let Some((way, rest)) = WAYS.into_iter().find_map(|way| Some((way, rest(way)?.trim()))) {
        let along = Xy::from(way).unit();
        let aside = match way {
            _ if rest.is_empty() => Xy::default(),
            LEFT | RIGHT => Xy(0.0, -1.0),
            _ => Xy(1.0, 0.0),
        };
        let [tail, tip] = [-0.36, 0.36].map(|share| middle + (aside * 0.34 + along * share) * room);
        canvas.stroke(&(polyline([tail, tip]) + &arrowhead(tip, along, 5.0)), ink, 1.6);
        return canvas.text(
            middle - aside * 4.5,
            rest,
            fitting(rest, 0.88 * size, 0.68 * room),
            ink,
        );
    }
    let words = Vec::from_iter(text.split_whitespace());
    let side = words.len().saturating_sub(1).isqrt() + 1;
    let pitch = room / side as f64;
    // Two stand on a diagonal, and more in centred rows.
    let rows = Vec::from_iter(words.chunks(if words.len() == 2 { 1 } else { side }));
    let offset = |at: usize, count: usize| (at as f64 - (count - 1) as f64 / 2.0) * pitch;
    for (row, own) in rows.iter().enumerate() {
        for (col, word) in own.iter().enumerate() {
            let down = offset(row, rows.len());
            let across = if words.len() == 2 { down } else { offset(col, own.len()) };
            canvas.text(
                middle + Xy(across, down),
                word,
                fitting(word, size.min(pitch), pitch),
                ink,
            );
        }
    }
}

/// The plain geometric ones are drawn as shapes, which fit the cell in any font.
fn symbol(canvas: &mut Canvas, centre: Point, text: &str, ink: &str) {
    let middle = Xy::from(centre);
    let triangle = |upright: Point, level: Point| {
        polyline([centre + upright - level, centre + upright + level, centre - upright + level])
            + "z"
    };
    let star = (0..10).map(|at| {
        let (sin, cos) = (f64::from(at) * std::f64::consts::PI / 5.0).sin_cos();
        middle + Xy(0.0, 1.5) + Xy(sin, -cos) * if at % 2 == 0 { 16.0 } else { 6.4 }
    });
    match text {
        "◤" => canvas.fill(&triangle(UP, LEFT), SHADING),
        "◥" => canvas.fill(&triangle(UP, RIGHT), SHADING),
        "◣" => canvas.fill(&triangle(DOWN, LEFT), SHADING),
        "◢" => canvas.fill(&triangle(DOWN, RIGHT), SHADING),
        "╲" => canvas.stroke(&polyline([centre + UP + LEFT, centre + DOWN + RIGHT]), ink, 3.0),
        "╱" => canvas.stroke(&polyline([centre + UP + RIGHT, centre + DOWN + LEFT]), ink, 3.0),
        "★" => canvas.fill(&(polyline(star) + "z"), ink),
        "○" => canvas.circle(middle, DISC - 2.0, PAPER, ink),
        "●" => canvas.circle(middle, DISC - 2.0, ink, ink),
        _ => canvas.text(middle, text, fitting(text, FONT, CELL - 6.0), ink),
    }
}

fn sign(canvas: &mut Canvas, middle: Xy, sign: &Sign) {
    match sign {
        Sign::Dot(own, text) if text.is_empty() => _ = disc(canvas, middle, DOT, *own),
        Sign::Dot(own, text) => {
            let radius = if text.chars().count() > 2 { 11.5 } else { 7.5 };
            let ink = disc(canvas, middle, radius, *own);
            clue(canvas, middle, text, 1.4 * radius, 1.6 * radius, ink);
        }
        Sign::Text(text) => {
            canvas.circle(middle, 6.0, PAPER, PAPER);
            canvas.text(middle, text, fitting(text, 14.0, CELL / 2.0), INK);
        }
        Sign::Less(way) => {
            let way = Xy::from(*way).unit();
            canvas.circle(middle, 5.5, PAPER, PAPER);
            canvas.stroke(&arrowhead(middle + way * 3.5, way, 7.0), INK, 1.8);
        }
    }
}

fn caption(canvas: &mut Canvas, &Caption { centre, way, ref text }: &Caption, size: f64) {
    let (edge, out) = (Xy::from(centre + way), Xy::from(way).unit());
    let words = Vec::from_iter(text.split_whitespace());
    match way {
        // An en space keeps `1 2` from reading as `12`.
        LEFT | RIGHT => {
            canvas.anchored_text(edge + out * 8.0, way.x, &words.join("\u{2002}"), size, INK)
        }
        UP | DOWN => {
            for (at, word) in words.iter().enumerate() {
                let lines_between = if way == UP { words.len() - 1 - at } else { at };
                canvas.text(
                    edge + out * (5.0 + size * (0.5 + 1.1 * lines_between as f64)),
                    word,
                    size,
                    INK,
                );
            }
        }
        _ => {
            let (tail, tip) = (edge + out * 14.0, edge + out * 4.0);
            canvas.stroke(&(polyline([tail, tip]) + &arrowhead(tip, tip - tail, 5.0)), INK, 1.4);
            canvas.text(edge + out * 29.0, text, 0.8 * size, INK);
        }
    }
}
