//! Cages as a label for each cell, and the three notations that players' forums have for them.

use std::collections::{BTreeMap, BTreeSet};

use super::Parsed;
use crate::Sudoku;
use crate::sudoku::read::entry::{Entry, Outcome};
use crate::sudoku::read::token::tokens;
use crate::sudoku::{Board, Layout, ParseError, Shape, Variant, cell_name};

/// The pointers to a neighbour in the same cage, each where that neighbour lies.
const POINTERS: [&[u8; 3]; 3] = [b"`^'", b"< >", b",v."];
const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

fn puzzle(shape: Shape, variants: Vec<Variant>) -> Parsed {
    Sudoku::new(Board::empty(shape)).with_variants(variants).map_err(|fault| fault.to_string())
}

/// Gives one label to the regions of two places, and says whether they were two.
pub fn join(labels: &mut [usize], one: usize, other: usize) -> bool {
    let (one, other) = (labels[one], labels[other]);
    labels.iter_mut().filter(|label| **label == other).for_each(|label| *label = one);
    one != other
}

/// A cage for each region that has a sum at one of its places.
pub fn cages<L: PartialEq>(labels: &[L], sums: &[u32]) -> Result<Vec<Variant>, String> {
    let (size, mut cages) = (labels.len().isqrt(), Vec::new());
    let Variant::Jigsaw(regions) = Variant::jigsaw(labels) else { return Ok(cages) };
    for cells in regions {
        let mut sums = cells.iter().map(|(row, col)| sums[row * size + col]).filter(|&n| n > 0);
        let Some(sum) = sums.next() else { continue };
        if sums.any(|other| other != sum) {
            return Err(format!("the cage at {} has two sums", cell_name(cells[0])));
        }
        cages.push(Variant::Cage { cells, sum: Some(sum) });
    }
    Ok(cages)
}

pub fn is_pointers(word: &str) -> bool {
    let pointers = word.bytes().filter(|byte| b"<>^`v".contains(byte)).count();
    let is_long = word.len() >= 20 && 4 * pointers >= word.len();
    is_long && word.contains(char::is_alphanumeric) && word.contains(['^', '<'])
}

/// A character for each cell: its cage's sum, or a pointer towards that.
pub fn parse_pointers(word: &str) -> Parsed {
    let cells = word.as_bytes();
    if cells.len() != 81 {
        return Err(format!("the killer has {} cells, not 81", cells.len()));
    }
    let (mut labels, mut sums) = (Vec::from_iter(0..81), [0; 81]);
    for ((row, col), (place, &symbol)) in Shape::CLASSIC.cells().zip(cells.iter().enumerate()) {
        let fault = |what| Err(format!("{:?} at {} {what}", symbol as char, cell_name((row, col))));
        if let Some(way) = (0..9).find(|way| POINTERS[way / 3][way % 3] == symbol) {
            match ((row + way / 3).checked_sub(1), (col + way % 3).checked_sub(1)) {
                (Some(row @ ..9), Some(col @ ..9)) if join(&mut labels, place, row * 9 + col) => {}
                (Some(..9), Some(..9)) => return fault("closes a circle of pointers with no sum"),
                _ => return fault("points off the grid"),
            }
        } else {
            let Some(sum) = SUMS.find(symbol as char) else { return fault("is no sum or pointer") };
            sums[place] = sum as u32;
        }
    }
    puzzle(Shape::CLASSIC, cages(&labels, &sums)?)
}

pub fn is_numbers(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
        && (word.contains("::k:") || word.contains(":d:k:"))
}

/// `3x3::k:`, then for each cell 256 times its cage's sum, plus the cage's number. `3x3:d:k:` has diagonals too.
pub fn parse_numbers(word: &str) -> Parsed {
    let (boxes, fields) = word.split_once(':').unwrap_or_default();
    let (flag, numbers) = fields.split_once(":k:").unwrap_or_default();
    let shape: Shape = boxes.parse().map_err(|fault: ParseError| fault.to_string())?;
    let numbers = numbers.split(':').filter(|field| !field.is_empty()).map(str::parse::<u32>);
    let numbers = numbers.collect::<Result<Vec<_>, _>>().or(Err("a field is not a number"))?;
    if numbers.len() != shape.size().pow(2) {
        return Err(format!("the killer has {} cells, not {}", numbers.len(), shape.size().pow(2)));
    }
    // A cell in no cage has the sum 0, and any number.
    let labels = Vec::from_iter(numbers.iter().map(|each| (*each >= 256).then_some(each % 256)));
    let mut variants = cages(&labels, &Vec::from_iter(numbers.iter().map(|each| each / 256)))?;
    if flag == "d" {
        variants.extend([Variant::FallingDiagonal, Variant::RisingDiagonal]);
    }
    puzzle(shape, variants)
}

/// The pairs of a line such as `A = 3   B = 15`.
pub fn sums(text: &str) -> Option<Vec<(String, u32)>> {
    let is_sums = text.contains(['=', ':']) && !text.contains('|');
    let spaced = is_sums.then(|| text.replace(['=', ':'], " → "))?;
    let words: Vec<&str> = tokens(&spaced).collect();
    let pair = |words: &[&str]| match *words {
        [a, "→", sum] if a.len() < 3 && sum.len() < 4 => Some((a.into(), sum.parse().ok()?)),
        _ => None,
    };
    words.chunks(3).map(pair).collect()
}

/// A label for each cell: a map of regions, or of cages with the sums that have followed it so far.
pub struct Map {
    pub line: usize,
    pub shape: Shape,
    pub labels: Vec<String>,
    pub sums: Result<BTreeMap<String, u32>, ParseError>,
}

impl Map {
    /// Whether it has few enough regions for a jigsaw, even with a typo.
    pub fn is_jigsaw(&self) -> bool {
        BTreeSet::from_iter(&self.labels).len() <= self.shape.size() + 1
    }

    pub fn add_sums(&mut self, line: usize, sums: Vec<(String, u32)>) {
        for (label, sum) in sums {
            let Ok(known) = &mut self.sums else { return };
            if !self.labels.contains(&label) || known.insert(label.clone(), sum).is_some() {
                let cause = format!("cage {label} is not on the map, or has a sum already");
                self.sums = Err(Layout::Grid.error(line, cause));
            }
        }
    }

    pub fn killer(self) -> Outcome {
        let known = self.sums?;
        let lacking = |label| format!("this is a map of cages, but no `{label} = sum` follows it");
        let sum = |label| known.get(label).copied().ok_or_else(|| lacking(label));
        let sums = self.labels.iter().map(sum).collect::<Result<Vec<_>, _>>();
        let sudoku = sums.and_then(|sums| puzzle(self.shape, cages(&self.labels, &sums)?));
        let sudoku = sudoku.map_err(|cause| Layout::Grid.error(self.line, cause))?;
        Ok(Entry { layout: Layout::Grid, ..Entry::on_line(self.line, sudoku) })
    }

    pub fn lacks_sums(&self) -> bool {
        self.sums.iter().any(|known| !self.labels.iter().all(|label| known.contains_key(label)))
    }
}
