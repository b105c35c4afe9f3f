//! What a setter is told: conflicts, candidates and spare clues.

use crate::Limit;
use crate::sudoku::{Answer, Cell, Clue, Digits};
use serde_json::{Value, json};

use super::report::{Report, name, triple};

impl Report<'_, '_> {
    pub fn conflict(&mut self, clues: &[Clue]) {
        let objects = self.list_clues(
            match clues.len() {
                0 => "There is no solution, whatever the clues.",
                1 => "There is no solution, because of this alone:",
                _ => "There is no solution. These conflict, and would not without any one of them:",
            },
            clues,
        );
        if self.is_json() {
            self.reply.object(json!({ "status": "none", "conflict": objects }));
        }
        self.reply.note_no_solution();
    }

    pub fn candidates(&mut self, limit: Option<u32>) -> Result<(), Limit> {
        let puzzle = self.entry.sudoku();
        let mut analysis = self.analyse(puzzle);
        let Some(counts) = analysis.count_candidates(limit.unwrap_or(2))? else {
            self.reply.answer(&Answer::None);
            return Ok(());
        };
        let (candidates, deciding) = (counts.candidates(), counts.deciding_givens());
        let open = candidates.iter().filter(|digits| digits.len() > 1).count();
        self.remark(self.table(&candidates));
        self.remark(match open {
            0 => "There is one solution.".into(),
            _ => format!("There are several solutions, which differ in {open} cells."),
        });
        let cells = Vec::from_iter(puzzle.shape().cells().zip(candidates.iter().copied()));
        if let Some(limit) = limit.filter(|_| open > 0) {
            self.remark("The solutions with each candidate:");
            for &(cell, digits) in cells.iter().filter(|(_, digits)| digits.len() > 1) {
                let each = digits.iter().map(|digit| match counts.get(cell, digit) {
                    count if count == limit => format!("{} in {count}+", self.symbol(digit)),
                    count => format!("{} in {count}", self.symbol(digit)),
                });
                self.remark(format!("  {}: {}", name(cell), Vec::from_iter(each).join(", ")));
            }
        }
        if open > 0 {
            self.list_deciding(&deciding);
        }
        self.reply.output.flush();

        let spare = analysis.spare_clues()?;
        let heading = match (spare.is_empty(), open > 0 && !puzzle.variants().is_empty()) {
            (true, true) => "No given could go without adding a solution.",
            (true, false) => "No clue could go without adding a solution.",
            (false, _) => "Any one of these could go without adding a solution:",
        };
        let spare = self.list_clues(heading, &spare);
        if self.is_json() {
            let by_row = |value: &dyn Fn(Cell, u8) -> u32| {
                let each = |&(cell, digits): &(Cell, Digits)| {
                    Vec::from_iter(digits.iter().map(|digit| value(cell, digit)))
                };
                json!(Vec::from_iter(
                    cells
                        .chunks(puzzle.shape().size())
                        .map(|row| Vec::from_iter(row.iter().map(each)))
                ))
            };
            let mut object = json!({
                "status": if open == 0 { "unique" } else { "multiple" },
                "candidates": by_row(&|_, digit| digit.into()),
                "deciding": Vec::from_iter(deciding.into_iter().map(triple)),
                "spare": spare,
            });
            if limit.is_some() {
                object["counts"] = by_row(&|cell, digit| counts.get(cell, digit));
            }
            self.reply.object(object);
        }
        Ok(())
    }

    fn list_deciding(&mut self, givens: &[(Cell, u8)]) {
        self.remark(match givens {
            [] => "No one given would make it unique.",
            _ => "Any one of these givens would make it unique:",
        });
        for same in givens.chunk_by(|a, b| a.0 == b.0) {
            let digits = Vec::from_iter(same.iter().map(|&(_, digit)| self.symbol(digit)));
            self.remark(format!("  {} at {}", digits.join(" or "), name(same[0].0)));
        }
    }

    /// Lists them in words under `heading`, and gives them as JSON.
    fn list_clues(&mut self, heading: &str, clues: &[Clue]) -> Vec<Value> {
        let (lines, objects): (Vec<_>, _) = clues.iter().map(|&clue| self.clue(clue)).unzip();
        self.remark(heading);
        lines.iter().for_each(|line| self.remark(format_args!("  {line}")));
        objects
    }

    fn clue(&self, clue: Clue) -> (String, Value) {
        let puzzle = self.entry.sudoku();
        match clue {
            Clue::Given(cell) => {
                let digit = puzzle.board()[cell];
                let words = format!("the given {} at {}", self.symbol(digit), name(cell));
                (words, json!({ "given": triple((cell, digit)) }))
            }
            Clue::Pencilmarks(cell) => {
                let words = format!("the pencilmarks of {}", name(cell));
                (words, json!({ "pencilmarks": [cell.0 + 1, cell.1 + 1] }))
            }
            Clue::Variant(index) => {
                let words = puzzle.variants()[index].to_string();
                (words.clone(), json!({ "rule": words }))
            }
        }
    }

    /// A pencilmark grid, each column as wide as it must be.
    fn table(&self, candidates: &[Digits]) -> String {
        let shape = self.entry.sudoku().shape();
        let size = shape.size();
        let (box_height, box_width) = shape.boxes().unwrap_or((size, size));
        let gap = if self.symbol(size as u8).len() > 1 { "," } else { "" };
        let marks =
            |digits: &Digits| digits.iter().map(|digit| self.symbol(digit)).collect::<Vec<_>>();
        let cells: Vec<String> = candidates.iter().map(|digits| marks(digits).join(gap)).collect();
        let width = |col| cells.iter().skip(col).step_by(size).map(String::len).max().unwrap_or(0);
        let widths: Vec<usize> = (0..size).map(width).collect();

        let mut table = String::new();
        for (index, row) in cells.chunks(size).enumerate() {
            let padded: Vec<_> =
                row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
            let boxes: Vec<_> = padded.chunks(box_width).map(|cells| cells.join(" ")).collect();
            if index > 0 && index % box_height == 0 {
                let rules: Vec<_> = boxes.iter().map(|cells| "-".repeat(cells.len())).collect();
                table += &(rules.join("-+-") + "\n");
            }
            table += boxes.join(" | ").trim_end();
            table.push('\n');
        }
        table
    }
}
