//! What `puzzle print` and `sudoku print` share: they solve each puzzle, and then write one sheet for paper.

mod pages;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use clap::Args;

use super::batch::{self, Chunk as _, Output};
use super::exit::Exit;
use super::input::{Chunk, Input, Item, Place, Reads};
use super::message;
use super::options::Threads;
use crate::trace::OutputFile;
use crate::{CancelToken, Drawing, Search};

/// The whole sheet is held in memory, here and in the browser.
const MOST_PUZZLES: usize = 1000;

#[derive(Args)]
pub struct Sheet {
    /// Write the sheet to FILE [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// How many puzzles go on a page [default: 4, or fewer if a board is large]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=30))]
    per_page: Option<u8>,

    /// Leave out the pages of solutions
    #[arg(long)]
    no_solutions: bool,

    /// Give up on a puzzle after this time, as in 50ms. A bare number is seconds
    #[arg(long, value_name = "SECONDS", value_parser = super::duration::parse)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    threads: Threads,
}

/// A puzzle as it goes on a sheet.
pub struct Card {
    pub title: String,
    /// What stands under the title, for this puzzle alone.
    pub notes: Vec<String>,
    /// Each with its name. A sheet has each only once.
    pub rules: Vec<(&'static str, &'static str)>,
    pub blank: Drawing,
    pub solved: Drawing,
    pub is_unique: bool,
}

/// When the search for a puzzle's solution must stop.
pub struct Limits {
    pub time: Option<Duration>,
    pub cancel: CancelToken,
}

impl Limits {
    pub fn on<'a>(&self, search: &'a mut Search) -> &'a mut Search {
        search.time_limit(self.time).cancel_on(self.cancel.clone())
    }
}

impl Sheet {
    /// `card` solves a puzzle and reports what is amiss. Without a card, the puzzle is left out.
    pub fn print<R: Reads>(
        self,
        input: &Input<R>,
        card: impl Fn(Place, &R::Puzzle, &Limits, &mut Output) -> Option<Card> + Copy + Send + 'static,
    ) -> Exit {
        let mut count = 0;
        let chunks = input.chunks().map_while(|chunk| {
            let first = count;
            count += chunk.items();
            (count <= MOST_PUZZLES).then_some(Numbered { first, chunk })
        });
        let chunks = Vec::from_iter(chunks);
        if count > MOST_PUZZLES {
            message::print(format_args!(
                "a sheet holds at most {MOST_PUZZLES} puzzles, and there are more"
            ));
            return Exit::Error;
        }
        let path = self.output.as_ref().filter(|path| path.as_os_str() != "-");
        let file =
            match path.map(|path| OutputFile::create_sparing(path, &input.arguments)).transpose() {
                Ok(file) => file,
                Err(error) => return Exit::after_failure(&error),
            };

        let (time, (cards, made)) = (self.time_limit, mpsc::channel());
        let worker =
            move |cancel| Worker { card, limits: Limits { time, cancel }, cards: cards.clone() };
        let exit = batch::run(chunks.into_iter(), self.threads.count(), input.progress(), worker);
        let cards = Vec::from_iter(BTreeMap::from_iter(made.try_iter()).into_values());
        if exit == Exit::Interrupted || cards.is_empty() {
            return exit;
        }

        let html = pages::html(&cards, self.per_page.map(usize::from), !self.no_solutions);
        let written = match file {
            Some(file) => file.finish_with(html).map_err(|error| Exit::after_failure(&error)),
            None => (io::stdout().write_all(html.as_bytes()))
                .map_err(|error| Exit::after_failed_write("the output", &error)),
        };
        exit.max(written.err().unwrap_or_default())
    }
}

/// A chunk, and how many items come before it.
struct Numbered<R: Reads> {
    first: usize,
    chunk: Chunk<R>,
}

impl<R: Reads> batch::Chunk for Numbered<R> {
    fn items(&self) -> usize {
        self.chunk.items()
    }

    fn input_bytes(&self) -> u64 {
        self.chunk.input_bytes()
    }
}

struct Worker<F> {
    card: F,
    limits: Limits,
    cards: Sender<(usize, Card)>,
}

impl<R: Reads, F> batch::Worker<Numbered<R>> for Worker<F>
where
    F: Fn(Place, &R::Puzzle, &Limits, &mut Output) -> Option<Card>,
{
    fn work(&mut self, Numbered { first, chunk }: &Numbered<R>, item: usize, output: &mut Output) {
        match chunk.item(item) {
            _ if self.limits.cancel.is_cancelled() => {}
            Item::Puzzle(place, puzzle) => {
                if let Some(card) = (self.card)(place, puzzle, &self.limits, output) {
                    _ = self.cards.send((first + item, card));
                }
                // Of what `solve` would say, only the messages are wanted.
                output.text().clear();
            }
            Item::Malformed(place, cause) => {
                output.note(Exit::Error, format_args!("{place}: {cause}"))
            }
            Item::BadFile { file, cause } => {
                output.note(Exit::Error, format_args!("{file}: {cause}"))
            }
        }
    }
}
