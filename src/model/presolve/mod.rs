//! Simplifies the normal form before a search. The solutions stay the same, one for one, and so does every
//! variable but the [auxiliary](Model::auxiliary_int) ones.
//!
//! Each constraint that it rewrites or derives names all the rules that went into it.

mod aliases;
mod auxiliaries;
mod cliques;
mod cycles;
mod differences;
mod options;
mod premises;
mod redundant;

use std::borrow::Cow;
use std::sync::Arc;

use super::{Form, Model, Parts, Posted, Role, RuleSet};

/// A step copies the model only if it has something to change.
type Draft<'a> = Cow<'a, Parts>;

impl Model {
    /// Presolves a finished model now, and keeps only the result, where a search would keep both. The model
    /// [forgets](Self::forget_written_rules) its written rules, and may lose its [auxiliary](Self::auxiliary_int)
    /// variables.
    pub fn presolve(&mut self) {
        self.forget_written_rules();
        let parts = self.parts_mut();
        *parts = presolved(Cow::Owned(std::mem::take(parts))).into_owned();
        parts.presolved = None.into();
    }

    /// The model as a search takes it. It is worked out once for all clones.
    pub(crate) fn presolved(&self) -> Self {
        let changed =
            self.parts.presolved.get_or_init(|| match presolved(Cow::Borrowed(&self.parts)) {
                Cow::Owned(parts) => Some(Arc::new(parts)),
                Cow::Borrowed(_) => None,
            });
        let parts = Arc::clone(changed.as_ref().unwrap_or(&self.parts));
        Self { parts, stated: Some(self.as_stated().parts), ..self.clone() }
    }
}

fn presolved(mut draft: Draft<'_>) -> Draft<'_> {
    let steps = [
        auxiliaries::eliminate,
        aliases::merge_terms,
        options::share_starts,
        redundant::set_aside,
        cliques::merge,
        cycles::refute,
    ];
    steps.into_iter().for_each(|step| step(&mut draft));
    draft
}

impl Parts {
    /// The constraint that `form` holds, which follows from those at `places`. It goes by the latest of their rules.
    fn implied(&mut self, places: impl IntoIterator<Item = usize>, form: Form) -> Posted {
        let (mut rule, mut rules) = (0, None::<RuleSet>);
        for place in places {
            let posted = &self.constraints[place];
            rule = rule.max(posted.rule);
            rules =
                Some(rules.map_or(posted.rules, |rules| self.rule_sets.union(rules, posted.rules)));
        }
        Posted {
            role: Role::Implied,
            ..Posted::new(rule, rules.expect("it follows from something"), form)
        }
    }
}
