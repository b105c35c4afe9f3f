//! Rules that cannot be used, as errors.

use std::panic::Location;

use super::lower::{Lowered, Lowering};
use super::{Label, Model, Rule};

/// Why a rule cannot be used. It displays as the message that [`Model::rule`] would panic with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule {rule:?} cannot be used: {why}")]
pub struct Misuse {
    rule: String,
    why: String,
}

impl Misuse {
    /// What is wrong, without the rule's name.
    pub fn why(&self) -> &str {
        &self.why
    }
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
        self.post(Label::new(Some(name.into()), Location::caller()), rule.into())
    }

    /// Makes `part` a part of an earlier rule, given by its [index](Label::index).
    ///
    /// # Errors
    /// As [`try_rule`](Self::try_rule).
    ///
    /// # Panics
    /// If there is no such rule.
    #[track_caller]
    pub fn extend_rule(&mut self, index: usize, part: impl Into<Rule>) -> Result<(), Misuse> {
        assert!(index < self.rules().len(), "there is no rule {index} to extend");
        let part = part.into();
        self.lower_under(index, |lowering| lowering.post(&part, true))?;
        self.keep(index, part);
        Ok(())
    }

    pub(super) fn try_lower<T>(
        &mut self,
        label: Label,
        lower: impl FnOnce(&mut Lowering<'_>) -> Lowered<T>,
    ) -> Result<T, Misuse> {
        let index = self.rules().len();
        self.parts_mut().labels.push(label.numbered(index));
        self.lower_under(index, lower).inspect_err(|_| self.parts_mut().labels.truncate(index))
    }

    fn lower_under<T>(
        &mut self,
        rule: usize,
        lower: impl FnOnce(&mut Lowering<'_>) -> Lowered<T>,
    ) -> Result<T, Misuse> {
        let parts = self.parts_mut();
        let (vars, constraints) = (parts.vars.len(), parts.constraints.len());
        lower(&mut Lowering::new(parts, rule as u32)).map_err(|why| {
            let names = parts.names.len() - (parts.vars.len() - vars);
            parts.names_mut().truncate(names);
            parts.vars.truncate(vars);
            parts.variables.truncate(vars);
            parts.constraints.truncate(constraints);
            parts.constants.retain(|_, helper| helper.index() < vars);
            parts.shared.retain(|_, helper| helper.index() < vars);
            Misuse { rule: parts.labels[rule].to_string(), why }
        })
    }
}
