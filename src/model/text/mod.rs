//! A model as text: its rules as they were written, for a person or for MiniZinc.

mod forms;
mod helpers;
mod minizinc;
mod minizinc_globals;
mod plain;
mod writer;

pub(super) use helpers::{Spelling, spell_briefly, spell_helpers};
pub use minizinc::ExportError;

use crate::domain::Domain;

/// Such as `[1, 2, 3]`.
fn list(items: impl IntoIterator<Item: ToString>) -> String {
    format!("[{}]", joined(items, ", "))
}

fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// The sets of a `permutation_of`.
fn value_sets(origin: i64, sets: &[u64]) -> impl Iterator<Item = Domain> {
    sets.iter().map(move |&set| crate::domain::ones(set).map(|bit| origin + bit as i64).collect())
}
