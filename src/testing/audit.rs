//! Searches one case a node at a time, and puts each node through the checks.

use super::claims::{check_entailment, check_fixpoint};
use super::decisions::RandomDecisions;
use super::fault::{catching_panics, list, list_atoms};
use super::oracle::Oracle;
use super::reasons::Reasons;
use super::{Case, Consistency, Fault, FaultKind, HASTY, Verdict};
use crate::domain::Atom;
use crate::model::Model;
use crate::propagation::Engine;
use crate::random::Random;
use crate::search::{Learning, Search, Step};

/// After one whole search, this many short ones start from random assumptions.
const SHORT_SEARCHES: usize = 4;
const NODES_IN_A_SHORT_SEARCH: u64 = 12;

/// The last search learns. It is a short one too, but for one case in this many.
const CASES_FOR_A_WHOLE_LEARNING_SEARCH: u64 = 4;

/// Every node is compared with the solutions. The dearer checks are made at this many first nodes
/// of a search, and then ever more rarely.
const NODES_CHECKED_IN_FULL: u64 = 16;

pub(super) struct Audit<'a> {
    case: &'a Case,
    oracle: &'a Oracle,
    consistency: Consistency,
    random: Random,
    /// The model as the current search has it.
    searched: Model,
    reasons: Reasons,
    /// For the assumptions and then each decision on the path, the solutions that it leaves.
    left: Vec<Vec<&'a [i64]>>,
    /// Which of the oracle's solutions the current search has given.
    found: Vec<bool>,
}

impl<'a> Audit<'a> {
    pub fn new(case: &'a Case, oracle: &'a Oracle, consistency: Consistency) -> Self {
        let (random, reasons, searched) =
            (Random::new(!case.seed), Reasons::new(&oracle.model), oracle.model.clone());
        Self {
            case,
            oracle,
            consistency,
            random,
            searched,
            reasons,
            left: Vec::new(),
            found: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<(), Fault> {
        let (model, vars) = (&self.oracle.model, self.oracle.vars.clone());
        let mut decisions = RandomDecisions { vars, random: Random::new(self.random.next()) };
        let mut search = model.search();
        search.branch(decisions.clone()).learning(Learning::Off);
        self.search(&mut search, &[])?;
        search.node_limit(NODES_IN_A_SHORT_SEARCH);
        for _ in 0..SHORT_SEARCHES {
            self.search(&mut search, &decisions.assumptions(model.declared_domains()))?;
        }
        // A constraint that is too large to decompose must learn as it is.
        self.searched = model.decomposed_if(self.random.one_in(2));
        self.reasons = Reasons::new(&self.searched);
        search = self.searched.search();
        search.branch(decisions);
        let is_whole = self.case.seed.is_multiple_of(CASES_FOR_A_WHOLE_LEARNING_SEARCH);
        search
            .budgets(HASTY)
            .learning(Learning::On)
            .node_limit((!is_whole).then_some(NODES_IN_A_SHORT_SEARCH));
        self.search(&mut search, &[])
    }

    fn search(&mut self, search: &mut Search, assumptions: &[Atom]) -> Result<(), Fault> {
        let model = &self.searched.clone();
        let solutions = self.oracle.solutions.iter().map(Vec::as_slice);
        self.left = vec![solutions.filter(|values| accept(assumptions, values)).collect()];
        self.found = vec![false; self.oracle.solutions.len()];
        // A constraint's `setup` runs here, and if it panics there are no domains to report.
        let setup = catching_panics(|| {
            search.reset().assume(assumptions.iter().copied()).engine();
            Ok(())
        });
        setup.map_err(|finding| Fault::new(self.case, finding))?;
        catching_panics(|| self.walk(search)).map_err(|finding| {
            let fault = Fault::new(self.case, finding)
                .with("assumed", list_atoms(model, assumptions))
                .with("decided", list_atoms(model, &search.path()));
            let domains = &search.engine().domains;
            let now = model.vars().map(|v| format!("{} ∈ {}", model.name(v), domains.domain(v)));
            fault.with("left", list(now))
        })
    }

    fn walk(&mut self, search: &mut Search) -> Verdict {
        while let Ok(step) = search.step() {
            if step == Step::Finished {
                return self.check_all_found();
            }
            let (path, nodes) = (search.path(), search.stats().nodes);
            self.follow(&path);
            // Which solutions a decision about a hidden variable leaves is not the oracle's to say.
            if path.iter().all(|atom| atom.var().index() < self.oracle.vars.len()) {
                self.check_nothing_lost(search.engine(), &step)?;
            }
            let in_full = self.random.below(nodes) < NODES_CHECKED_IN_FULL;
            self.check_node(search.engine(), &step, in_full)?;
        }
        Ok(())
    }

    fn follow(&mut self, path: &[Atom]) {
        self.left.truncate(path.len().max(1));
        if let Some(&decision) = path.last() {
            let left =
                self.solutions().iter().copied().filter(|values| accept(&[decision], values));
            self.left.push(left.collect());
        }
    }

    /// The solutions that the current node should have.
    fn solutions(&self) -> &[&'a [i64]] {
        &self.left[self.left.len() - 1]
    }

    fn check_nothing_lost(&self, engine: &Engine, step: &Step) -> Verdict {
        self.oracle.check_kept(self.solutions(), &engine.domains)?;
        match (step, self.solutions().first()) {
            (Step::Failed, Some(solution)) => FaultKind::UnsoundPruning.found(format!(
                "it failed, which loses the solution {}",
                self.oracle.describe(solution)
            )),
            _ => Ok(()),
        }
    }

    /// Causes come before their effects: a missed wake-up also leaves a constraint weak or wrong.
    fn check_node(&mut self, engine: &Engine, step: &Step, in_full: bool) -> Verdict {
        let (model, failed) = (&self.searched.clone(), *step == Step::Failed);
        let answer = match step {
            Step::Solved(solution) => self.check_solution(&solution.values(&self.oracle.vars)),
            _ => Ok(()),
        };
        if !failed && (in_full || answer.is_err()) {
            check_entailment(model, engine)?;
            check_fixpoint(model, engine)?;
            answer?;
            self.oracle.check_strength(self.consistency, self.solutions(), &engine.domains)?;
        }
        match (in_full, engine.domains.logs_each_removal) {
            (false, _) => Ok(()),
            (true, false) => self.reasons.check(engine, failed),
            (true, true) => self.reasons.check_implications(engine, failed, &mut self.random),
        }
    }

    fn check_solution(&mut self, values: &[i64]) -> Verdict {
        let assignment = || self.oracle.describe(values);
        match self.oracle.place_of(values) {
            None => FaultKind::AcceptsNonSolution
                .found(format!("it accepted {}, of which it does not hold", assignment())),
            Some(place) if self.found[place] => FaultKind::RepeatedSolution
                .found(format!("the search gave the solution {} twice", assignment())),
            Some(place) => {
                self.found[place] = true;
                Ok(())
            }
        }
    }

    fn check_all_found(&self) -> Verdict {
        let is_found = |values| self.oracle.place_of(values).is_some_and(|place| self.found[place]);
        self.left[0].iter().find(|values| !is_found(values)).map_or(Ok(()), |missed| {
            let missed = self.oracle.describe(missed);
            FaultKind::UnsoundPruning.found(format!("the search missed the solution {missed}"))
        })
    }
}

/// Whether `values` satisfy those of `atoms` that speak about them.
fn accept(atoms: &[Atom], values: &[i64]) -> bool {
    atoms.iter().all(|atom| values.get(atom.var().index()).is_none_or(|&value| atom.accepts(value)))
}
