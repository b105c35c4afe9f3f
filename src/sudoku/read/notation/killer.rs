//! The three notations that players' forums have for killer Sudoku.

use std::collections::BTreeMap;

use super::Parsed;
use super::regions::Regions;
use crate::Sudoku;
use crate::sudoku::read::entry::{Entry, Outcome};
use crate::sudoku::{Board, Layout, ParseError, Shape, Variant, cell_name};

/// Pointers to a neighbour in the same cage, and their steps down and to the right.
const POINTERS: [(u8, isize, isize); 8] = [
    (b'<', 0, -1),
    (b'>', 0, 1),
    (b'^', -1, 0),
    (b'v', 1, 0),
    (b'`', -1, -1),
    (b'\'', -1, 1),
    (b',', 1, -1),
    (b'.', 1, 1),
];

fn puzzle(shape: Shape, variants: Vec<Variant>) -> Parsed {
    Sudoku::new(Board::empty(shape)).with_variants(variants).map_err(|fault| fault.to_string())
}

pub fn is_pointers(word: &str) -> bool {
    let pointers = word.bytes().filter(|byte| b"<>^`v".contains(byte)).count();
    let is_markup = word.contains("</") || !word.contains(['^', '<']);
    word.len() >= 20
        && 4 * pointers >= word.len()
        && word.contains(char::is_alphanumeric)
        && !is_markup
}

/// A character for each cell: its cage's sum, or a pointer towards that.
pub fn parse_pointers(word: &str) -> Parsed {
    let cells = word.as_bytes();
    if cells.len() != 81 {
        return Err(format!("the killer has {} cells, not 81", cells.len()));
    }
    let (mut cages, mut sums) = (Regions::new(9), [None; 81]);
    for ((row, col), (place, &symbol)) in Shape::CLASSIC.cells().zip(cells.iter().enumerate()) {
        let fault =
            |what| Err(format!("{:?} at {} {what}", char::from(symbol), cell_name((row, col))));
        if let Some(&(_, down, right)) = POINTERS.iter().find(|pointer| pointer.0 == symbol) {
            match (row.checked_add_signed(down), col.checked_add_signed(right)) {
                (Some(row @ ..9), Some(col @ ..9)) if cages.join(place, row * 9 + col) => {}
                (Some(..9), Some(..9)) => return fault("closes a circle of pointers with no sum"),
                _ => return fault("points off the grid"),
            }
        } else {
            sums[place] = match symbol {
                b'0' => None,
                b'a'..=b'j' => Some(u32::from(symbol - b'a') + 36),
                b'1'..=b'9' | b'A'..=b'Z' => char::from(symbol).to_digit(36),
                _ => return fault("is neither a sum nor a pointer"),
            };
        }
    }
    puzzle(Shape::CLASSIC, cages.into_cages(|place| sums[place])?)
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
    let numbers: Vec<u32> =
        numbers.collect::<Result<_, _>>().or(Err("a field of the killer is not a number"))?;
    if numbers.len() != shape.size().pow(2) {
        return Err(format!("the killer has {} cells, not {}", numbers.len(), shape.size().pow(2)));
    }
    // A cell in no cage has the sum 0, and any number.
    let sum_at = |place: usize| Some(numbers[place] / 256).filter(|&sum| sum > 0);
    let cages: Vec<_> =
        (0..numbers.len()).map(|place| sum_at(place).map(|_| numbers[place] % 256)).collect();
    let mut variants = Regions::labelled(&cages).into_cages(sum_at)?;
    if flag == "d" {
        variants.extend([Variant::FallingDiagonal, Variant::RisingDiagonal]);
    }
    puzzle(shape, variants)
}

/// The pairs of a line such as `A = 3   B = 15`.
pub fn sums(text: &str) -> Option<Vec<(String, u32)>> {
    let spaced = Some(text).filter(|text| text.contains(['=', ':']))?.replace(['=', ':'], " = ");
    let words: Vec<&str> =
        spaced.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect();
    let pair = |words: &[&str]| match *words {
        [label, "=", sum] if label.len() <= 2 && sum.len() <= 3 => {
            Some((label.into(), sum.parse().ok()?))
        }
        _ => None,
    };
    words.chunks(3).map(pair).collect()
}

/// A map of cages, and the sums that have followed it so far.
pub struct Map {
    pub line: usize,
    pub labels: Vec<String>,
    pub shape: Shape,
    pub sums: BTreeMap<String, u32>,
}

impl Map {
    pub fn add_sums(&mut self, line: usize, sums: Vec<(String, u32)>) -> Result<(), ParseError> {
        for (label, sum) in sums {
            let fault = if !self.labels.contains(&label) {
                "is not on the map"
            } else if self.sums.insert(label.clone(), sum).is_some() {
                "has a sum already"
            } else {
                continue;
            };
            return Err(Layout::Grid.error(line, format!("cage {label} {fault}")));
        }
        Ok(())
    }

    pub fn without_sum(&self) -> Option<&String> {
        self.labels.iter().find(|&label| !self.sums.contains_key(label))
    }

    pub fn finish(self) -> Outcome {
        let error = |cause| Layout::Grid.error(self.line, cause);
        if let Some(label) = self.without_sum() {
            return Err(error(format!(
                "this is a map of cages, but no `{label} = sum` follows it"
            )));
        }
        let sum_at = |place: usize| self.sums.get(&self.labels[place]).copied();
        let cages = Regions::labelled(&self.labels).into_cages(sum_at);
        let sudoku = cages.and_then(|cages| puzzle(self.shape, cages)).map_err(error)?;
        Ok(Entry { layout: Layout::Grid, ..Entry::on_line(self.line, sudoku) })
    }
}
