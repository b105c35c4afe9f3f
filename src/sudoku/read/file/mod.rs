//! The TOML puzzle file, which can state every variant. This part tells one from other text, such as a
//! program that also starts with `name = …`.

#[cfg(feature = "toml")]
mod givens;
#[cfg(feature = "toml")]
mod rules;
#[cfg(feature = "toml")]
mod schema;
#[cfg(feature = "toml")]
mod values;

use super::entry::Outcome;
use super::{Layout, Options};
use crate::sudoku::Kind;

const MAX_BYTES: usize = 1 << 20;
/// The keys that state no variant, which a program is as likely to have.
const COMMON_KEYS: &str = "version title author rules size box symbols givens solution";
/// How the keys for rules start, generously, so that a misspelt one is refused and not passed over.
const RULES: &str = "diag region jigsaw windoku anti cage killer thermo arrow kropki sandwich knight whisper renban \
    palindrome disjoint nonconsec non-consec non_consec";

/// The key and the value of a line `key = value`, or the name of a table that starts there.
fn key(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (key, value) = match line.strip_prefix('[') {
        Some(table) => (table.trim_start_matches('[').split_once(']')?.0, ""),
        None => line.split_once('=')?,
    };
    let key = key.trim();
    let is_bare = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
    (is_bare && key.starts_with(char::is_alphabetic)).then_some((key, value.trim()))
}

fn is_rule(key: &str) -> bool {
    RULES.split_whitespace().any(|rule| key.to_ascii_lowercase().starts_with(rule))
}

/// Keys such as `sums` and `odd` are common in programs too, so they count only beside the name of a cell.
fn is_marking(key: &str) -> bool {
    key == "givens" || Kind::ALL.iter().any(|kind| kind.key() == key)
}

fn names_cell(text: &str) -> bool {
    text.split(['"', '\'']).filter_map(|word| word.strip_prefix(['r', 'R'])).any(|rest| {
        let after_row = rest.trim_start_matches(|next| matches!(next, '0'..='9' | '-'));
        after_row != rest && matches!(after_row.as_bytes(), [b'c' | b'C', b'1'..=b'9', ..])
    })
}

/// Whether a `key` outside a puzzle file sets a rule: by its name, or by a list of cells. `value` is all that follows it.
pub fn is_unheeded_rule(key: &str, value: &str) -> bool {
    let start: String = value.chars().filter(|next| !next.is_whitespace()).take(60).collect();
    let unset = ["", "false", "null", "[]", "{}", "None", "False"].iter();
    let mut rests = unset.filter_map(|unset| start.strip_prefix(unset));
    let is_set = !rests.any(|rest| rest.is_empty() || rest.starts_with([',', '}']));
    let first = start.trim_start_matches('[');
    let is_pair = first.split(']').next().is_some_and(|list| {
        list.split(',').count() == 2 && list.split(',').all(|number| number.parse::<u8>().is_ok())
    });
    let lists_cells =
        start.starts_with('[') && names_cell(&start) || start.starts_with("[[") && is_pair;
    let is_about_play =
        ["solution", "step", "move", "hint"].iter().any(|word| key.to_lowercase().contains(word));
    // Regions that follow their grid are read in any form.
    is_set && !key.starts_with("region") && (is_rule(key) || lists_cells && !is_about_play)
}

pub fn unheeded(rule: &str) -> String {
    format!("only a TOML puzzle file can state a rule such as `{rule}`")
}

/// A refusal, if a line of some other text sets a rule as TOML would.
pub fn stray_rule(line: &str) -> Option<String> {
    let (rule, _) = key(line).filter(|&(key, value)| is_unheeded_rule(key, value))?;
    Some(unheeded(rule) + ", so any puzzle beside it is read without it")
}

/// Whether it starts or ends a block of code in Markdown.
pub fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// The text so far of what may be a puzzle file.
#[derive(Default)]
pub struct Draft {
    first_line: usize,
    text: String,
    is_puzzle_file: bool,
    has_other_keys: bool,
    /// Whether it has more than keys with plain values.
    has_other_lines: bool,
    has_size: bool,
    has_marking: bool,
}

impl Draft {
    /// An empty draft, if a puzzle file could start with this line.
    pub fn begin(first_line: usize, line: &str, layout: Option<Layout>) -> Option<Self> {
        let is_puzzle_file = layout == Some(Layout::Toml);
        let could_be = layout.is_none()
            && key(line)
                .is_some_and(|(key, _)| !line.starts_with('[') || is_rule(key) || is_marking(key));
        (is_puzzle_file || could_be).then(|| Self { first_line, is_puzzle_file, ..Self::default() })
    }

    pub fn push(&mut self, line: &str) {
        let line = if is_fence(line) { "" } else { line };
        if let Some((key, value)) = key(line) {
            let is_list = value.starts_with('[') || value.starts_with("np.");
            self.is_puzzle_file |= (is_rule(key) && !(key.starts_with("region") && is_list))
                || (key == "givens" && !is_list)
                || key == "box" && value.starts_with(['"', '\''])
                || (key == "version" && value.parse::<u8>().is_ok())
                || matches!(value, "true" | "false");
            self.has_size |= key == "size";
            self.has_marking |= is_marking(key);
            self.has_other_keys |= !COMMON_KEYS.split(' ').any(|common| common == key);
            self.has_other_lines |= is_list;
        } else if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            self.has_other_lines = true;
        }
        self.is_puzzle_file |= self.has_marking && names_cell(line);
        if !self.is_too_long() {
            self.text.extend([line.trim_start_matches('\u{feff}'), "\n"]);
        }
    }

    pub fn is_too_long(&self) -> bool {
        self.text.len() > MAX_BYTES
    }

    pub fn is_puzzle_file(&self) -> bool {
        self.is_puzzle_file || (self.has_size && !self.has_other_lines)
    }

    pub fn may_become_puzzle_file(&self) -> bool {
        self.is_puzzle_file || self.has_marking || !(self.has_other_keys || self.has_other_lines)
    }

    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.first_line..).zip(self.text.lines())
    }

    pub fn read(&self, options: &Options) -> Outcome {
        if self.is_too_long() {
            let cause = format!("a puzzle file may have {MAX_BYTES} bytes at most");
            return Err(Layout::Toml.error(self.first_line, cause));
        }
        self.parse(options)
    }

    #[cfg(not(feature = "toml"))]
    fn parse(&self, _: &Options) -> Outcome {
        Err(Layout::Toml.error(self.first_line, "reading a puzzle file needs the `toml` feature"))
    }
}
