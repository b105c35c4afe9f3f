//! Puts a question about each puzzle to the library.

use std::path::PathBuf;
use std::time::Instant;

use crate::sudoku::{Answer, Difficulty, Technique};
use crate::{CancelToken, Limit, Search, Sudoku};
use serde_json::json;

use super::report::Report;
use super::{Options, Reveal, Style, page};
use crate::cli::batch::{self, Output};
use crate::cli::exit::Exit;
use crate::cli::steps::Page;
use crate::cli::sudoku::format::Format;
use crate::cli::sudoku::input::{Chunk, Item, read_attempt};
use crate::cli::sudoku::reply::Reply;

#[derive(Clone)]
pub enum Question {
    Hint { attempt: Option<PathBuf>, reveal: Reveal, until_placed: bool },
    Explain { html: Option<PathBuf>, inputs: Vec<PathBuf> },
    Check { attempt: PathBuf },
    Candidates { count: Option<u32> },
    Rate,
}

pub struct Worker {
    question: Question,
    options: Options,
    cancel: CancelToken,
    /// The search that proved the latest rated puzzle unique, and that puzzle.
    kept: Option<(Search, Sudoku)>,
}

impl Worker {
    pub fn new(question: Question, options: Options, cancel: CancelToken) -> Self {
        Self { question, options, cancel, kept: None }
    }

    fn answer(&mut self, report: &mut Report) -> Result<(), Limit> {
        let puzzle = report.entry.sudoku();
        if let Some(clash) = puzzle.clash() {
            report.reply.answer(&Answer::Invalid(clash));
            return Ok(());
        }
        let (attempt, manner) = match &self.question {
            Question::Explain { html, inputs } => {
                let mut ending = Ok(());
                let written = Page::create(html.as_deref(), inputs).and_then(|mut page| {
                    ending = report.explain(page.as_mut());
                    page.map_or(Ok(()), |page| page.finish(puzzle.model(), &page::start(puzzle)))
                });
                written.unwrap_or_else(|error| report.reply.output.report(&error));
                return ending;
            }
            &Question::Candidates { count } => return report.candidates(count),
            Question::Rate => return self.rate(report),
            &Question::Hint { attempt: None, reveal, until_placed } => {
                return report.hint(puzzle, (reveal, until_placed));
            }
            Question::Hint { attempt: Some(attempt), reveal, until_placed } => {
                (attempt, Some((*reveal, *until_placed)))
            }
            Question::Check { attempt } => (attempt, None),
        };
        let attempt = match read_attempt(attempt.clone(), report.entry) {
            Ok(attempt) => attempt,
            Err(refusal) => {
                report.reply.output.note(Exit::Error, refusal);
                return Ok(());
            }
        };
        match (report.mistakes(&attempt)?, manner) {
            (Some(position), Some(manner)) => report.hint(&position, manner)?,
            (Some(position), None) => report.approve(&position),
            (None, _) => {}
        }
        Ok(())
    }

    fn rate(&mut self, report: &mut Report) -> Result<(), Limit> {
        let puzzle = report.entry.sudoku();
        self.kept.take_if(|(_, searched)| !searched.shares_model_with(puzzle));
        let (search, _) = self.kept.get_or_insert_with(|| (puzzle.search(), puzzle.clone()));
        search.time_limit(self.options.time_limit).cancel_on(self.cancel.clone());
        match puzzle.solve_with(search) {
            Answer::Unique(_) => {
                let mut analysis = report.analyse(puzzle);
                let (hardest, score) = (analysis.hardest_step()?, analysis.score()?);
                let grade = hardest.map_or(Difficulty::Easy, Technique::difficulty).to_string();
                let technique = hardest.map(|technique| technique.to_string());
                let step = technique.as_deref().unwrap_or("already full");
                let words = format!("{grade} ({step}) {score:.1}");
                let object = json!({
                    "status": "unique", "difficulty": grade, "technique": technique, "score": score
                });
                report.say(words, object);
            }
            Answer::Multiple(_) => {
                report.reply.note(Exit::Success, "multiple solutions, so it has no grade");
                report.say("multiple", json!({ "status": "multiple" }));
            }
            answer => report.reply.answer(&answer),
        }
        Ok(())
    }
}

impl batch::Worker<Chunk> for Worker {
    fn work(&mut self, chunk: &Chunk, item: usize, output: &mut Output) {
        let format = if self.options.output == Style::Json { Format::Json } else { Format::Line };
        let reply = |place, entry, output| Reply::new(place, entry, format, output);
        if self.cancel.is_cancelled() {
            output.begin_placeholders();
        }
        match chunk.item(item) {
            Item::Puzzle(place, entry) => {
                let (options, cancel, started) =
                    (self.options, self.cancel.clone(), Instant::now());
                let mut reply = reply(place, Some(entry), output);
                if let Err(doubt) = options.trust.check(entry, options.time_limit, &cancel) {
                    return reply.doubt(doubt);
                }
                let mut report = Report { reply, entry, options, cancel, started };
                if let Err(limit) = self.answer(&mut report) {
                    report.reply.answer(&Answer::Unknown(limit));
                }
            }
            Item::Malformed(place, error) => reply(place, None, output).malformed(error),
            Item::BadFile { file, cause } => {
                output.note(Exit::Error, format_args!("{file}: {cause}"))
            }
        }
    }
}
