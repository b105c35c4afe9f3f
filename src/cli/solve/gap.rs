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

#[test]
fn the_gap_is_a_share_of_the_larger_end() {
    assert_eq!(words(Some(800), 600), "objective 800, bound 600, gap 25.0%");
    assert_eq!(words(Some(0), 50), "objective 0, bound 50, gap 100.0%");
    assert_eq!(words(None, 7), "no solution yet, bound 7");
}
