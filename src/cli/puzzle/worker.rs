//! Puts each puzzle to the library.

use std::collections::HashMap;
use std::time::Instant;

use super::input::Chunk;
use super::reply::{Format, Reply, Several};
use crate::cli::batch::{self, Output};
use crate::cli::exit::Exit;
use crate::cli::input::Item;
use crate::cli::session::Session;
use crate::puzzle::Shortcut;
use crate::{Learning, Limit, Model, NotUnique, Search, Solution};

/// What is asked of each puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Prove,
    First,
    All,
}

pub struct Worker {
    pub task: Task,
    pub format: Format,
    pub session: Session,
}

impl Worker {
    /// Tells whether the shortcut settled the puzzle, or ran into a limit.
    fn take(&self, Shortcut { model, proof }: &Shortcut, reply: &mut Reply) -> bool {
        let mut search = model.search();
        self.session.configure(search.learning(Learning::On));
        let found = search.unique();
        reply.nodes = search.stats().nodes;
        match found {
            Ok(only) if only.evaluate(proof) == Some(1) => {
                reply.solution(self.status(), model, &only)
            }
            Ok(_) | Err(NotUnique::Several(..)) => return false,
            Err(NotUnique::Stopped(limit)) => reply.stopped(limit),
            Err(NotUnique::None) => reply.no_solution(),
        }
        true
    }

    fn status(&self) -> &'static str {
        if self.task == Task::Prove { "unique" } else { "solved" }
    }

    fn answer(&self, model: &Model, search: &mut Search, started: Instant, reply: &mut Reply) {
        let time_left =
            || self.session.options.time_limit.map(|time| time.saturating_sub(started.elapsed()));
        search.time_limit(time_left());
        let found = match self.task {
            Task::Prove => search.unique(),
            Task::First | Task::All => first(search),
        };
        reply.nodes = search.stats().nodes;
        match found {
            Ok(solution) => reply.solution(self.status(), model, &solution),
            Err(NotUnique::Several(one, other)) => {
                let common = search.time_limit(time_left()).common().map(Option::unwrap_or_default);
                let common = common.map(|atoms| {
                    HashMap::from_iter(atoms.iter().map(|own| (own.var().index(), own.value())))
                });
                return reply.several(model, &Several { one, other, common });
            }
            Err(NotUnique::Stopped(limit)) => return reply.stopped(limit),
            Err(NotUnique::None) => return reply.no_solution(),
        }
        if self.task != Task::All {
            return;
        }
        loop {
            reply.output.flush();
            let next = search.time_limit(time_left()).next_solution();
            reply.nodes = search.stats().nodes;
            match next {
                Ok(Some(solution)) => reply.solution("solved", model, &solution),
                Ok(None) => return,
                Err(limit) => return reply.stopped(limit),
            }
        }
    }
}

fn first(search: &mut Search) -> Result<Solution, NotUnique> {
    search.next_solution()?.ok_or(NotUnique::None)
}

impl batch::Worker<Chunk> for Worker {
    fn work(&mut self, chunk: &Chunk, item: usize, output: &mut Output) {
        let (format, is_list) = (self.format, self.task == Task::All);
        match chunk.item(item) {
            Item::Puzzle(place, entry) => {
                let mut reply =
                    Reply { place, puzzle: Some(&entry.puzzle), format, is_list, nodes: 0, output };
                if self.session.cancel.is_cancelled() {
                    return reply.stopped(Limit::Cancelled);
                }
                // A trace is of the rules as they are worded.
                let started = Instant::now();
                let shortcut =
                    (!self.session.is_watched()).then(|| entry.puzzle.shortcut()).flatten();
                if shortcut.is_some_and(|shortcut| self.take(&shortcut, &mut reply)) {
                    return;
                }
                let model = entry.puzzle.model();
                let mut search = model.search();
                self.session.configure(&mut search);
                if self.session.begin(&mut search, place, reply.output) {
                    self.answer(&model, &mut search, started, &mut reply);
                    self.session.end(&mut search, reply.output);
                }
            }
            Item::Malformed(place, cause) => {
                Reply { place, puzzle: None, format, is_list, nodes: 0, output }.failure(
                    "malformed",
                    Exit::Error,
                    cause,
                )
            }
            Item::BadFile { file, cause } => {
                output.note(Exit::Error, format_args!("{file}: {cause}"))
            }
        }
    }
}
