//! What a player is told: steps and mistakes.

use crate::sudoku::{Answer, Cell, Hint, Verdict};
use crate::{Limit, Sudoku};
use serde::Serialize;
use serde_json::json;

use super::page;
use super::report::{Report, name, triple};
use crate::cli::exit::Exit;
use crate::cli::steps::{Page, Reveal};
use crate::cli::sudoku::format::Format;
use crate::explain::list;

#[derive(Serialize)]
struct StepRecord {
    technique: String,
    placed: Vec<[usize; 3]>,
    removed: Vec<[usize; 3]>,
    text: String,
}

impl Report<'_, '_> {
    pub fn hint(
        &mut self,
        position: &Sudoku,
        (reveal, until_placed): (Reveal, bool),
    ) -> Result<(), Limit> {
        let mut analysis = self.analyse(position);
        for hint in analysis.hints() {
            let hint = hint?;
            if reveal == Reveal::All {
                self.step("", &hint)
            } else {
                self.nudge(&hint, reveal)
            }
            if !until_placed || !hint.placed().is_empty() {
                return Ok(());
            }
        }
        if analysis.candidates()?.is_none() {
            self.reply.answer(&Answer::None);
        } else if position.board().digits().contains(&0) {
            self.note_dead_end();
        } else {
            self.approve(position);
        }
        Ok(())
    }

    pub fn explain(&mut self, mut page: Option<&mut Page>) -> Result<(), Limit> {
        let mut analysis = self.analyse(self.entry.sudoku());
        if let Some(clues) = analysis.conflict()? {
            self.conflict(&clues);
            return Ok(());
        }
        let mut hints = analysis.hints();
        for (number, hint) in (1..).zip(&mut hints) {
            let hint = hint?;
            self.step(&format!("{number:>3}. "), &hint);
            page.iter_mut().for_each(|page| {
                page.steps.push(page::step(self.entry.sudoku(), &hint, sentence(&hint)))
            });
        }
        if !self.is_json() {
            Format::Pretty.write_board(
                hints.board(),
                self.entry.symbols(),
                self.reply.output.text(),
            );
        }
        if hints.board().digits().contains(&0) {
            self.note_dead_end();
        }
        Ok(())
    }

    /// Reports what is wrong with `attempt`, or else gives the position that it has reached.
    pub fn mistakes(&mut self, attempt: &Sudoku) -> Result<Option<Sudoku>, Limit> {
        let puzzle = self.entry.sudoku();
        let (status, cells) = match self.analyse(puzzle).check(attempt)? {
            Verdict::Right(position) => return Ok(Some(position)),
            Verdict::Wrong(cells) => {
                cells.iter().for_each(|&cell| self.remark(self.mistake(cell, attempt)));
                ("wrong", cells)
            }
            Verdict::Incompatible(cells) => {
                let names = cells.iter().map(|&cell| name(cell)).collect::<Vec<_>>().join(", ");
                self.remark(format_args!(
                    "These cannot all be right, though each could be: {names}."
                ));
                ("incompatible", cells)
            }
            _ => {
                self.reply.answer(&Answer::None);
                return Ok(None);
            }
        };
        if self.is_json() {
            let entries = cells.iter().map(|&cell| triple((cell, attempt.board()[cell])));
            self.reply.object(json!({ "status": status, "entries": entries.collect::<Vec<_>>() }));
        }
        self.fail();
        Ok(None)
    }

    pub fn approve(&mut self, position: &Sudoku) {
        let blank = position.board().digits().iter().filter(|&&digit| digit == 0).count();
        let (status, words) = match blank {
            0 => ("solved", "Solved, with no mistakes.".into()),
            1 => ("right", "No mistakes so far; 1 cell to go.".into()),
            _ => ("right", format!("No mistakes so far; {blank} cells to go.")),
        };
        self.say(words, json!({ "status": status, "entries": [], "blank": blank }));
    }

    fn mistake(&self, cell: Cell, attempt: &Sudoku) -> String {
        let name = name(cell);
        match (attempt.board()[cell], self.entry.sudoku().board()[cell]) {
            (0, _) => format!("{name} is wrong: its pencilmarks lack the right digit."),
            (entry, 0) => format!("{name} is wrong: it is not {}.", self.symbol(entry)),
            (entry, given) => {
                let (entry, given) = (self.symbol(entry), self.symbol(given));
                format!("{name} is wrong: it is given as {given}, not {entry}.")
            }
        }
    }

    fn step(&mut self, prefix: &str, hint: &Hint) {
        let (technique, text) = (hint.technique().to_string(), hint.to_string());
        if self.is_json() {
            let [placed, removed] = [hint.placed(), hint.removed()]
                .map(|list| list.iter().copied().map(triple).collect());
            let record = StepRecord { technique, placed, removed, text };
            self.reply.object(record);
        } else {
            self.reply.line(format_args!("{prefix}{}", sentence(hint)));
        }
        self.reply.output.flush();
    }

    fn nudge(&mut self, hint: &Hint, reveal: Reveal) {
        let mut cells = Vec::from_iter(hint.placed().iter().chain(hint.removed()).map(|own| own.0));
        cells.dedup();
        let look = format!("Look at {}", list(cells.iter().copied().map(name).collect()));
        let (cells, technique) = (
            Vec::from_iter(cells.iter().map(|cell| [cell.0 + 1, cell.1 + 1])),
            hint.technique().to_string(),
        );
        match reveal {
            Reveal::Where => self.say(format_args!("{look}."), json!({ "where": cells })),
            _ => self.say(
                format_args!("{look}, and use: {technique}."),
                json!({ "where": cells, "technique": technique }),
            ),
        }
    }

    fn note_dead_end(&mut self) {
        self.reply.note(Exit::Success, "multiple solutions; no further digit is forced");
    }
}

fn sentence(hint: &Hint) -> String {
    let technique = hint.technique().to_string();
    let (initial, rest) = technique.split_at(1);
    format!("{}{rest}: {hint}", initial.to_uppercase())
}
