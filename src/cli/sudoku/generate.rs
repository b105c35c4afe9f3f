//! `backtrail sudoku generate`

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::sudoku::{Difficulty, GenerateError, Generator, Shape, Symbols, Symmetry};
use crate::{CancelToken, Limit};
use clap::{Args, ValueEnum};

use super::format::Format;
use crate::cli::batch::{self, Output, Progress};
use crate::cli::duration;
use crate::cli::exit::Exit;
use crate::cli::message;
use crate::cli::options::Threads;

/// How many puzzles are handed to the workers at a time.
const CHUNK: u64 = 256;

#[derive(Args, Clone, Copy)]
pub struct Options {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same number gives the same puzzles, anywhere [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The grade, as `rate` gives it [default: any]
    #[arg(long)]
    difficulty: Option<Grade>,

    /// The score, as `rate` gives it: 4.2, a range such as 4.5-6, or 7- for at least 7 [default: any]
    #[arg(long, value_name = "RANGE", value_parser = parse_scores)]
    score: Option<(f64, f64)>,

    /// The pattern of the givens
    #[arg(long, default_value = "none")]
    symmetry: Pattern,

    /// The length of a side: 4, 6, 8, 9, 10, 12, 14, 15 or 16 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// The rows and columns of a box, as in 3x2 [default: as square as can be]
    #[arg(long = "box", value_name = "RxC")]
    boxes: Option<Shape>,

    /// How to print them: line, grid, pretty, or json for a list of rows on each line [default:
    /// line, or pretty for unusual boxes, which only it shows]
    #[arg(long, value_name = "FORMAT", hide_possible_values = true)]
    output: Option<Format>,

    /// Give up if one puzzle takes this long: seconds, or with a unit, as in 10m
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = duration::parse)]
    time_limit: Duration,

    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, ValueEnum)]
enum Grade {
    /// Singles are enough
    Easy,
    /// Needs pointing, claiming or pairs
    Medium,
    /// Needs triples, quads, an X-wing, a swordfish or an XY-wing
    Hard,
    /// Needs more, such as a chain or a trial
    Expert,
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

impl Options {
    pub fn run(self) -> Exit {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        if let Err(refusal) = self.generator(seed) {
            message::print(refusal);
            return Exit::Error;
        }
        if let Some((height, width)) = self.unusual_boxes()
            && self.format() != Format::Pretty
        {
            message::print(format_args!(
                "this form does not show the boxes: read the puzzles with --box {height}x{width}"
            ));
        }
        let has_failed = Arc::new(AtomicBool::new(false));
        let starts = (0..self.count).step_by(CHUNK as usize);
        let chunks =
            starts.map(move |start| Numbers(start..self.count.min(start.saturating_add(CHUNK))));
        let threads = self.threads.count().min(self.count.clamp(1, CHUNK) as usize);
        batch::run(chunks, threads, Progress::new(Some(self.count)), move |cancel| {
            let mut generator = self.generator(seed).expect("the options have been checked");
            generator.cancel_on(cancel.clone());
            Worker { generator, options: self, cancel, has_failed: Arc::clone(&has_failed) }
        })
    }

    /// The boxes, if a reader would suppose others.
    fn unusual_boxes(&self) -> Option<(usize, usize)> {
        self.boxes.filter(|&shape| Shape::of_size(shape.size()) != Ok(shape))?.boxes()
    }

    fn format(&self) -> Format {
        let is_unusual = self.unusual_boxes().is_some();
        self.output.unwrap_or(if is_unusual { Format::Pretty } else { Format::Line })
    }

    fn generator(&self, seed: u64) -> Result<Generator, Box<dyn std::error::Error>> {
        let shape = match (self.boxes, self.size) {
            (Some(shape), Some(size)) if shape.size() != size => {
                return Err(format!("--box makes a {shape} grid, but --size is {size}").into());
            }
            (Some(shape), _) => shape,
            (None, size) => size.map_or(Ok(Shape::CLASSIC), Shape::of_size)?,
        };
        let symmetry = match self.symmetry {
            Pattern::None => Symmetry::None,
            Pattern::Rotate180 => Symmetry::Rotate180,
            Pattern::Rotate90 => Symmetry::Rotate90,
            Pattern::Mirror => Symmetry::Mirror,
            Pattern::Flip => Symmetry::Flip,
            Pattern::Diagonal => Symmetry::Diagonal,
        };
        let difficulty = self.difficulty.map(|grade| match grade {
            Grade::Easy => Difficulty::Easy,
            Grade::Medium => Difficulty::Medium,
            Grade::Hard => Difficulty::Hard,
            Grade::Expert => Difficulty::Expert,
        });
        let mut generator = Generator::new(shape)?;
        generator.seed(seed).symmetry(symmetry).difficulty(difficulty).time_limit(self.time_limit);
        generator.scores(self.score.map(|(least, most)| least..=most));
        Ok(generator)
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
    generator: Generator,
    options: Options,
    cancel: CancelToken,
    /// Shared, so that only the first failure is reported.
    has_failed: Arc<AtomicBool>,
}

impl batch::Worker<Numbers> for Worker {
    fn work(&mut self, numbers: &Numbers, item: usize, output: &mut Output) {
        let (format, time_limit) = (self.options.format(), self.options.time_limit);
        let failure = match self.generator.puzzle(numbers.0.start + item as u64) {
            Ok(sudoku) => {
                return format.write_board(sudoku.board(), &Symbols::default(), output.text());
            }
            Err(GenerateError::Stopped(Limit::Cancelled)) => return,
            Err(GenerateError::Stopped(_)) => {
                format!("no such puzzle was found in {time_limit:?}; --time-limit allows more")
            }
            Err(error) => error.to_string(),
        };
        self.cancel.cancel();
        if !self.has_failed.swap(true, Ordering::Relaxed) {
            output.note(Exit::Limit, failure);
        }
    }
}
