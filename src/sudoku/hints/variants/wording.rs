//! Puts a variant's step into words.

use std::collections::HashSet;

use crate::sudoku::hints::{Position, words};
use crate::sudoku::variants::Marking;
use crate::sudoku::{Cell, Digits, Hint, House, Kind, Technique};

/// No cage of a 9×9 grid has more combinations than this. A longer list would not be read.
const MOST_LISTED: usize = 12;
/// In a large grid, the partial combinations are given up at this many.
const MOST_PARTIAL: usize = 4_096;

/// The step in which `rule` removes candidates, perhaps with the help of the houses of some cells.
pub(super) fn hint(
    technique: Technique,
    rule: &str,
    removed: Vec<(Cell, u8)>,
    kept_apart: Option<&[Cell]>,
    position: &Position,
) -> Hint {
    let variant = position.sudoku.markings().iter().find(|variant| variant.to_string() == rule);
    let mut why = reminder(rule, variant, position);
    why.extend(kept_apart.map(|cells| no_repeats(cells, position)));
    let mut hint = Hint::removing(technique, removed, &why, &position.words);
    if let Some(Marking { kind: Kind::Cage, cells, numbers }) = variant
        && let [sum] = numbers[..]
        && let Some(list) = combinations(cells, sum, position)
    {
        hint.words += &format!(" The cage holds {list}.");
    }
    hint
}

/// What the model's rule of this name asks.
fn reminder(rule: &str, variant: Option<&Marking>, position: &Position) -> String {
    let Some(marking) = variant else {
        // Only the sums that cages imply are named by an equation.
        return match rule.contains('=') {
            true => format!("The cages imply that {rule}."),
            false => format!("Consider {rule}."),
        };
    };
    let (reminder, number) = (marking.kind.definition().reminder, marking.number(position.size()));
    if reminder.is_empty() || number.is_none() && reminder.contains("{number}") {
        return format!("Consider {rule}. {}", marking.kind.meaning());
    }
    let [smallest, largest] = [1, position.size() as u8].map(|digit| position.words.digit(digit));
    (reminder.replace("{rule}", rule).replace("{number}", &number.unwrap_or(0).to_string()))
        .replace("{smallest}", smallest)
        .replace("{largest}", largest)
}

/// Names the fewest houses that keep `cells` apart.
fn no_repeats(cells: &[Cell], position: &Position) -> String {
    let pairs =
        cells.iter().enumerate().flat_map(|(at, &a)| cells[..at].iter().map(move |&b| [a, b]));
    let mut pairs: Vec<[Cell; 2]> = pairs.filter(|&[a, b]| position.sees(a, b)).collect();
    let has =
        |house: &House, pair: &[Cell; 2]| pair.iter().all(|cell| house.cells().contains(cell));
    let mut names = Vec::new();
    while !pairs.is_empty() {
        let count = |house: &&House| pairs.iter().filter(|pair| has(house, pair)).count();
        let best = position.sudoku.houses().iter().rev().max_by_key(count);
        let Some(house) = best.filter(|house| count(house) > 0) else {
            return " Cells that see each other differ.".into();
        };
        names.push(house.name());
        pairs.retain(|pair| !has(house, pair));
    }
    if names.is_empty() {
        String::new()
    } else {
        format!(" No digit repeats in {}.", words::list(names, "or"))
    }
}

/// `1+5 or 2+4`: the sets of digits that a cage's cells can hold, unless there are too many.
fn combinations(cells: &[Cell], sum: u32, position: &Position) -> Option<String> {
    let total = |digits: &Digits| digits.iter().map(u32::from).sum::<u32>();
    let mut sets = HashSet::from([Digits::default()]);
    for &cell in cells {
        let grown = sets.iter().flat_map(|&set| {
            (position.domain(cell) - set).iter().map(move |digit| set | Digits::from_iter([digit]))
        });
        sets = grown.filter(|set| total(set) <= sum).collect();
        if sets.len() > MOST_PARTIAL {
            return None;
        }
    }
    let mut sets: Vec<Digits> = sets.into_iter().filter(|set| total(set) == sum).collect();
    sets.sort_unstable_by(|a, b| a.iter().cmp(b.iter()));
    let written = |set: &Digits| {
        set.iter().map(|digit| position.words.digit(digit)).collect::<Vec<_>>().join("+")
    };
    (1..=MOST_LISTED).contains(&sets.len()).then(|| words::list(sets.iter().map(written), "or"))
}
