//! Game IDs of Solo, from Simon Tatham's puzzle collection: `3x3:a3d1_9…`.

use super::Parsed;
use super::regions::Regions;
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
    let is_cells = |text: &str| {
        text.matches('.').count() > 1 || text.bytes().all(|byte| byte.is_ascii_digit())
    };
    parts(word).is_some_and(|(.., description)| word.contains('#') || !is_cells(description))
}

/// Whether it has the look of an ID, whatever has become of its parameters.
pub fn resembles_id(word: &str) -> bool {
    let runs = word
        .as_bytes()
        .windows(2)
        .filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit());
    let is_known = |byte: &u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b',' | b':');
    let has_parameters = word.bytes().take(5).any(|byte| byte == b':' || byte == b'x');
    has_parameters && runs.count() >= 3 && word.bytes().filter(|byte| !is_known(byte)).count() <= 1
}

pub fn parse(word: &str) -> Parsed {
    let (shape, flags, description) = parts(word).ok_or("this is not a game ID")?;
    match description.chars().find(|next| !matches!(next, 'a'..='z' | '0'..='9' | '_' | ',')) {
        _ if word.contains('#') => {
            Err("this is a seed of Solo, not a game ID; copy the one under Specific".into())
        }
        Some(odd) => Err(format!("{odd:?} has no meaning in a game ID")),
        None => puzzle(shape?, flags, description),
    }
}

fn puzzle(shape: Shape, flags: &str, description: &str) -> Result<Sudoku, String> {
    let mut parts = description.split(',');
    let mut next = |what| parts.next().ok_or_else(|| format!("the ID lacks its {what}"));
    let givens = runs(next("givens")?, shape)?.into_iter().map(|given| given.min(255) as u8);
    let board =
        Board::new(shape, &givens.collect::<Vec<_>>()).map_err(|fault| fault.to_string())?;
    // What follows a `d` is the difficulty.
    let flags = flags.split('d').next().unwrap_or_default();
    let mut variants = Vec::new();
    if flags.contains('j') {
        variants.push(Variant::Jigsaw(walls(next("regions")?, shape)?.into_cells()));
    }
    if flags.contains('x') {
        variants.extend([Variant::FallingDiagonal, Variant::RisingDiagonal]);
    }
    if flags.contains('k') {
        let cages = walls(next("cages")?, shape)?;
        let sums = runs(next("sums")?, shape)?;
        variants.extend(cages.into_cages(|place| Some(sums[place] as u32).filter(|&sum| sum > 0))?);
    }
    if parts.next().is_some() {
        return Err("the ID has more parts than its parameters call for".into());
    }
    Sudoku::new(board).with_variants(variants).map_err(|fault| fault.to_string())
}

fn split_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse::<u16>().ok()?.into(), rest))
}

/// A number for each cell: a letter skips 1 to 26 cells, and `_` only parts two numbers.
fn runs(mut text: &str, shape: Shape) -> Result<Vec<usize>, String> {
    let (mut cells, wanted) = (Vec::new(), shape.size().pow(2));
    while let Some(&next) = text.as_bytes().first() {
        if next.is_ascii_digit() {
            let (number, rest) =
                split_number(text).ok_or("the ID has a number that is too large")?;
            cells.push(number);
            text = rest;
        } else {
            let skipped = if next == b'_' { 0 } else { next - b'a' + 1 };
            cells.resize(cells.len() + usize::from(skipped), 0);
            text = &text[1..];
        }
        if cells.len() > wanted {
            return Err(format!("the ID has more than the {wanted} cells of a {shape} grid"));
        }
    }
    if cells.len() < wanted {
        return Err(format!("the ID has {} cells, but a {shape} grid has {wanted}", cells.len()));
    }
    Ok(cells)
}

/// The edges between neighbours, across and then down: a letter is that many open ones and a wall.
fn walls(text: &str, shape: Shape) -> Result<Regions, String> {
    let size = shape.size();
    let across = (0..size).flat_map(|row| (1..size).map(move |col| (row * size + col, 1)));
    let down = (0..size).flat_map(|col| (1..size).map(move |row| (row * size + col, size)));
    // One more wall closes the list.
    let mut edges = across.chain(down).map(Some).chain([None]);
    let mut regions = Regions::new(size);
    let misfit = || format!("the walls of the ID do not fit a {shape} grid");
    for next in text.bytes() {
        let open = match next {
            b'_' => 0,
            b'a'..=b'x' => next - b'a' + 1,
            // Releases of the game disagree on y and z.
            _ => {
                return Err(format!(
                    "{:?} among the walls of an ID has no sure meaning",
                    char::from(next)
                ));
            }
        };
        for _ in 0..open {
            let (place, step) = edges.next().flatten().ok_or_else(misfit)?;
            regions.join(place, place - step);
        }
        edges.next().ok_or_else(misfit)?;
    }
    edges.next().map_or(Ok(regions), |_| Err(misfit()))
}
