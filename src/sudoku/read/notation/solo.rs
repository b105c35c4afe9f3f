//! Game IDs of Solo, from Simon Tatham's puzzle collection: `3x3:a3d1_9…`.

use super::Parsed;
use super::killer::{cages, join};
use crate::Sudoku;
use crate::sudoku::{Board, Shape, Variant};

/// The shape, the flags and the description.
fn parts(word: &str) -> Option<(Result<Shape, String>, &str, &str)> {
    let (parameters, description) = word.split_once([':', '#'])?;
    let (first, rest) = split_number(parameters)?;
    let (shape, flags) = match rest.strip_prefix('x').and_then(split_number) {
        Some((width, flags)) if !flags.contains('j') => (Shape::with_boxes(first, width), flags),
        None if rest.starts_with('j') => (Shape::without_boxes(first), rest),
        _ => return None,
    };
    let is_plain = flags.bytes().all(|flag| flag.is_ascii_alphanumeric());
    is_plain.then_some((shape.map_err(|fault| fault.to_string()), flags, description))
}

pub fn is_id(word: &str) -> bool {
    // A line of cells may have its size in front too.
    let is_cells = |text: &str| text.matches('.').count() > 1 || text.chars().all(char::is_numeric);
    parts(word).is_some_and(|(.., description)| word.contains('#') || !is_cells(description))
}

pub fn parse(word: &str) -> Parsed {
    let (shape, flags, description) = parts(word.trim_end_matches(['\'', ','])).ok_or("no ID")?;
    let is_odd = |next: &char| !matches!(next, 'a'..='z' | '0'..='9' | '_' | ',');
    if word.contains('#') {
        return Err("this is a seed of Solo, not a game ID; copy the one under Specific".into());
    } else if let Some(odd) = description.chars().find(is_odd) {
        return Err(format!("{odd:?} has no meaning in a game ID"));
    }
    let (shape, mut parts, mut variants) = (shape?, description.split(','), Vec::new());
    let mut next = |what| parts.next().ok_or_else(|| format!("the ID lacks its {what}"));
    let givens = runs(next("givens")?, shape)?.into_iter().map(|given| given.min(255) as u8);
    let board = Board::new(shape, &Vec::from_iter(givens)).map_err(|fault| fault.to_string())?;
    // What follows a `d` is the difficulty.
    let has = |flag| flags.split('d').take(1).any(|flags| flags.contains(flag));
    if has('j') {
        variants.push(Variant::jigsaw(walls(next("regions")?, shape)?));
    }
    if has('x') {
        variants.extend([Variant::FallingDiagonal, Variant::RisingDiagonal]);
    }
    if has('k') {
        variants.extend(cages(&walls(next("cages")?, shape)?, &runs(next("sums")?, shape)?)?);
    }
    match parts.next() {
        Some(_) => Err("the ID has more parts than its parameters call for".into()),
        None => Sudoku::new(board).with_variants(variants).map_err(|fault| fault.to_string()),
    }
}

fn split_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse::<u16>().ok()?.into(), rest))
}

/// A number for each cell: a letter skips 1 to 26 cells, and `_` only separates two numbers.
fn runs(text: &str, shape: Shape) -> Result<Vec<u32>, String> {
    let (mut cells, wanted) = (Vec::new(), shape.size().pow(2));
    for part in text.split_inclusive(|next: char| !next.is_ascii_digit()) {
        let (number, end) = part.split_at(part.trim_end_matches(|next| next > '9').len());
        cells.extend((!number.is_empty()).then(|| number.parse().unwrap_or(u32::MAX).min(9999)));
        cells.extend(end.bytes().flat_map(|end| (b'a'..=end).map(|_| 0)));
    }
    let misfit = format!("the ID has {} cells, but a {shape} grid has {wanted}", cells.len());
    if cells.len() == wanted { Ok(cells) } else { Err(misfit) }
}

/// The edges between neighbours, across and then down: a letter is that many open ones and a wall.
fn walls(text: &str, shape: Shape) -> Result<Vec<usize>, String> {
    let size = shape.size();
    let across = (0..size).flat_map(|row| (1..size).map(move |col| (row * size + col, 1)));
    let down = (0..size).flat_map(|col| (1..size).map(move |row| (row * size + col, size)));
    // One more wall closes the list.
    let mut edges = across.chain(down).map(Some).chain([None]);
    let mut regions = Vec::from_iter(0..size * size);
    let misfit = || format!("the walls of the ID do not fit a {shape} grid");
    for next in text.chars() {
        // Releases of the game disagree on y and z.
        let open =
            "_abcdefghijklmnopqrstuvwx".find(next).ok_or("a wall of the ID is not a to x")?;
        for _ in 0..open {
            let (place, step) = edges.next().flatten().ok_or_else(misfit)?;
            join(&mut regions, place, place - step);
        }
        edges.next().ok_or_else(misfit)?;
    }
    edges.next().map_or(Ok(regions), |_| Err(misfit()))
}
