//! What a setter is told: conflicts, candidates and spare clues.

use crate::Limit;
use crate::sudoku::{Answer, Clue, Digits};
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

    pub fn candidates(&mut self) -> Result<(), Limit> {
        let puzzle = self.entry.sudoku();
        let mut analysis = self.analyse(puzzle);
        let Some(candidates) = analysis.candidates()?.map(<[_]>::to_vec) else {
            self.reply.answer(&Answer::None);
            return Ok(());
        };
        let open = candidates.iter().filter(|digits| digits.len() > 1).count();
        self.remark(self.table(&candidates));
        self.remark(match open {
            0 => "There is one solution.".into(),
            _ => format!("There are several solutions, which differ in {open} cells."),
        });
        self.reply.output.flush();

        let spare = analysis.spare_clues()?;
        let heading = match (spare.is_empty(), open > 0 && !puzzle.variants().is_empty()) {
            (true, true) => "No given could go without adding a solution.",
            (true, false) => "No clue could go without adding a solution.",
            (false, _) => "Any one of these could go without adding a solution:",
        };
        let spare = self.list_clues(heading, &spare);
        if self.is_json() {
            let cells: Vec<Vec<u8>> = candidates.iter().map(|cell| cell.iter().collect()).collect();
            let rows: Vec<_> = cells.chunks(puzzle.shape().size()).collect();
            let status = if open == 0 { "unique" } else { "multiple" };
            self.reply.object(json!({ "status": status, "candidates": rows, "spare": spare }));
        }
        Ok(())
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
