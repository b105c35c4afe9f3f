//! `backtrail sudoku generate`

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};

use super::format::Format;
use super::input::read_layout;
use crate::Sudoku;
use crate::cli::exit::Exit;
use crate::cli::message;
use crate::cli::series::{Failure, Series};
use crate::sudoku::{Difficulty, Entry, GenerateError, Generator, Shape, Symbols};

#[derive(Args, Clone)]
pub struct Options {
    /// A puzzle with cages, lines or other variants, to fill with givens. Any that it has stay
    #[arg(value_name = "LAYOUT", conflicts_with_all = ["size", "boxes"])]
    layout: Option<PathBuf>,

    /// The grade, as `rate` gives it [default: any]
    #[arg(long)]
    difficulty: Option<Grade>,

    /// The length of a side: 4, 6, 8, 9, 10, 12, 14, 15 or 16 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// The rows and columns of a box, as in 3x2 [default: as square as can be]
    #[arg(long = "box", value_name = "RxC")]
    boxes: Option<Shape>,

    /// How to print them: line, grid, pretty, or json for a list of rows on each line [default:
    /// line; pretty for unusual boxes, which only it shows; a puzzle file for a layout]
    #[arg(long, value_name = "FORMAT", hide_possible_values = true)]
    output: Option<Format>,

    #[command(flatten)]
    series: Series,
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

impl Options {
    pub fn run(self) -> Exit {
        self.generate().unwrap_or_else(|refusal| {
            message::print(refusal);
            Exit::Error
        })
    }

    fn generate(self) -> Result<Exit, Box<dyn Error>> {
        let (seed, layout) =
            (self.series.seed(), self.layout.clone().map(read_layout).transpose()?);
        self.generator(seed, layout.as_ref())?;
        let is_unusual = |&shape: &Shape| Shape::of_size(shape.size()) != Ok(shape);
        let unusual = self.boxes.filter(is_unusual).and_then(|shape| shape.boxes());
        let usual = if unusual.is_some() { Format::Pretty } else { Format::Line };
        let format = self.output.or(layout.is_none().then_some(usual));
        if format.is_none() && self.series.count > 1 {
            return Err(
                "a puzzle file holds one puzzle; for several, print just the givens with --output"
                    .into(),
            );
        }
        if let Some((height, width)) = unusual.filter(|_| format != Some(Format::Pretty)) {
            message::print(format_args!(
                "this form does not show the boxes: read the puzzles with --box {height}x{width}"
            ));
        }
        Ok(self.series.run(Arc::new(move |cancel| {
            let mut generator =
                self.generator(seed, layout.as_ref()).expect("the options have been checked");
            generator.cancel_on(cancel);
            Box::new(move |number, text| {
                match (generator.puzzle(number), format) {
                    (Ok(sudoku), Some(format)) => {
                        format.write_board(sudoku.board(), &Symbols::default(), text)
                    }
                    (Ok(sudoku), None) => text.extend(
                        Entry::from(sudoku)
                            .to_file()
                            .map_err(|error| Failure::Other(error.to_string()))?
                            .bytes(),
                    ),
                    (Err(GenerateError::Stopped(limit)), _) => return Err(Failure::Stopped(limit)),
                    (Err(error), _) => return Err(Failure::Other(error.to_string())),
                }
                Ok(())
            })
        })))
    }

    fn generator(&self, seed: u64, layout: Option<&Sudoku>) -> Result<Generator, Box<dyn Error>> {
        let mut generator = match (layout, self.boxes, self.size) {
            (Some(layout), ..) => Generator::filling(layout.clone())?,
            (_, Some(shape), Some(size)) if shape.size() != size => {
                return Err(format!("--box makes a {shape} grid, but --size is {size}").into());
            }
            (_, Some(shape), _) => Generator::new(shape)?,
            (_, None, size) => Generator::new(size.map_or(Ok(Shape::CLASSIC), Shape::of_size)?)?,
        };
        let difficulty = self.difficulty.map(|grade| match grade {
            Grade::Easy => Difficulty::Easy,
            Grade::Medium => Difficulty::Medium,
            Grade::Hard => Difficulty::Hard,
            Grade::Expert => Difficulty::Expert,
        });
        let series = &self.series;
        generator
            .seed(seed)
            .symmetry(series.symmetry())
            .difficulty(difficulty)
            .time_limit(series.time_limit);
        generator.scores(series.scores());
        Ok(generator)
    }
}
