//! Sets a search up as a problem's annotations and the flags say.

use std::collections::HashSet;

use super::{Problem, Settings, Task};
use crate::{
    Atom, Brancher, BrancherSetup, Branching, Choice, Order, Reversible, Search, ValueOrder, Var,
};

/// Gives each variable its value, if that is still possible.
#[derive(Clone)]
struct WarmStart {
    hints: Vec<Atom>,
    /// The hints before this place are settled.
    next: Reversible<usize>,
}

impl Brancher for WarmStart {
    fn setup(&mut self, setup: &mut BrancherSetup<'_>) {
        self.next = setup.reversible(0);
    }

    fn decide(&mut self, choice: &mut Choice<'_>) -> Option<Atom> {
        let start = choice.get(self.next);
        let is_settled = |&&hint: &&Atom| choice.is_true(hint) || choice.is_false(hint);
        let next = start + self.hints[start..].iter().take_while(is_settled).count();
        choice.set(self.next, next);
        self.hints.get(next).copied()
    }

    fn allows_learning(&self) -> bool {
        true
    }
}

impl Problem {
    /// A search for [`run`](Self::run), which may be given threads, a part, limits and an observer first.
    pub fn search(&self, settings: Settings) -> Search {
        let (mut model, shown) =
            (self.model.clone(), self.enumerates(settings.task).then(|| self.shown()));
        shown.iter().for_each(|shown| model.answer::<i64>(shown));
        let mut search = model.search();
        search.seed(settings.seed);
        let is_followed = self.is_followed(settings);
        if shown.is_none() && !self.advice.warm_start.is_empty() {
            let hints = self
                .advice
                .warm_start
                .iter()
                .map(|&(var, value)| Atom::equal(self.var(var), value));
            advise(
                &mut search,
                WarmStart { hints: hints.collect(), next: Reversible::default() },
                is_followed,
            );
        }
        for phase in &self.advice.phases {
            let branching = Branching::on(phase.vars.iter().map(|&var| self.var(var)))
                .order(phase.order)
                .values(phase.values);
            advise(&mut search, branching.seed(settings.seed), is_followed);
        }
        if is_followed {
            self.branch_on_the_rest(&mut search, shown.as_deref());
        } else if self.objective_var().is_some() {
            let mut searched: Vec<Var> = self.searched().collect();
            searched
                .retain(|&var| self.objective_var().is_none_or(|own| own.index() != var.index()));
            let relaxed = Vec::from_iter(self.advice.relaxed.iter().map(|&var| self.var(var)));
            let choices = [&relaxed, &searched];
            search.neighbourhoods_of::<i64>(
                choices.into_iter().find(|vars| !vars.is_empty()).unwrap_or(&self.decisions),
            );
        }
        if let Some(restarts) = self.advice.restarts.filter(|_| !self.is_free(settings)) {
            search.restarts(restarts);
        }
        search
    }

    /// Decides what the annotation leaves open: the `shown` variables first, and the objective last.
    fn branch_on_the_rest(&self, search: &mut Search, shown: Option<&[Var]>) {
        let searched: HashSet<usize> =
            self.searched().chain(self.objective_var()).map(Var::index).collect();
        let mut rest = self.decisions.clone();
        rest.retain(|var| !searched.contains(&var.index()));
        // Conflict weights cost time at each failure, so they are kept only if something needs them.
        let order = if rest.is_empty() { Order::Input } else { Order::ConflictWeighted };
        for vars in shown.into_iter().chain([&*rest]) {
            search.branch(Branching::on(vars).order(order).toward_zero(true));
        }
        let best_first =
            if self.maximises() == Some(true) { ValueOrder::Max } else { ValueOrder::Min };
        search.branch(Branching::on(self.objective_var()).values(best_first)).order(Order::Input);
    }

    fn enumerates(&self, task: Task) -> bool {
        task == Task::Count || self.objective_var().is_none() && task != Task::List(1)
    }

    /// To relax and reconstruct is the default strategy's job.
    fn is_free(&self, settings: Settings) -> bool {
        settings.is_free || !self.advice.relaxed.is_empty() && self.objective_var().is_some()
    }

    fn is_followed(&self, settings: Settings) -> bool {
        !self.is_free(settings) && !self.advice.phases.is_empty()
    }

    fn is_open(&self, var: Var) -> bool {
        self.model.domain(var).size() > 1
    }

    /// The open variables that are output, each once.
    fn shown(&self) -> Vec<Var> {
        let mut seen = HashSet::new();
        let vars = self.outputs.iter().flat_map(|output| &output.vars).map(|&var| self.var(var));
        vars.filter(|&var| self.is_open(var) && seen.insert(var.index())).collect()
    }

    fn searched(&self) -> impl Iterator<Item = Var> {
        self.advice.phases.iter().flat_map(|phase| &phase.vars).map(|&var| self.var(var))
    }
}

fn advise(search: &mut Search, brancher: impl Brancher, is_followed: bool) {
    if is_followed {
        search.branch(brancher)
    } else {
        search.suggest(brancher)
    };
}
