//! What one rule of a variant removes on its own.

use super::probe::Probe;
use super::{Hint, Position, Technique};
use crate::Limit;
use crate::sudoku::Variant;
use crate::sudoku::budget::Budget;

pub(super) fn find(
    position: &Position,
    probe: &mut Probe,
    budget: &Budget,
) -> Result<Option<Hint>, Limit> {
    Ok(probe.first_rule(position, budget)?.map(|(rule, removed)| {
        Hint::removing(Technique::VariantRule, removed, &reminder(&rule, position), &position.words)
    }))
}

/// What the model's rule of this name asks.
fn reminder(rule: &str, position: &Position) -> String {
    let [least, most] = [1, position.size() as u8].map(|digit| position.words.digit(digit));
    match position.sudoku.variants().iter().find(|variant| variant.to_string() == rule) {
        Some(Variant::Cage { sum: Some(sum), .. }) => {
            format!("The digits of {rule} differ, and add up to {sum}.")
        }
        Some(Variant::Thermometer(_)) => format!("The digits rise along {rule}."),
        Some(Variant::Arrow { .. }) => {
            format!("The digits on {rule} add up to the one in its circle.")
        }
        Some(Variant::WhiteDot(..)) => format!("The digits at {rule} differ by 1."),
        Some(Variant::BlackDot(..)) => format!("One digit at {rule} is twice the other."),
        Some(Variant::RowSandwich { sum, .. } | Variant::ColumnSandwich { sum, .. }) => {
            format!("For {rule}, the digits between {least} and {most} add up to {sum}.")
        }
        // Only the sums that cages imply are named by an equation.
        _ if rule.contains('=') => format!("The cages imply that {rule}."),
        _ => format!("Consider {rule}."),
    }
}
