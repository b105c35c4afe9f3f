//! Rules that cannot be used, as errors.

use std::panic::Location;
use std::sync::Arc;

use super::lower::{Lowered, Lowering};
use super::{Label, Model, Rule};

/// Why a rule cannot be used. It displays as the message that [`Model::rule`] would panic with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule {rule:?} cannot be used: {why}")]
pub struct Misuse {
    rule: String,
    why: String,
}

impl Model {
    /// As [`rule`](Self::rule), for a rule that is built from somebody else's data.
    ///
    /// ```
    /// use backtrail::Model;
    ///
    /// let mut model = Model::new();
    /// let x = model.int("x", 0..=1 << 40);
    /// assert!(model.try_rule("a cube", x.pow(3).eq(x + 6)).is_err());
    /// assert_eq!(model.rules().len(), 0);
    /// ```
    ///
    /// # Errors
    /// On misuse; see [`Model`]. The model is then as it was.
    #[track_caller]
    pub fn try_rule(
        &mut self,
        name: impl Into<String>,
        rule: impl Into<Rule>,
    ) -> Result<(), Misuse> {
        let label = Label::new(Some(name.into()), Location::caller());
        self.try_lower(label, |lowering| lowering.post(&rule.into(), true))
    }

    pub(super) fn try_lower<T>(
        &mut self,
        label: Label,
        lower: impl FnOnce(&mut Lowering<'_>) -> Lowered<T>,
    ) -> Result<T, Misuse> {
        let rule = self.add_label(label);
        let parts = Arc::make_mut(&mut self.parts);
        let (vars, constraints) = (parts.vars.len(), parts.constraints.len());
        lower(&mut Lowering::new(parts, rule)).map_err(|why| {
            parts.vars.truncate(vars);
            parts.variables.truncate(vars);
            parts.constraints.truncate(constraints);
            parts.constants.retain(|_, helper| helper.index() < vars);
            parts.shared.retain(|_, helper| helper.index() < vars);
            Misuse { rule: parts.labels.pop().expect("it was just added").to_string(), why }
        })
    }
}
