//! Inferences in the model's own words.

use crate::domain::Atom;
use crate::model::Model;
use crate::propagation::{Pattern, Reason};
use crate::search::{Cause, Change, Failure};

/// Such as `r4c7 ≠ 5: row 4 has 5 at r4c2`.
pub(super) fn change(model: &Model, change: &Change<'_>) -> String {
    format!("{}: {}", model.describe(change.atom()), why(model, change.cause(), &change.reason()))
}

/// Such as `row 4 has no place for 5`.
pub(super) fn failure(model: &Model, failure: &Failure<'_>) -> String {
    let why = why(model, failure.cause(), &failure.reason());
    match failure.refused() {
        Some(atom) => format!("{} leaves it no value: {why}", model.describe(atom)),
        None => why,
    }
}

fn why(model: &Model, cause: Cause<'_>, reason: &Reason) -> String {
    let name = |atom: &Atom| model.name(atom.var());
    match (cause, reason.pattern(), &**reason) {
        (Cause::Decision, ..) => "decided".to_owned(),
        (Cause::Refutation, ..) => "the other branch".to_owned(),
        (Cause::Assumption, ..) => "given".to_owned(),
        (Cause::Objective, ..) => "only a better solution will do".to_owned(),
        (Cause::Rule(rule), Some(Pattern::Taken), [holder]) => {
            format!("{rule} has {} at {}", holder.value(), name(holder))
        }
        (Cause::Rule(rule), Some(Pattern::TakenTwice), [first, second]) => {
            format!("{rule} has {} at both {} and {}", first.value(), name(first), name(second))
        }
        (Cause::Rule(rule), Some(Pattern::OnlyPlace(value)), _) => {
            format!("{rule} has no other place for {value}")
        }
        (Cause::Rule(rule), Some(Pattern::NoPlace(value)), _) => {
            format!("{rule} has no place for {value}")
        }
        (Cause::Rules(rule, partner), Some(Pattern::Confined(value)), _) => {
            format!("{rule} can have {value} only where it meets {partner}")
        }
        (Cause::Rule(rule), ..) => format!("{rule}{}", since(model, reason)),
        (Cause::Rules(rule, partner), ..) => {
            format!("{rule} and {partner}{}", since(model, reason))
        }
    }
}

fn since(model: &Model, atoms: &[Atom]) -> String {
    let atoms: Vec<String> = atoms.iter().map(|&atom| model.describe(atom)).collect();
    if atoms.is_empty() { String::new() } else { format!(", since {}", atoms.join(", ")) }
}

/// `text` with anything that could break its line or steer a terminal written as an escape.
pub(super) fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            printable.extend(character.escape_default());
        } else {
            printable.push(character);
        }
    }
    printable
}
