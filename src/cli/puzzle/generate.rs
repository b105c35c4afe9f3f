//! `backtrail puzzle generate`

use std::sync::Arc;

use clap::Args;

use super::Kinds;
use super::convert::Target;
use crate::Filling;
use crate::cli::exit::Exit;
use crate::cli::message;
use crate::cli::series::{Failure, Series};
use crate::puzzle::{GenerateError, Generator, Kind, PuzzleError};

#[derive(Args)]
pub struct Options {
    /// Its name, as the command `kinds` lists it
    kind: String,

    /// The rows and the columns, or one number for both
    #[arg(long, value_name = "RxC", default_value = "8x8", value_parser = parse_size)]
    size: (usize, usize),

    /// How to print them
    #[arg(long, value_name = "FORMAT", default_value = "link")]
    output: Target,

    #[command(flatten)]
    series: Series,
}

impl Options {
    pub fn run(self, kinds: Kinds) -> Exit {
        let (generator, target) = match self.generator(kinds) {
            Ok(generator) => (generator, self.output),
            Err(refusal) => {
                message::print(refusal);
                return Exit::Error;
            }
        };
        self.series.run(Arc::new(move |cancel| {
            let mut generator = generator.clone();
            generator.cancel_on(cancel);
            Box::new(move |number, text| match generator.puzzle(number) {
                Ok(puzzle) => {
                    text.extend(
                        target.text(&puzzle, &Filling::default()).map_err(Failure::Other)?.bytes(),
                    );
                    Ok(())
                }
                Err(GenerateError::Stopped(limit)) => Err(Failure::Stopped(limit)),
                Err(error) => Err(Failure::Other(error.to_string())),
            })
        }))
    }

    fn generator(&self, kinds: Kinds) -> Result<Generator, PuzzleError> {
        let Self { kind, size: (height, width), series, .. } = self;
        let mut generator = Generator::new(Kind::find(kind, kinds)?, *height, *width)?;
        generator
            .seed(series.seed())
            .symmetry(series.symmetry())?
            .ratings(series.scores())
            .time_limit(series.time_limit);
        Ok(generator)
    }
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let (height, width) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    height
        .trim()
        .parse()
        .ok()
        .zip(width.trim().parse().ok())
        .ok_or("expected rows and columns, as in 8x10")
}
