//! What the commands that generate puzzles share.

use std::hash::{BuildHasher, RandomState};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::batch::{self, Output, Progress};
use super::duration;
use super::exit::Exit;
use super::options::Threads;
use crate::sudoku::Symmetry;
use crate::{CancelToken, Limit};

/// How many puzzles are handed to the workers at a time.
const CHUNK: u64 = 256;

#[derive(Args, Clone, Copy)]
pub struct Series {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: u64,

    /// The same number gives the same puzzles, anywhere [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The score, as `rate` gives it: 4.2, a range such as 4.5-6, or 7- for at least 7 [default: any]
    #[arg(long, value_name = "RANGE", value_parser = parse_scores)]
    score: Option<(f64, f64)>,

    /// The pattern of the clues
    #[arg(long, default_value = "none")]
    symmetry: Pattern,

    /// Give up if one puzzle takes this long: seconds, or with a unit, as in 10m
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = duration::parse)]
    pub time_limit: Duration,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pattern {
    /// Any
    None,
    /// The same after a half turn, as in most newspapers
    Rotate180,
    /// The same after a quarter turn
    Rotate90,
    /// The same left and right
    Mirror,
    /// The same top and bottom
    Flip,
    /// The same on both sides of the falling diagonal
    Diagonal,
}

/// Why there is no puzzle.
pub enum Failure {
    Stopped(Limit),
    Other(String),
}

/// Appends the puzzle with a number to a text.
pub type Maker = Box<dyn FnMut(u64, &mut Vec<u8>) -> Result<(), Failure>>;

impl Series {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }

    pub fn scores(&self) -> Option<RangeInclusive<f64>> {
        self.score.map(|(least, most)| least..=most)
    }

    pub fn symmetry(&self) -> Symmetry {
        match self.symmetry {
            Pattern::None => Symmetry::None,
            Pattern::Rotate180 => Symmetry::Rotate180,
            Pattern::Rotate90 => Symmetry::Rotate90,
            Pattern::Mirror => Symmetry::Mirror,
            Pattern::Flip => Symmetry::Flip,
            Pattern::Diagonal => Symmetry::Diagonal,
        }
    }

    pub fn run(self, new_maker: Arc<dyn Fn(CancelToken) -> Maker + Send + Sync>) -> Exit {
        let has_failed = Arc::new(AtomicBool::new(false));
        let starts = (0..self.count).step_by(CHUNK as usize);
        let chunks =
            starts.map(move |start| Numbers(start..self.count.min(start.saturating_add(CHUNK))));
        let threads = self.threads.count().min(self.count.clamp(1, CHUNK) as usize);
        batch::run(chunks, threads, Progress::new(Some(self.count)), move |cancel| {
            let (make, has_failed) = (new_maker(cancel.clone()), Arc::clone(&has_failed));
            Worker { make, time_limit: self.time_limit, cancel, has_failed }
        })
    }
}

fn parse_scores(text: &str) -> Result<(f64, f64), &'static str> {
    let number = |text: &str| {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or("expected a score or a range, as in 4.2, 4.5-6 or 7-")
    };
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let (least, most) =
        (number(least)?, if most.is_empty() { f64::INFINITY } else { number(most)? });
    if least <= most { Ok((least, most)) } else { Err("the lower score comes first") }
}

/// The numbers of some puzzles in the series.
struct Numbers(Range<u64>);

impl batch::Chunk for Numbers {
    fn items(&self) -> usize {
        self.input_bytes() as usize
    }

    fn input_bytes(&self) -> u64 {
        self.0.end - self.0.start
    }
}

struct Worker {
    make: Maker,
    time_limit: Duration,
    cancel: CancelToken,
    /// Shared, so that only the first failure is reported.
    has_failed: Arc<AtomicBool>,
}

impl batch::Worker<Numbers> for Worker {
    fn work(&mut self, numbers: &Numbers, item: usize, output: &mut Output) {
        let failure = match (self.make)(numbers.0.start + item as u64, output.text()) {
            Ok(()) | Err(Failure::Stopped(Limit::Cancelled)) => return,
            Err(Failure::Stopped(_)) => format!(
                "no such puzzle was found in {:?}; --time-limit allows more",
                self.time_limit
            ),
            Err(Failure::Other(cause)) => cause,
        };
        self.cancel.cancel();
        if !self.has_failed.swap(true, Ordering::Relaxed) {
            output.note(Exit::Limit, failure);
        }
    }
}
