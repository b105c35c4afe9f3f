//! Reads the answer that someone expected.

use super::names::Names;
use super::{QueryError, counted};
use crate::domain::Var;
use crate::trace::Header;

type Answer = Vec<(Var, i64)>;

/// A line's number, and its text.
type Numbered<'a> = (usize, &'a str);

impl Header {
    /// Reads values for some or all of the variables, for [`why_not`](crate::trace::Trace::why_not).
    ///
    /// The text is either items such as `x=3 pet=Zebra`, or a plain list with a value for each cell
    /// of the grid in reading order (without a grid, for each declared variable). In a list, single
    /// digits need no spaces between them, and `.` leaves a value open, as does a `0` that no
    /// variable can take.
    ///
    /// # Errors
    /// If it is neither, or names a variable or a value that the trace does not have.
    pub fn parse_answer(&self, text: &str) -> Result<Vec<(Var, i64)>, QueryError> {
        let is_ruler =
            |line: &str| line.chars().all(|mark| is_border(mark) || "-+=".contains(mark));
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let lines: Vec<Numbered<'_>> =
            lines.filter(|(_, line)| !is_ruler(line) && !line.starts_with("# ")).collect();
        let reading =
            Reading { header: self, names: Names::of(self), has_lines: text.contains('\n') };
        let answer = if lines.iter().any(|(_, line)| line.contains('=')) {
            reading.items(&lines)
        } else {
            reading.list(&lines)
        };
        answer.map_err(QueryError::Invalid)
    }
}

struct Reading<'a> {
    header: &'a Header,
    names: Names<'a>,
    has_lines: bool,
}

impl Reading<'_> {
    fn items(&self, lines: &[Numbered<'_>]) -> Result<Answer, String> {
        let mut answer = Vec::new();
        for &(number, line) in lines {
            let mut rest = line.trim_matches(is_separator);
            while !rest.is_empty() {
                let (item, after) = self.item(rest).map_err(|cause| self.at(number, cause))?;
                answer.push(item);
                rest = after.trim_start_matches(is_separator);
            }
        }
        Ok(answer)
    }

    /// The item that `text` begins with, and what follows it. A name may hold spaces, commas and `=`.
    fn item<'t>(&self, text: &'t str) -> Result<((Var, i64), &'t str), String> {
        let read = |at: usize| {
            let after = text[at + 1..].trim_start();
            let (value, rest) = after.split_once(is_separator).unwrap_or((after, ""));
            self.names.assignment(&text[..at], value).map(|item| (item, rest))
        };
        let signs = || text.match_indices('=').map(|(at, _)| at);
        let known = || signs().filter(|&at| self.names.has(&text[..at]));
        known().find_map(|at| read(at).ok()).map(Ok).unwrap_or_else(|| {
            let sign = known().next().or(signs().next());
            read(sign.ok_or_else(|| format!("{text:?} is not of the form name=value"))?)
        })
    }

    fn list(&self, lines: &[Numbered<'_>]) -> Result<Answer, String> {
        let variables = &self.header.variables;
        let declared = || (0..variables.len()).filter(|&var| !variables[var].is_helper).collect();
        let cells: Vec<usize> =
            self.header.board.as_ref().map_or_else(declared, |board| board.cells.clone());
        let domains = || cells.iter().map(|&cell| &variables[cell].domain);
        let words = lines.iter().flat_map(|&(number, line)| {
            line.split(is_border).filter(|word| !word.is_empty()).map(move |word| (number, word))
        });
        let mut words: Vec<Numbered<'_>> = words.collect();
        let is_digits = |word: &str| word.chars().all(|mark| mark.is_ascii_digit() || mark == '.');
        if words.len() != cells.len()
            && words.iter().all(|(_, word)| is_digits(word))
            && domains().flat_map(|domain| domain.bounds()).all(|(min, max)| min >= 0 && max <= 9)
        {
            let digits = words.iter().flat_map(|&(number, word)| {
                (0..word.len()).map(move |at| (number, &word[at..=at]))
            });
            words = digits.collect();
        }
        if words.len() != cells.len() {
            let (wanted, found) = (counted(cells.len(), "value"), words.len());
            return Err(format!(
                "expected name=value items or a list of {wanted}, but found {found}"
            ));
        }
        let zero_is_open = !domains().any(|domain| domain.contains(0));
        let given = cells.iter().zip(words).filter(|(_, (_, word))| match *word {
            "0" => !zero_is_open,
            word => word != ".",
        });
        given
            .map(|(&cell, (number, word))| {
                let var = self.header.var(cell);
                Ok((var, self.names.value(var, word).map_err(|cause| self.at(number, cause))?))
            })
            .collect()
    }

    fn at(&self, line: usize, cause: String) -> String {
        if self.has_lines { format!("line {line}: {cause}") } else { cause }
    }
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || mark == ',' || mark == ';'
}

/// Whether it may stand between the cells of a grid.
fn is_border(mark: char) -> bool {
    is_separator(mark) || matches!(mark, '|' | '[' | ']' | '─'..='╿')
}
