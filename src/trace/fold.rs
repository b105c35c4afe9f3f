//! Folds the changes of auxiliary variables into the reasons of the changes that a reader can see.
//!
//! An atom about an auxiliary variable is replaced by the reasons of the steps that made it true, until only the
//! model's own variables and the search's choices are left. The rules and clauses on the way are all named, but for
//! definitions, which hold in any case. So the named rules and facts still imply the change.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};

use super::history::History;
use super::{Grounds, Header, Inferred};
use crate::domain::Atom;
use crate::propagation::Reason;
use crate::ranking::SortByRank;

/// Follows a search node by node.
#[derive(Default)]
pub(super) struct Folding {
    /// Of the auxiliary variables; `None` if nothing is to be folded.
    history: Option<History>,
    /// For each step of that, how it was inferred, unless it is shown.
    steps: Vec<Option<Inferred>>,
    /// For each node of the branch, how many steps came before it.
    starts: Vec<usize>,
    /// The next change is the atom that led to the node.
    is_asserted: bool,
}

impl Folding {
    pub fn new(header: &Header, is_raw: bool) -> Self {
        let history = (!is_raw && header.hides_any()).then(|| History::new(header));
        Self { history, ..Self::default() }
    }

    /// Goes to a child of the branch's node at `depth - 1`, or to a root.
    pub fn enter(
        &mut self,
        header: &Header,
        depth: usize,
        decision: Option<Atom>,
        is_assertion: bool,
    ) {
        let Some(history) = &mut self.history else { return };
        let kept = self.starts.get(depth).copied().unwrap_or(self.steps.len());
        history.truncate(kept);
        self.steps.truncate(kept);
        self.starts.truncate(depth);
        self.starts.push(kept);
        self.is_asserted = is_assertion;
        if !is_assertion {
            self.note(header, &Inferred::new(decision, Grounds::Decision));
        }
    }

    /// Takes in a change, and tells whether it is shown.
    pub fn note(&mut self, header: &Header, change: &Inferred) -> bool {
        let is_asserted = std::mem::take(&mut self.is_asserted);
        let atom = change.atom.filter(|atom| header.hides(atom.var()));
        let (Some(history), Some(atom)) = (&mut self.history, atom) else { return true };
        let is_inferred =
            matches!(change.grounds, Grounds::Rule(_) | Grounds::Rules(..) | Grounds::Learnt(_));
        let is_hidden = is_inferred && !is_asserted;
        history.push(atom);
        self.steps.push(is_hidden.then(|| change.clone()));
        !is_hidden
    }

    /// Takes in a change, and gives it as it is shown, if it is.
    pub fn change<'a>(
        &mut self,
        header: &Header,
        change: &'a Inferred,
    ) -> Option<Cow<'a, Inferred>> {
        self.note(header, change).then(|| self.fold(header, change, None))
    }

    pub fn failure<'a>(&self, header: &Header, failure: &'a Inferred) -> Cow<'a, Inferred> {
        let is_inferred = failure.grounds.rules().count() + failure.clauses().count() > 0;
        let refused = failure.atom.filter(|atom| is_inferred && header.hides(atom.var()));
        self.fold(header, failure, refused.map(|atom| !atom))
    }

    /// The shown atoms from which `atom`, which is true, was inferred; or else itself.
    #[cfg(feature = "html")]
    pub fn facts_behind(&self, header: &Header, atom: Atom) -> Reason {
        let claim = Inferred { reason: [atom].into(), ..Inferred::new(None, Grounds::Decision) };
        self.fold(header, &claim, None).into_owned().reason
    }

    /// With a `refusal`, the inference's atom is left out, and what contradicts it joins the reason.
    fn fold<'a>(
        &self,
        header: &Header,
        last: &'a Inferred,
        refusal: Option<Atom>,
    ) -> Cow<'a, Inferred> {
        let reason = || last.reason.iter().copied().chain(refusal);
        let history =
            self.history.as_ref().filter(|_| reason().any(|atom| header.hides(atom.var())));
        let Some(history) = history else { return Cow::Borrowed(last) };
        let (mut pending, mut facts, mut way) =
            (Vec::from_iter(reason().rev()), Vec::new(), vec![last]);
        let (mut seen_atoms, mut seen_steps) = (HashSet::new(), HashSet::new());
        while let Some(atom) = pending.pop() {
            if header.declares(atom) || !seen_atoms.insert(atom.key()) {
                continue;
            }
            let Some(step) = history.completing(atom) else {
                // A trace of decisions does not tell what was refused.
                facts.extend((Some(atom) != refusal).then_some(atom));
                continue;
            };
            pending.extend(history.remainder(header, atom, step));
            match &self.steps[step] {
                _ if !seen_steps.insert(step) => {}
                None => facts.push(history.atom(step)),
                Some(hidden) => {
                    pending.extend(hidden.reason.iter().rev());
                    way.push(hidden);
                }
            }
        }
        let atom = last.atom.filter(|_| refusal.is_none());
        Cow::Owned(Inferred { atom, reason: strongest(facts), ..joint_cause(&way) })
    }
}

/// What a chain of inferences rests on. It goes by the first that is more than a definition.
fn joint_cause(way: &[&Inferred]) -> Inferred {
    let telling = || way.iter().filter(|step| !step.is_definition);
    let main = telling().next().unwrap_or(&way[0]);
    let rules =
        telling().flat_map(|step| step.grounds.rules().chain(step.other_rules.iter().copied()));
    let rules: BTreeSet<usize> =
        rules.filter(|&rule| main.grounds.rules().all(|own| own != rule)).collect();
    let clauses = telling().flat_map(|step| step.clauses());
    let clauses: BTreeSet<u64> =
        clauses.filter(|&node| main.grounds != Grounds::Learnt(node)).collect();
    let mut seen = HashSet::new();
    let own = telling().filter(|step| step.grounds == main.grounds);
    let arguments = own.filter_map(|step| step.argument.as_deref()).filter(|&own| seen.insert(own));
    let argument = Vec::from_iter(arguments).join("; ");
    Inferred {
        other_rules: rules.into_iter().collect(),
        other_clauses: clauses.into_iter().collect(),
        argument: (!argument.is_empty()).then(|| argument.into()),
        is_definition: main.is_definition,
        ..Inferred::new(None, main.grounds)
    }
}

/// Those of these distinct atoms that no other implies, by variable.
fn strongest(mut atoms: Vec<Atom>) -> Reason {
    atoms.sort_by_rank(|atom| atom.key());
    let same_var = atoms.chunk_by(|a, b| a.var().index() == b.var().index());
    let strongest = same_var.flat_map(|own| {
        own.iter().filter(|&&atom| own.iter().all(|&other| other == atom || !other.implies(atom)))
    });
    strongest.copied().collect()
}

impl std::fmt::Debug for Folding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Folding").finish_non_exhaustive()
    }
}
