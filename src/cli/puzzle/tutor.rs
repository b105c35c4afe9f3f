//! What a player is told: steps, mistakes and scores.

use std::fmt::Display;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::input::Chunk;
use super::player::Options;
use super::reply::{Format, Reply};
use crate::cli::batch::{self, Output};
use crate::cli::exit::Exit;
use crate::cli::input::Item;
use crate::cli::steps::{self, Page, Record, Reveal, Style};
use crate::explain::{Explanation, Step, Verdict, list, rating};
use crate::puzzle::{Entry, name};
use crate::{Atom, CancelToken, Filling, Limit, Model, NotUnique, Relation, Var};

#[derive(Clone)]
pub enum Question {
    Hint { reveal: Reveal, until_placed: bool },
    Explain { html: Option<PathBuf>, input: PathBuf },
    Check,
    Rate,
}

pub struct Tutor {
    pub question: Question,
    pub attempt: Option<Entry>,
    pub options: Options,
    pub cancel: CancelToken,
}

/// What is said about one puzzle.
struct Lesson<'a, 'b> {
    model: &'a Model,
    explanation: Explanation,
    reply: Reply<'a, 'b>,
}

impl batch::Worker<Chunk> for Tutor {
    fn work(&mut self, chunk: &Chunk, item: usize, output: &mut Output) {
        let format = if self.options.output == Style::Json { Format::Json } else { Format::Line };
        let reply = |place, puzzle, output| Reply {
            place,
            puzzle,
            format,
            is_list: false,
            nodes: 0,
            output,
        };
        let (place, entry) = match chunk.item(item) {
            Item::Puzzle(place, entry) => (place, entry),
            Item::Malformed(place, cause) => {
                return reply(place, None, output).failure("malformed", Exit::Error, cause);
            }
            Item::BadFile { file, cause } => {
                return output.note(Exit::Error, format_args!("{file}: {cause}"));
            }
        };
        let attempt = self.attempt.as_ref().unwrap_or(entry);
        if attempt.puzzle.link() != entry.puzzle.link() {
            return output
                .note(Exit::Error, format_args!("{place}: the attempt is of another puzzle"));
        }
        let model = &entry.puzzle.model();
        let mut lesson = Lesson {
            model,
            explanation: model.explain(),
            reply: reply(place, Some(&entry.puzzle), output),
        };
        lesson.explanation.time_limit(self.options.time_limit).cancel_on(self.cancel.clone());
        if let Err(limit) = self.answer(&mut lesson, &attempt.filling) {
            lesson.reply.stopped(limit);
        }
    }
}

impl Tutor {
    fn answer(&self, lesson: &mut Lesson, attempt: &Filling) -> Result<(), Limit> {
        match &self.question {
            Question::Rate => {
                let mut search = lesson.model.search();
                match search
                    .time_limit(self.options.time_limit)
                    .cancel_on(self.cancel.clone())
                    .unique()
                {
                    Ok(_) => lesson.rate()?,
                    Err(NotUnique::Several(..)) => {
                        lesson.reply.note(Exit::Success, "multiple solutions, so it has no score");
                        lesson.say("multiple", json!({ "status": "multiple" }));
                    }
                    Err(NotUnique::None) => lesson.reply.no_solution(),
                    Err(NotUnique::Stopped(limit)) => return Err(limit),
                }
            }
            Question::Explain { html, input } => {
                match Page::create(html.as_deref(), std::slice::from_ref(input)) {
                    Ok(mut page) => {
                        let ending = lesson.explain(page.as_mut());
                        if let Some(Err(error)) = page.map(|page| page.finish(lesson.model, &[])) {
                            lesson.reply.output.report(&error);
                        }
                        return ending;
                    }
                    Err(error) => lesson.reply.output.report(&error),
                }
            }
            Question::Check | Question::Hint { .. } => {
                match (lesson.mistakes(attempt)?, &self.question) {
                    (None, _) => {}
                    (Some(entries), &Question::Hint { reveal, until_placed })
                        if !lesson.is_solved(&entries)? =>
                    {
                        lesson.explanation.knowing(entries);
                        lesson.hint(reveal, until_placed)?;
                    }
                    (Some(entries), _) => lesson.approve(&entries)?,
                }
            }
        }
        Ok(())
    }
}

impl Lesson<'_, '_> {
    fn is_json(&self) -> bool {
        self.reply.format == Format::Json
    }

    fn say(&mut self, words: impl Display, object: Value) {
        if self.is_json() { self.reply.output.json(&object) } else { self.line(words) }
    }

    fn line(&mut self, words: impl Display) {
        self.reply.output.text().extend(format!("{words}\n").bytes());
    }

    fn step(&mut self, words: impl Display, step: &Step) {
        if self.is_json() {
            self.reply.output.json(&Record::new(self.model, step))
        } else {
            self.line(words)
        }
        self.reply.output.flush();
    }

    fn rate(&mut self) -> Result<(), Limit> {
        let costs = self
            .explanation
            .by_ref()
            .map(|step| Ok(step?.cost))
            .collect::<Result<Vec<u32>, Limit>>()?;
        let (steps, hardest, score) = (costs.len(), costs.iter().copied().max(), rating(costs));
        self.say(
            format_args!("{score:.1}"),
            json!({ "status": "unique", "score": score, "steps": steps, "hardest": hardest }),
        );
        Ok(())
    }

    fn explain(&mut self, mut page: Option<&mut Page>) -> Result<(), Limit> {
        for number in 1.. {
            let Some(step) = self.explanation.next().transpose()? else { break };
            self.step(steps::line(number, &step), &step);
            let is_conflict = step.is_conflict();
            page.iter_mut().for_each(|page| page.steps.push(step.clone()));
            if is_conflict {
                self.reply.output.set_exit(Exit::NoSolution);
                return Ok(());
            }
        }
        if !self.is_json() {
            let open = self
                .model
                .shown_vars()
                .into_iter()
                .filter(|&var| self.explanation.value(var).is_none());
            let drawing = self.model.drawing(|var| self.explanation.value(var)).doubting(open);
            self.line(format_args!("\n{}", drawing.to_string().trim_end()));
        }
        self.note_dead_end();
        Ok(())
    }

    fn note_dead_end(&mut self) {
        if !self.explanation.is_complete() {
            self.reply.note(Exit::Success, "multiple solutions; nothing more is forced");
        }
    }

    fn hint(&mut self, reveal: Reveal, until_placed: bool) -> Result<(), Limit> {
        while let Some(step) = self.explanation.next().transpose()? {
            let is_placing = |atom: &Atom| atom.relation() == Relation::Equal && atom.value() != 0;
            let is_last =
                !until_placed || step.concludes.iter().chain(&step.leaves).any(is_placing);
            let mut places = Vec::from_iter(
                step.concludes.iter().map(|atom| self.model.name(atom.var()).to_owned()),
            );
            places.dedup();
            let rules = Vec::from_iter(step.rules.iter().map(ToString::to_string));
            let look = format!("Look at {}", list(places.clone()));
            match reveal {
                Reveal::All => self.step(&step, &step),
                Reveal::Where => self.say(format_args!("{look}."), json!({ "where": places })),
                Reveal::Rules => {
                    let quoted = list(rules.iter().map(|rule| format!("“{rule}”")).collect());
                    self.say(
                        format_args!("{look}, and use {quoted}."),
                        json!({ "where": places, "rules": rules }),
                    );
                }
            }
            if is_last {
                return Ok(());
            }
        }
        self.note_dead_end();
        Ok(())
    }

    /// Reports what is wrong with `attempt`, or else gives its entries.
    fn mistakes(&mut self, attempt: &Filling) -> Result<Option<Vec<Atom>>, Limit> {
        let (entries, strays) = self.model.entries(attempt);
        let ends = |(a, b)| format!("the line from {} to {}", name(a), name(b));
        let lines = strays.lines.into_keys().chain(strays.sides.into_keys()).map(ends);
        let strays = Vec::from_iter(
            strays
                .cells
                .into_keys()
                .map(|cell| format!("the entry at {}", name(cell)))
                .chain(lines),
        );
        let (status, wrong) = match self.explanation.check(&entries)? {
            Verdict::Right if strays.is_empty() => return Ok(Some(entries)),
            Verdict::Right => ("wrong", Vec::new()),
            Verdict::Wrong(wrong) => ("wrong", wrong),
            Verdict::Incompatible(entries) => ("incompatible", entries),
            Verdict::NoSolution => {
                self.reply.no_solution();
                return Ok(None);
            }
        };
        let said = Vec::from_iter(wrong.iter().map(|&entry| self.model.describe(entry)));
        let mut lines = match status {
            "wrong" => {
                Vec::from_iter(said.iter().map(|entry| format!("It is wrong that {entry}.")))
            }
            _ => vec![format!("These cannot all be right, though each could be: {}.", list(said))],
        };
        lines.extend(strays.iter().map(|stray| format!("The puzzle has no place for {stray}.")));
        self.say(lines.join("\n"), json!({ "status": status, "entries": steps::facts(self.model, &wrong), "strays": strays }));
        self.reply.output.set_exit(Exit::NoSolution);
        Ok(None)
    }

    /// A player need not mark what stays empty.
    fn is_solved(&self, entries: &[Atom]) -> Result<bool, Limit> {
        let known = [entries, self.model.givens()].concat();
        let is_blank = |var: &Var| known.iter().all(|entry| entry.var().index() != var.index());
        let blanks =
            self.model.shown_vars().into_iter().filter(is_blank).map(|var| Atom::equal(var, 0));
        self.explanation.admits(&Vec::from_iter(entries.iter().copied().chain(blanks)))
    }

    fn approve(&mut self, entries: &[Atom]) -> Result<(), Limit> {
        let (status, words) = match self.is_solved(entries)? {
            true => ("solved", "Solved, with no mistakes."),
            false => ("right", "No mistakes so far."),
        };
        self.say(words, json!({ "status": status, "entries": [], "strays": [] }));
        Ok(())
    }
}
