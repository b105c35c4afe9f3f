//! The rules that an expected answer breaks.

use std::ops::Range;

use crate::domain::Atom;
use crate::model::{Label, Model};

/// An answer leaves a variable none of the values that it was declared with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{atom} leaves that variable none of its declared values")]
pub struct OutsideDomain {
    atom: String,
}

impl Model {
    /// The rules that cannot hold if `answer` does, in the order in which they were added.
    ///
    /// The answer may be partial. Each rule is judged alone, with the [definitions](Self::define)
    /// that fit the answer. For rules that exclude it only together, [assume](crate::Search::assume)
    /// it and ask for the [conflicting rules](crate::Search::conflicting_rules).
    ///
    /// ```
    /// use backtrail::{Atom, Model};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.int("x", 1..=3), model.int("y", 1..=3));
    /// model.rule("x is below y", x.lt(y));
    /// model.rule("they make five", (x + y).eq(5));
    ///
    /// let broken = model.broken_rules([Atom::equal(x, 3)])?;
    /// assert_eq!(broken.len(), 1);
    /// assert_eq!(broken[0].name(), Some("x is below y"));
    /// # Ok::<(), backtrail::OutsideDomain>(())
    /// ```
    ///
    /// # Errors
    /// If the declared domains exclude the answer, before any rule does.
    ///
    /// # Panics
    /// If an atom's variable is of another model.
    #[track_caller]
    pub fn broken_rules(
        &self,
        answer: impl IntoIterator<Item = Atom>,
    ) -> Result<Vec<Label>, OutsideDomain> {
        let answer: Vec<Atom> = answer.into_iter().collect();
        let mut domains = self.declared_domains();
        for &atom in &answer {
            let words = self.describe(atom);
            domains.impose(atom).map_err(|_| OutsideDomain { atom: words })?;
        }
        // A definition builds on those before it, and a rule on any of them.
        let mut is_broken = vec![false; self.rules().len()];
        for judging_definitions in [true, false] {
            let is_judged = |rule: u32| self.label(rule).is_definition() == judging_definitions;
            let mut groups = Vec::from_iter(std::iter::once(0..is_broken.len() as u32));
            while let Some(group) = groups.pop() {
                let is_granted = |rule: u32| {
                    self.label(rule).is_definition()
                        && !is_broken[rule as usize]
                        && (!judging_definitions || rule < group.start)
                };
                let is_kept = |rule| is_granted(rule) || group.contains(&rule) && is_judged(rule);
                if !group.clone().any(is_judged) || self.with_only(is_kept).admits(&answer, &group)
                {
                    continue;
                }
                match group.start.midpoint(group.end) {
                    only if group.len() == 1 => is_broken[only as usize] = true,
                    middle => groups.extend([middle..group.end, group.start..middle]),
                }
            }
        }
        Ok(self.rules().filter(|label| is_broken[label.index()]).cloned().collect())
    }

    /// Whether a solution agrees with `answer`. Several rules together may be a hard puzzle, so they
    /// get about one dive, and are halved if that finds nothing.
    fn admits(&self, answer: &[Atom], group: &Range<u32>) -> bool {
        let nodes = (group.len() > 1).then(|| 2 * self.all_vars().len() as u64 + 1);
        matches!(
            self.search().assume(answer.iter().copied()).node_limit(nodes).first(),
            Ok(Some(_))
        )
    }
}
