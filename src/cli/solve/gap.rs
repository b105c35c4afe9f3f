//! The live line of an optimisation: its best objective, its bound, and the gap between them.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressStyle};

pub struct GapLine {
    line: ProgressBar,
    pub objective: Option<i64>,
}

impl GapLine {
    /// A line on standard error, if it `is_wanted` and that is a terminal. It appears with the first bound.
    pub fn new(is_wanted: bool) -> Self {
        let style =
            ProgressStyle::with_template("{spinner} {elapsed}  {msg}").expect("it is valid");
        let line = match is_wanted && io::stderr().is_terminal() {
            true => ProgressBar::new_spinner().with_style(style),
            false => ProgressBar::hidden(),
        };
        Self { line, objective: None }
    }

    pub fn show(&self, bound: i64) {
        self.line.set_message(words(self.objective, bound));
        self.line.tick();
    }

    /// Takes the line off the screen while `write` writes.
    pub fn around<T>(&self, write: impl FnOnce() -> T) -> T {
        self.line.suspend(write)
    }

    pub fn clear(&self) {
        self.line.finish_and_clear();
    }
}

/// The gap is a share of the larger of the two, as in most solvers' logs.
fn words(objective: Option<i64>, bound: i64) -> String {
    let Some(objective) = objective else { return format!("no solution yet, bound {bound}") };
    let scale = objective.unsigned_abs().max(bound.unsigned_abs()).max(1);
    let gap = 100.0 * objective.abs_diff(bound) as f64 / scale as f64;
    format!("objective {objective}, bound {bound}, gap {gap:.1}%")
}

/// A share, as in `0.01` or `1%`.
pub fn parse(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse().ok().map(|number: f64| number / whole);
    share
        .filter(|share| (0.0..1.0).contains(share))
        .ok_or("it is a share below 1, as in 0.01 or 1%")
}

#[test]
fn a_gap_is_a_share_or_a_percentage() {
    assert_eq!(["0.25", "25%", "25 %"].map(parse), [Ok(0.25); 3]);
    assert!(["5", "-1%", "100%", "NaN", "0,5", ""].map(parse).iter().all(Result::is_err));
}

#[test]
fn the_gap_is_a_share_of_the_larger_end() {
    assert_eq!(words(Some(800), 600), "objective 800, bound 600, gap 25.0%");
    assert_eq!(words(Some(0), 50), "objective 0, bound 50, gap 100.0%");
    assert_eq!(words(None, 7), "no solution yet, bound 7");
}
