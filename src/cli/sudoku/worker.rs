//! Puts each puzzle to the library.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::sudoku::{Answer, Entry, Layout};
use crate::{Limit, Search, Sudoku};

use super::format::Format;
use super::input::{Chunk, Item, Place};
use super::reply::Reply;
use super::trust::Trust;
use crate::cli::batch::{self, Output};
use crate::cli::exit::Exit;
use crate::cli::session::Session;

/// How long `--all` may hold a solution back in the hope of printing more at once.
const LISTING_DELAY: Duration = Duration::from_millis(20);

/// A count that takes more nodes than this is worth the start of threads.
const NODES_ALONE: u64 = 10_000;

/// Counts that use all threads take turns.
static ALL_THREADS: Mutex<()> = Mutex::new(());

/// What is asked of each puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Prove,
    First,
    All,
    Count { limit: Option<u64> },
}

pub struct Worker {
    task: Task,
    format: Option<Format>,
    trust: Trust,
    session: Session,
    search: Search,
    /// A puzzle that `search` is for.
    searched: Sudoku,
    /// Whether so few puzzles arrived together that some threads have none.
    has_idle_threads: bool,
    threads: usize,
}

impl Worker {
    /// Without a `format`, each answer takes the shape of its puzzle.
    pub fn new(task: Task, format: Option<Format>, trust: Trust, session: Session) -> Self {
        let searched = Sudoku::empty();
        let (search, has_idle_threads) = (searched.search(), false);
        let threads = if session.study.is_empty() { session.options.threads() } else { 1 };
        let mut worker =
            Self { task, format, trust, session, search, searched, has_idle_threads, threads };
        worker.configure_search();
        worker
    }

    fn configure_search(&mut self) {
        self.session.configure(&mut self.search);
        if let Task::Count { limit } = self.task {
            self.search.solution_limit(limit);
        }
    }

    /// Puzzles that share a model share a search, which is costly to set up.
    fn prepare_for(&mut self, sudoku: &Sudoku) {
        if !sudoku.shares_model_with(&self.searched) {
            (self.search, self.searched) = (sudoku.search(), sudoku.clone());
            self.configure_search();
        }
    }

    fn begin_reply<'a, 'b>(
        &self,
        place: Place<'a>,
        layout: Layout,
        entry: Option<&'a Entry>,
        output: &'a mut Output<'b>,
    ) -> Reply<'a, 'b> {
        let format = self.format.unwrap_or(layout.into());
        let is_list = self.task == Task::All;
        if self.session.cancel.is_cancelled() {
            output.begin_placeholders();
        }
        if is_list && format != Format::Json {
            output.text().push(b'\n');
        }
        Reply { is_list, ..Reply::new(place, entry, format, output) }
    }

    /// Vouching for a link proves it unique, which may be all that was asked.
    fn answer_doubted(&mut self, entry: &Entry, reply: &mut Reply) {
        let is_enough = self.task == Task::Prove && !self.session.is_watched();
        let vouched = match is_enough {
            true => {
                entry.vouch(&mut self.search).inspect(|_| reply.nodes = self.search.stats().nodes)
            }
            false => self
                .trust
                .check(entry, self.session.options.time_limit, &self.session.cancel)
                .map(|()| None),
        };
        match vouched {
            Ok(Some(board)) => reply.answer(&Answer::Unique(board)),
            Ok(None) => self.answer_as_asked(entry.sudoku(), reply),
            Err(doubt) => reply.doubt(doubt),
        }
    }

    fn answer_as_asked(&mut self, sudoku: &Sudoku, reply: &mut Reply) {
        if !self.session.is_watched() {
            self.answer(sudoku, reply);
        } else if self.session.begin(&mut self.search, reply.place, reply.output) {
            self.answer(sudoku, reply);
            self.session.end(&mut self.search, reply.output);
        }
    }

    fn answer(&mut self, sudoku: &Sudoku, reply: &mut Reply) {
        let answer = match self.task {
            Task::Prove => sudoku.solve_telling(&mut self.search, || {
                reply.note(
                    Exit::Success,
                    "multiple solutions; looking for the smallest in reading order",
                );
                reply.output.flush();
            }),
            Task::First => sudoku.first_with(&mut self.search),
            Task::All => return self.list(sudoku, reply),
            Task::Count { .. } => return self.count(sudoku, reply),
        };
        reply.nodes = self.search.stats().nodes;
        reply.answer(&answer);
    }

    fn list(&mut self, sudoku: &Sudoku, reply: &mut Reply) {
        if let Some(clash) = sudoku.clash() {
            return reply.answer(&Answer::Invalid(clash));
        }
        // The search pauses now and then, at a time limit of ours, to let out what it has found.
        let started = Instant::now();
        let time_limit = self.session.options.time_limit.unwrap_or(Duration::MAX);
        let until_pause = || time_limit.saturating_sub(started.elapsed()).min(LISTING_DELAY);
        sudoku.load(&mut self.search).time_limit(until_pause());
        loop {
            let next = self.search.next_solution();
            reply.nodes = self.search.stats().nodes;
            match next {
                Ok(Some(solution)) => {
                    reply.answer(&Answer::Solved(sudoku.read(&solution)));
                    reply.output.flush_if_full();
                }
                Ok(None) if self.search.stats().solutions == 0 => {
                    return reply.answer(&Answer::None);
                }
                Ok(None) => return,
                Err(Limit::Time) if started.elapsed() < time_limit => {
                    reply.output.flush();
                    self.search.time_limit(until_pause());
                }
                Err(limit) => return reply.answer(&Answer::Unknown(limit)),
            }
        }
    }

    fn count(&mut self, sudoku: &Sudoku, reply: &mut Reply) {
        if let Some(clash) = sudoku.clash() {
            reply.note(Exit::NoSolution, reply.describe(&clash));
            return reply.line(0);
        }
        let (count, found) = self.count_on_enough_threads(sudoku);
        match count {
            Ok(0) => {
                reply.note_no_solution();
                reply.line(0);
            }
            Ok(count) => reply.line(count),
            Err(Limit::Cancelled) => reply.answer(&Answer::Unknown(Limit::Cancelled)),
            Err(limit) => {
                reply.note(Exit::Limit, limit);
                reply.line(format_args!("{found}+"));
            }
        }
    }

    /// Gives the count, and the solutions found if there is none.
    fn count_on_enough_threads(&mut self, sudoku: &Sudoku) -> (Result<u64, Limit>, u64) {
        let count = |search: &mut Search| (sudoku.load(search).count(), search.stats().solutions);
        let alone = count(self.search.node_limit(self.has_idle_threads.then_some(NODES_ALONE)));
        if alone.0 != Err(Limit::Nodes) {
            return alone;
        }
        let _turn = ALL_THREADS.lock().unwrap_or_else(PoisonError::into_inner);
        let together = count(self.search.node_limit(None).threads(self.threads));
        self.search.threads(1);
        together
    }
}

impl batch::Worker<Chunk> for Worker {
    fn work(&mut self, chunk: &Chunk, item: usize, output: &mut Output) {
        match chunk.item(item) {
            Item::Puzzle(place, entry) => {
                let sudoku = entry.sudoku();
                self.prepare_for(sudoku);
                self.has_idle_threads = batch::Chunk::items(chunk) < self.threads;
                let mut reply = self.begin_reply(place, entry.layout(), Some(entry), output);
                if self.session.cancel.is_cancelled() {
                    reply.answer(&Answer::Unknown(Limit::Cancelled));
                } else if self.trust.doubts(entry) {
                    self.answer_doubted(entry, &mut reply);
                } else {
                    self.answer_as_asked(sudoku, &mut reply);
                }
            }
            Item::Malformed(place, error) => {
                self.begin_reply(place, error.layout(), None, output).malformed(error)
            }
            Item::BadFile { file, cause } => {
                output.note(Exit::Error, format_args!("{file}: {cause}"))
            }
        }
    }
}
