//! Several threads on one search.
//!
//! Each worker has a walk of its own. Either they *split* the work, and one gives its shallowest untried
//! branch, as a job, to one that has run out. Or they *race*, as a portfolio: each searches everything in
//! its own way. They share short clauses in both cases. A race is for the default strategy, when it
//! optimises or is slow to find a first solution. It ends when one worker has finished or, when listing,
//! has found a solution; the others then help that one.
//!
//! Threads live only for a *round*, which ends when there is something to hand to the caller. So nothing
//! runs between two questions, a panic reaches the caller, and a limit loses nothing.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::model::Model;
use crate::search::learning::SharedClause;
use crate::search::options::Options;
use crate::search::strategy::Driver;
use crate::search::walk::{Halt, Job, Until, Walk};
use crate::search::{CancelToken, Learning, Limit, Outcome, Pass, Stats};

/// A worker meets the others after each *stint*, which it makes about this long.
const STINT: Duration = Duration::from_micros(200);
const MOST_NODES_IN_A_STINT: u64 = 4096;

/// How often the caller's thread looks at the clock, and at solutions that have come in.
const TICK: Duration = Duration::from_millis(5);

/// Rounds gather ever more solutions, up to this many, so that starting threads costs little.
const LARGEST_BATCH: u64 = 1 << 14;

pub(in crate::search) struct Team {
    workers: Vec<Worker>,
    pool: Pool,
    batch: u64,
    /// The whole of the work, while a race for it may yet begin, and the nodes after which it does.
    race: Option<(Vec<Job>, u64)>,
    /// The values of the solution that was last handed to the caller.
    pub solution: Box<[i64]>,
}

struct Worker {
    seat: usize,
    is_racing: bool,
    model: Arc<Model>,
    options: Options,
    walk: Walk,
    driver: Option<Driver>,
    stint: u64,
}

/// What the workers share.
#[derive(Default)]
struct Pool {
    jobs: Vec<Job>,
    found: VecDeque<Box<[i64]>>,
    /// Of this round.
    stats: Stats,
    idle: usize,
    is_racing: bool,
    /// For each worker, the clauses that the others have sent.
    mail: Vec<Vec<SharedClause>>,
}

/// When a round ends.
#[derive(Clone, Copy)]
struct Goal {
    nodes: u64,
    solutions: u64,
    keeps_solutions: bool,
}

struct Round<'a> {
    pool: Mutex<&'a mut Pool>,
    news: Condvar,
    is_over: CancelToken,
    goal: Goal,
    workers: usize,
}

impl Team {
    pub fn new(model: &Model, options: &Options) -> Self {
        let worker = |seat| Worker {
            seat,
            is_racing: false,
            model: Arc::new(model.clone()),
            options: options.clone(),
            walk: Walk::default(),
            driver: None,
            stint: 1,
        };
        let workers = (0..options.threads).map(worker).collect();
        Self { workers, pool: Pool::default(), batch: 1, race: None, solution: Box::default() }
    }

    /// Searches what `lead` was to search, up to the next solution, and adds to its statistics.
    pub fn run(&mut self, lead: &mut Walk) -> Result<Halt, Limit> {
        if let Some(jobs) = lead.hand_over() {
            let (options, optimises) =
                (&self.workers[0].options, lead.question().pass == Pass::Optimum);
            let wait = if optimises { 0 } else { options.budgets.nodes_before_a_race };
            let may_race = options.is_free() && (optimises || options.learning() != Learning::Off);
            self.race = may_race.then(|| (jobs.clone(), lead.stats().nodes + wait));
            let mail = vec![Vec::new(); self.workers.len()];
            (self.pool, self.batch) = (Pool { jobs, mail, ..Pool::default() }, 1);
            self.workers.iter_mut().for_each(|worker| worker.brief(lead));
        }
        while !lead.is_finished() {
            lead.limits.check(&lead.stats(), 1)?;
            if let Some(values) = self.pool.found.pop_front() {
                self.race = None;
                // Two workers may have improved on the same bound.
                if lead.update_objective(|objective| objective.offer(&values)) != Some(false) {
                    self.solution = values;
                    lead.credit(Stats { solutions: 1, ..Stats::default() });
                    return Ok(Halt::Visited(Outcome::Solved));
                }
            } else if self.pool.jobs.is_empty() && self.workers.iter().all(|w| w.walk.is_finished())
            {
                lead.finish();
            } else if let Some((jobs, _)) = self.race.take_if(|race| lead.stats().nodes >= race.1) {
                (self.pool.jobs, self.pool.is_racing) = (Vec::new(), true);
                self.workers.iter_mut().for_each(|worker| worker.enter_race(jobs.clone()));
            } else {
                lead.check_gap()?;
                self.round(lead, self.batch, true);
                if lead.question().pass == Pass::Solutions && !self.pool.found.is_empty() {
                    self.batch = LARGEST_BATCH.min(2 * self.batch);
                }
            }
        }
        Ok(Halt::Finished)
    }

    /// After [`run`](Self::run), counts as many more solutions as it can without keeping them. It
    /// stops short of a limit on solutions, past which none may be lost.
    pub fn count_ahead(&mut self, lead: &mut Walk) {
        let overshoot =
            self.pool.found.len() as u64 + self.workers.len() as u64 * MOST_NODES_IN_A_STINT;
        let wanted = lead.limits.solutions.saturating_sub(lead.stats().solutions + overshoot);
        if wanted > 0 {
            let solutions =
                self.pool.found.drain(..).count() as u64 + self.round(lead, wanted, false);
            lead.credit(Stats { solutions, ..Stats::default() });
        }
    }

    /// Gives the number of solutions found.
    fn round(&mut self, lead: &mut Walk, solutions: u64, keeps_solutions: bool) -> u64 {
        (self.pool.stats, self.pool.idle) = (Stats::default(), 0);
        let end = self.race.as_ref().map_or(u64::MAX, |race| race.1).min(lead.limits.nodes);
        let nodes = end.saturating_sub(lead.stats().nodes);
        let round = Round {
            pool: Mutex::new(&mut self.pool),
            news: Condvar::new(),
            is_over: CancelToken::new(),
            goal: Goal { nodes, solutions, keeps_solutions },
            workers: self.workers.len(),
        };
        thread::scope(|scope| {
            let ending = Ending(&round);
            let mut threads = Vec::new();
            for worker in &mut self.workers {
                if let Some(known) = &lead.question().objective {
                    worker.walk.update_objective(|objective| objective.merge(known));
                }
                worker.walk.limits.gap = lead.limits.gap;
                threads.push(scope.spawn(|| worker.work(&round)));
            }
            round.supervise(lead);
            drop(ending);
            for thread in threads {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
        });
        for objective in
            self.workers.iter().filter_map(|worker| worker.walk.question().objective.as_ref())
        {
            lead.update_objective(|known| known.raise_floor(objective.range().0));
        }
        lead.credit(Stats { solutions: 0, ..self.pool.stats });
        self.pool.stats.solutions
    }
}

impl<'a> Round<'a> {
    fn pool(&self) -> MutexGuard<'_, &'a mut Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the end of the round, a limit, or a solution that should not be kept waiting.
    fn supervise(&self, lead: &mut Walk) {
        let mut pool = self.pool();
        while !self.is_over.is_cancelled() && lead.limits.check(&lead.stats(), 1).is_ok() {
            let (guard, wait) =
                self.news.wait_timeout(pool, TICK).unwrap_or_else(PoisonError::into_inner);
            pool = guard;
            if wait.timed_out() && !pool.found.is_empty() {
                return;
            }
        }
    }
}

/// Ends the round when it is dropped, so that a panic leaves nobody waiting.
struct Ending<'a, 'b>(&'a Round<'b>);

impl Drop for Ending<'_, '_> {
    fn drop(&mut self) {
        let _pool = self.0.pool();
        self.0.is_over.cancel();
        self.0.news.notify_all();
    }
}

impl Worker {
    fn brief(&mut self, lead: &Walk) {
        self.walk.join(lead.question().clone());
        self.is_racing = false;
        if let Some(driver) = &mut self.driver {
            driver.start_over();
            driver.take_seat(None);
        }
    }

    fn enter_race(&mut self, jobs: Vec<Job>) {
        let Self { model, options, walk, driver, seat, .. } = self;
        driver.get_or_insert_with(|| Driver::new(model, options, walk)).take_seat(Some(*seat));
        walk.search_all(jobs);
        self.is_racing = true;
    }

    fn work(&mut self, round: &Round<'_>) {
        let _ending = Ending(round);
        let Self { seat, is_racing, model, options, walk, driver, stint } = self;
        let driver = driver.get_or_insert_with(|| Driver::new(model, options, walk));
        walk.limits.token = Some(round.is_over.clone());
        let mut found = Vec::new();
        loop {
            let (before, started) = (walk.stats(), Instant::now());
            walk.limits.nodes = before.nodes + round.goal.nodes.min(*stint);
            while let Ok(Halt::Visited(_)) = driver.run(walk, Until::Solution) {
                found.extend(round.goal.keeps_solutions.then(|| driver.values()));
                if found.len() as u64 >= round.goal.solutions {
                    break;
                }
            }
            *stint = if started.elapsed() < STINT { 2 * *stint } else { *stint / 2 };
            *stint = (*stint).clamp(1, MOST_NODES_IN_A_STINT);

            driver.report_floor(walk);

            let mut pool = round.pool();
            let mut work = walk.stats().since(before);
            if *is_racing && !pool.is_racing {
                // The winner's tree holds whatever this one has found or has left.
                (work.solutions, *is_racing) = (0, false);
                found.clear();
                walk.finish();
                driver.take_seat(None);
            } else if *is_racing
                && (walk.is_finished()
                    || work.solutions > 0 && walk.question().pass != Pass::Optimum)
            {
                (pool.is_racing, *is_racing) = (false, false);
            }
            pool.stats.add(work);
            pool.found.extend(found.drain(..));
            let sent = driver.exchange(std::mem::take(&mut pool.mail[*seat]));
            let others = pool.mail.iter_mut().enumerate().filter(|(other, _)| other != seat);
            others.for_each(|(_, mail)| mail.extend_from_slice(&sent));
            if pool.stats.solutions >= round.goal.solutions
                || pool.stats.nodes >= round.goal.nodes
                || walk.check_gap().is_err()
            {
                return;
            }
            if pool.idle > pool.jobs.len()
                && !*is_racing
                && let Some(job) = driver.give_away(walk)
            {
                pool.jobs.push(job);
                round.news.notify_all();
            }
            pool.idle += 1;
            while walk.is_finished() && !round.is_over.is_cancelled() {
                match pool.jobs.pop() {
                    Some(job) => walk.search_only(job),
                    None if pool.idle == round.workers => return,
                    None => pool = round.news.wait(pool).unwrap_or_else(PoisonError::into_inner),
                }
            }
            pool.idle -= 1;
            if round.is_over.is_cancelled() {
                return;
            }
        }
    }
}
