//! Puzzles with known answers.

pub const EASY: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const EASY_SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
pub const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const HARD_SOLVED: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
/// [`EASY_SOLVED`] without a rectangle of 1s and 3s, which can be filled in either way.
pub const TWO_WAYS: &str =
    "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";
pub const TWO_WAYS_LARGER: &str =
    "534678912672195348198342567859763421426851793713924856961537284287419635345286179";
pub const EMPTY_SMALLEST: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

pub fn empty() -> String {
    ".".repeat(81)
}

pub fn clashing() -> String {
    format!("{:.>81}", "55")
}

/// r1c9 must be 9, and its column has one.
pub fn unsolvable() -> String {
    format!("12345678.{:.>72}", "9")
}

/// The naive strategy puts 1 in r1c1, and learns only in the last row that r9c1 needs it.
pub fn endless_for_naive() -> String {
    format!("{:.>81}", "23456789")
}

/// Nine rows of nine digits parted by spaces.
pub fn rows(puzzle: &str) -> Vec<String> {
    let cells: Vec<String> = puzzle.replace('.', "0").chars().map(String::from).collect();
    cells.chunks(9).map(|row| row.join(" ") + "\n").collect()
}

pub fn grid(puzzle: &str) -> String {
    rows(puzzle).concat()
}

pub fn lines(lines: &[&str]) -> String {
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}
