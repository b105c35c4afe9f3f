//! What one rule of a variant removes. These steps read the puzzle's model, and so work for any
//! variant.

mod combinations;
mod general;
mod wording;

use self::combinations::Filler;
use super::probe::{Narrowing, Probe};
use super::{Hint, Position, Technique};
use crate::Limit;
use crate::explain::Explanation;

/// What the steps of one puzzle keep from one to the next. Each part is made when it is first needed.
#[derive(Default)]
pub(super) struct VariantSteps {
    probe: Option<Probe>,
    fillers: Option<Vec<Filler>>,
    explanation: Option<Explanation>,
}

impl VariantSteps {
    /// What the first rule to propagate removes, with no regard to the houses.
    pub fn lone_rule(&mut self, position: &Position) -> Result<Option<Hint>, Limit> {
        Ok(self.first_rule(position)?.map(|(rule, removed)| {
            wording::hint(Technique::VariantRule, &rule, removed, None, position)
        }))
    }

    /// As [`lone_rule`](Self::lone_rule), with all else that the rule removes within its houses.
    pub fn rule_in_houses(&mut self, position: &Position) -> Result<Option<Hint>, Limit> {
        let Some((rule, removed)) = self.first_rule(position)? else { return Ok(None) };
        if let Some(filler) = self.fillers(position).iter_mut().find(|filler| filler.name == rule)
            && let Some(hint) = step(filler, Technique::VariantRule, position)?
            && removed.iter().all(|candidate| hint.removed().contains(candidate))
        {
            return Ok(Some(hint));
        }
        Ok(Some(wording::hint(Technique::VariantRule, &rule, removed, None, position)))
    }

    /// The candidates that are in no way to fill the cells of some rule.
    pub fn combinations(&mut self, position: &Position) -> Result<Option<Hint>, Limit> {
        let fillers = self.fillers(position).iter_mut();
        let mut steps =
            fillers.map(|filler| step(filler, Technique::VariantCombinations, position));
        steps.find_map(Result::transpose).transpose()
    }

    /// The easiest step that the model's rules give.
    pub fn general(&mut self, position: &Position) -> Result<Option<Hint>, Limit> {
        general::step(
            self.explanation.get_or_insert_with(|| general::explanation(position)),
            position,
        )
    }

    pub fn probe(&mut self, position: &Position) -> &mut Probe {
        self.probe.get_or_insert_with(|| Probe::new(position))
    }

    fn first_rule(&mut self, position: &Position) -> Result<Option<Narrowing>, Limit> {
        if position.sudoku.variants().is_empty() {
            return Ok(None);
        }
        self.probe(position).first_rule(position, &position.budget)
    }

    fn fillers(&mut self, position: &Position) -> &mut [Filler] {
        self.fillers.get_or_insert_with(|| Filler::all(position.sudoku))
    }
}

fn step(
    filler: &mut Filler,
    technique: Technique,
    position: &Position,
) -> Result<Option<Hint>, Limit> {
    let removed = filler.unsupported(position)?;
    if removed.is_empty() {
        return Ok(None);
    }
    let apart = filler.needs_houses(position, &removed)?.then_some(&filler.cells[..]);
    Ok(Some(wording::hint(technique, &filler.name, removed, apart, position)))
}
