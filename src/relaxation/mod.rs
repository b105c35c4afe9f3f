//! A linear relaxation of a model, which bounds its objective and guides its search.
//!
//! It runs when all else is at its fixpoint. The simplex does so only in the turns that the strategy gives it, and only
//! suggests: each inference and each cut is derived again in integers, from rows that rest on the rules alone.

mod branching;
mod columns;
mod cuts;
mod exact;
mod ledger;
mod lines;
mod pool;
mod program;
mod rows;
mod standing;
#[cfg(test)]
mod tests;
mod totals;
mod values;

pub(crate) use ledger::Ledger;

use self::branching::{Experience, Push, WHOLE};
use self::cuts::Prober;
use self::exact::Inequality;
use self::pool::Pool;
use self::program::Program;
use self::standing::Standing;
use crate::domain::{Domains, Var};
use crate::model::Model;
use crate::propagation::Propagation;
use crate::random::Random;
use crate::simplex::{Simplex, Status};

/// This many steps of arithmetic take as long as one of the engine's.
const STEPS_OF_A_UNIT: usize = 40;

/// It returns to look at the limits after about this many steps.
const SLICE: usize = 1 << 22;

/// Each cost is raised by up to this share of itself, against stalling.
const PERTURBATION: f64 = 1e-6;

/// Cuts are sought until this many rounds in a row have each closed less than this share of the gap.
const IDLE_ROUNDS: u32 = 3;
const LEAST_RISE: f64 = 0.02;

/// How the relaxation is to be used for a while.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turn {
    /// The work, its own and the engine's, after which it rests.
    pub allowance: u64,
    pub purpose: Use,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Use {
    /// It decides what raises the bound most.
    #[default]
    Branch,
    /// The same, after cuts at the root.
    CutAndBranch,
    /// It rounds toward a solution.
    Dive,
}

pub(crate) struct Relaxation {
    model: Model,
    names_rules: bool,
    program: Program,
    /// It is made for the first cuts.
    prober: Option<Prober>,
    cost: Var,
    /// The objective for 1 of the simplex's, and by how much the perturbation can have raised that.
    unit: f64,
    margin: f64,
    pool: Pool,
    simplex: Simplex,
    /// The columns' bounds in the simplex, and the objective's.
    bounds: Vec<(i64, i64)>,
    ceiling: i64,
    cutoff: f64,
    /// The simplex is at an optimum within those, which breaks no row.
    is_solved: bool,
    has_left_the_root: bool,
    standing: Vec<Standing>,
    ledger: Ledger,
    pub turn: Turn,
    engine_work: u64,
    /// The work of the simplex that has been counted.
    counted: usize,
    /// The objective when cuts were last sought, and for how many rounds that has hardly risen.
    progress: (f64, u32),
    experiences: Vec<Experience>,
    all_experience: Experience,
    push: Option<Push>,
    random: Random,
    pub has_solved_the_root: bool,
    /// The failures in its turns, and those that it has found itself.
    failures: u64,
    own_failures: u64,
    /// The objective's bound before the relaxation first ran, and the best that it has itself given at the root.
    pub floors: Option<(i64, f64)>,
}

impl Relaxation {
    /// `None` if the model has no rows, or its objective cannot be taken.
    pub fn new(model: &Model, ledger: Ledger, names_rules: bool) -> Option<Self> {
        let cost = model.goal()?.cost;
        let (mut program, work) = rows::program_of(model, cost, names_rules)?;
        if program.rows.is_empty() || program.objective.terms.is_empty() {
            return None;
        }
        let totals = totals::totals(&program);
        program.rows.extend(totals);
        let (count, mut random) = (program.columns.len(), Random::new(0));
        let unit =
            program.objective.terms.iter().fold(1, |most, term| term.1.abs().max(most)) as f64;
        let (mut costs, mut margin) = (vec![0.0; count], 0.0);
        program
            .objective
            .terms
            .iter()
            .for_each(|&(column, own)| costs[column as usize] = own as f64 / unit);
        // The bound in integers may lose this much for each basic column, and must lose less than 1 in all.
        let most_lost = (1.0 / count as f64).min(1e-3);
        for (cost, column) in costs.iter_mut().zip(&program.columns) {
            let size = column.declared.0.abs().max(column.declared.1.abs()) as f64;
            let raise = (PERTURBATION * (cost.abs() + 0.1)).min(most_lost / (unit * size))
                * (1.0 + random.fraction())
                / 2.0;
            (*cost, margin) = (*cost + raise, margin + raise * size);
        }
        let mut simplex = Simplex::new(costs);
        simplex.work = work;
        Some(Self {
            model: model.clone(),
            names_rules,
            prober: None,
            cost,
            unit,
            margin: f64::min(margin, 0.25 / unit),
            pool: Pool::new(std::mem::take(&mut program.rows)),
            program,
            simplex,
            bounds: vec![(0, 0); count],
            ceiling: i64::MAX,
            cutoff: f64::INFINITY,
            is_solved: false,
            has_left_the_root: false,
            standing: Vec::new(),
            ledger,
            turn: Turn::default(),
            engine_work: 0,
            counted: 0,
            progress: (-f64::INFINITY, 0),
            experiences: vec![Experience::default(); count],
            all_experience: Experience::default(),
            push: None,
            random,
            has_solved_the_root: false,
            failures: 0,
            own_failures: 0,
            floors: None,
        })
    }

    /// The work that it has done since this was last asked, in the engine's units.
    pub fn take_work(&mut self) -> u64 {
        let work = (self.simplex.work - self.counted) / STEPS_OF_A_UNIT;
        self.counted += work * STEPS_OF_A_UNIT;
        work as u64
    }

    /// Takes from its allowance all that the engine has done, which has come to this `work`.
    pub fn spend_until(&mut self, work: u64) {
        let spent = work - std::mem::replace(&mut self.engine_work, work);
        self.turn.allowance = self.turn.allowance.saturating_sub(spent);
    }

    /// The search will backtrack, so the latest decision is no longer in force.
    pub fn hear_failure(&mut self) {
        self.push = None;
        self.failures += u64::from(self.turn.allowance > 0);
    }

    /// Until there have been some, it has the benefit of the doubt.
    pub fn share_of_failures(&self) -> f64 {
        (self.own_failures + 20) as f64 / (self.failures + 20) as f64
    }

    /// Narrows `domains`: in its turn, by solving it within them. It is `Unfinished` if it has, or has more to do.
    pub fn tighten(&mut self, domains: &mut Domains, is_at_root: bool) -> Propagation {
        if self.turn.allowance == 0 {
            return self.stand_by(domains);
        }
        let has_new_ceiling = self.follow(domains);
        let may_cut =
            is_at_root && self.turn.purpose == Use::CutAndBranch && self.progress.1 < IDLE_ROUNDS;
        if self.is_solved && !has_new_ceiling && !may_cut && !is_at_root {
            return Propagation::Fixpoint;
        }
        if is_at_root && self.has_left_the_root && !self.is_solved {
            self.pool.recall_basis(&mut self.simplex);
        }
        self.has_left_the_root = !is_at_root;
        let status = if self.is_solved { Status::Optimal } else { self.solve() };
        if is_at_root {
            self.pool.remember_basis(&self.simplex);
            // It is a bound even before the end.
            let floor =
                self.simplex.objective() * self.unit + self.program.objective.constant as f64;
            let (_, best) = self.floors.get_or_insert((domains.min(self.cost), floor));
            *best = best.max(floor);
        }
        if status == Status::Unfinished && self.turn.allowance as usize > SLICE / STEPS_OF_A_UNIT {
            return Propagation::Unfinished;
        }
        self.note_rise();
        let length = domains.trail().len();
        let rows = match status {
            Status::Infeasible => self.pool.weighted(self.simplex.ray(), 1.0),
            _ => self.pool.weighted(self.simplex.duals(), self.unit),
        };
        let (inequality, work) =
            Inequality::derive(&self.program, &rows, status != Status::Infeasible);
        self.simplex.work += 3 * work + 8 * self.bounds.len();
        if inequality.apply(self.cost, true, &self.ledger, domains).is_err() {
            self.own_failures += 1;
            return Propagation::Failed;
        }
        if is_at_root && status != Status::Infeasible {
            self.standing = Standing::both(&self.program, &rows, inequality);
        }
        if is_at_root && self.is_solved {
            self.has_solved_the_root = true;
            if may_cut && self.cut() {
                return Propagation::Unfinished;
            }
        }
        if domains.trail().len() > length { Propagation::Unfinished } else { Propagation::Fixpoint }
    }

    fn stand_by(&mut self, domains: &mut Domains) -> Propagation {
        let mut endings = self.standing.iter_mut().map(|standing| {
            let (ending, steps) = standing.tighten(self.cost, &self.ledger, domains);
            self.simplex.work += steps;
            ending
        });
        endings.find(|&ending| ending != Propagation::Fixpoint).unwrap_or(Propagation::Fixpoint)
    }

    /// Takes the bounds from `domains`. Tells whether the objective's has changed.
    fn follow(&mut self, domains: &Domains) -> bool {
        for (number, (column, known)) in
            self.program.columns.iter().zip(&mut self.bounds).enumerate()
        {
            let (min, max) = column.bounds(domains);
            if (min, max) != *known {
                let (low, high, value) = (min as f64, max as f64, self.simplex.values()[number]);
                self.is_solved &= known.0 <= min
                    && max <= known.1
                    && low - WHOLE <= value
                    && value <= high + WHOLE;
                self.simplex.set_bounds(number, (low, high));
                *known = (min, max);
            }
        }
        self.simplex.work += 4 * self.bounds.len();
        let ceiling = domains.max(self.cost);
        self.cutoff = ((i128::from(ceiling) - self.program.objective.constant) as f64 + 0.01)
            / self.unit
            + self.margin;
        std::mem::replace(&mut self.ceiling, ceiling) != ceiling
    }

    /// Solves it until no row is broken.
    fn solve(&mut self) -> Status {
        self.pool.retire(&mut self.simplex);
        let end = self.simplex.work + SLICE;
        loop {
            let status = self.simplex.solve(self.cutoff, end.saturating_sub(self.simplex.work));
            if status != Status::Optimal {
                return status;
            } else if self.pool.mend(&mut self.simplex) {
                continue;
            }
            let cuts = self.subtour_cuts();
            if !self.add_cuts(cuts) {
                self.pool.age(&self.simplex);
                self.is_solved = true;
                return status;
            }
        }
    }

    /// One round of cuts. Tells whether it found any.
    fn cut(&mut self) -> bool {
        let (before, idle) = self.progress;
        let (objective, cuts) = (self.simplex.objective(), self.general_cuts());
        let gap = (self.cutoff - objective).min(objective.abs() / 50.0 + 1.0 / self.unit);
        let has_risen = objective - before > gap * LEAST_RISE;
        self.is_solved = !self.add_cuts(cuts);
        self.progress = (
            objective,
            if self.is_solved {
                u32::MAX
            } else if has_risen {
                0
            } else {
                idle + 1
            },
        );
        !self.is_solved
    }

    /// Begins a turn. That allows more rounds of cuts, which a better solution may have made worth while.
    pub fn begin(&mut self, turn: Turn, engine_work: u64) {
        (self.turn, self.engine_work) = (turn, engine_work);
        self.progress.1 = 0;
    }
}
