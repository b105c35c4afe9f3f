//! Learning a clause from each conflict: lazy clause generation (Ohrimenko, Stuckey and Codish, 2009).
//!
//! The invariant: every learnt clause holds in each solution that the *root* allows. The root is the
//! part of the trail that rests on no choice, so a clause outlives any decision, job or restart.

mod analysis;
mod database;
mod mail;
mod minimise;

pub(super) use analysis::Levels;
pub(super) use mail::SharedClause;

use std::task::{Poll, ready};

use self::analysis::Analysis;
use self::database::Database;
use self::mail::Mail;
use super::Budgets;
use super::branching::Activity;
use crate::domain::{Atom, Conflict, Source, Var};
use crate::propagation::{Checkpoint, Engine, Implications, Lit};

/// The bounds of a variable gain activity if it has fewer than this many left at the root.
const FEW_BOUNDS: i64 = 64;

/// What a conflict has shown.
#[derive(Clone, Copy)]
pub(super) struct Lesson {
    /// There is no solution with the first this many decisions.
    pub level: usize,
    /// If a clause was learnt: with this many, it has one atom left.
    pub unit_at: Option<usize>,
}

/// Totals over the clauses that have been learnt, which tell whether that pays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Yield {
    pub clauses: u64,
    /// How many levels they spanned, and how many there were.
    pub glue: u64,
    pub levels: u64,
    /// Their atoms, and the levels that their backjumps undid.
    pub length: u64,
    pub jumped: u64,
}

impl Yield {
    pub fn since(self, then: Self) -> Self {
        Self {
            clauses: self.clauses - then.clauses,
            glue: self.glue - then.glue,
            levels: self.levels - then.levels,
            length: self.length - then.length,
            jumped: self.jumped - then.jumped,
        }
    }
}

#[derive(Default)]
pub(super) struct Learner {
    analysis: Analysis,
    database: Database,
    pub activity: Activity,
    pub totals: Yield,
    pub mail: Mail,
    /// The clause that the latest conflict gave; empty if there was none.
    clause: Vec<Lit>,
}

impl Learner {
    pub fn new(budgets: Budgets, seed: u64) -> Self {
        let mut learner = Self { database: Database::new(budgets.clauses), ..Self::default() };
        (learner.analysis.slice, learner.activity.salt) = (budgets.slice, seed);
        learner
    }

    /// Learns from the failure of `node`. The trail before `root` rests on no choice.
    pub fn learn(
        &mut self,
        engine: &mut Engine,
        levels: Levels<'_>,
        root: usize,
        node: u64,
    ) -> Poll<Option<Lesson>> {
        engine.reflexes.literals.catch_up(&engine.domains);
        self.clause.clear();
        let level = ready!(self.analysis.run(Implications { engine, start: root }, levels));
        Poll::Ready(level.map(|level| self.keep_nogood(level, engine, levels, root, node)))
    }

    fn keep_nogood(
        &mut self,
        level: usize,
        engine: &mut Engine,
        levels: Levels<'_>,
        root: usize,
        node: u64,
    ) -> Lesson {
        engine.charge(self.analysis.cost / 2);
        let nogood = &self.analysis.nogood;
        if nogood.is_empty() {
            return Lesson { level, unit_at: None };
        }
        let (literals, domains) = (&mut engine.reflexes.literals, &engine.domains);
        self.clause.extend(nogood.iter().map(|fact| !literals.number(fact.atom, domains)));
        self.reward(engine, root);

        let nogood = &self.analysis.nogood;
        let mut spanned: Vec<usize> = nogood.iter().map(|fact| levels.of(fact.place)).collect();
        let unit_at = spanned.get(1).copied().unwrap_or(0);
        spanned.sort_unstable();
        spanned.dedup();
        self.database.add(&self.clause, spanned.len() as u32, node, engine);
        self.mail.offer(nogood.iter().map(|fact| !fact.atom), spanned.len());
        self.totals.clauses += 1;
        self.totals.glue += spanned.len() as u64;
        self.totals.levels += levels.0.len() as u64;
        self.totals.length += self.clause.len() as u64;
        self.totals.jumped += (levels.0.len() - unit_at) as u64;
        Lesson { level, unit_at: Some(unit_at) }
    }

    /// Credits the literals and the clauses that took part in the conflict.
    fn reward(&mut self, engine: &mut Engine, root: usize) {
        self.database.touch(engine.domains.failure().expect("it failed").source, engine);
        for fact in self.analysis.involved() {
            self.database.touch(engine.domains.trail()[fact.place].source, engine);
            let (literals, domains) = (&mut engine.reflexes.literals, &engine.domains);
            // A bound among many is seldom worth deciding, unless a rule speaks of it.
            let (var, root) = (fact.atom.var(), domains.past(root));
            let is_telling = |lit: &Lit| {
                lit.number() < engine.reflexes.model_numbers
                    || root.max(var) - root.min(var) < FEW_BOUNDS
            };
            let lit = match domains.is_word(var) {
                true => Some(literals.number(fact.atom, domains)),
                false => literals.find(fact.atom).filter(is_telling),
            };
            lit.into_iter().for_each(|lit| self.activity.bump(lit));
        }

        self.activity.age();
    }

    /// The variables that took part in the latest conflict.
    pub fn involved(&self) -> impl Iterator<Item = Var> {
        self.analysis.involved().map(|fact| fact.atom.var())
    }

    /// The clause that the latest conflict gave, the atom that it asserts first.
    pub fn latest<'a>(&'a self, engine: &'a Engine) -> impl Iterator<Item = Atom> + 'a {
        self.clause.iter().map(|&lit| engine.reflexes.literals.atom(lit))
    }

    /// The places on the trail whose reasons that clause rests on.
    pub fn derivation(&self) -> impl Iterator<Item = usize> {
        self.analysis.explained()
    }

    /// The node that a learnt clause came from.
    pub fn origin(&self, source: Source, engine: &Engine) -> Option<u64> {
        Database::find(source, engine).map(|place| self.database.records()[place].node)
    }

    #[inline]
    pub fn restore(&mut self, checkpoint: Checkpoint, engine: &mut Engine) {
        self.analysis.paused = None;
        engine.restore_showing(checkpoint, |lit| self.activity.reopen(lit));
    }

    /// At a fixpoint where the newest clause has one atom left, makes that true.
    pub fn assert_newest(&mut self, engine: &mut Engine, root: usize) -> Atom {
        self.tidy(engine, root);
        let newest = self.database.records().last().expect("a clause was learnt").clause;
        let atom = engine.reflexes.literals.atom(self.clause[0]);
        engine.domains.act_as(Source::Clause(newest)).impose(atom).expect("it is open here");
        atom
    }

    /// At a fixpoint, makes room for more clauses if that is due.
    pub fn tidy(&mut self, engine: &mut Engine, root: usize) {
        if self.database.is_full(engine) {
            self.activity.keep_only(&self.database.reduce(root, engine));
        }
    }

    /// At the root's fixpoint, takes in the clauses of other threads, less what is settled there.
    pub fn import(&mut self, engine: &mut Engine) {
        for SharedClause { atoms, glue } in self.mail.inbox.drain(..) {
            let (literals, domains) = (&mut engine.reflexes.literals, &engine.domains);
            if atoms.iter().any(|&atom| domains.is_true(atom)) {
                continue;
            }
            let open = atoms.iter().filter(|&&atom| !domains.is_false(atom));
            // Each thread has made its own handles for the helpers of decompositions.
            let own = open.map(|atom| {
                Atom::new(domains.vars()[atom.var().index()], atom.relation(), atom.value())
            });
            let lits: Vec<Lit> = own.map(|atom| literals.number(atom, domains)).collect();
            if !lits.is_empty() {
                self.database.add(&lits, glue, 0, engine);
            }
        }
    }

    /// At the root, imposes the clauses of one atom that were learnt below a choice.
    pub fn impose_units(&mut self, engine: &mut Engine) -> Result<(), Conflict> {
        let Engine { reflexes, domains, .. } = engine;
        for record in &self.database.records()[self.database.rooted..] {
            let mut lits = reflexes.clauses.lits(record.clause);
            if let (Some(unit), None) = (lits.next(), lits.next()) {
                domains
                    .act_as(Source::Clause(record.clause))
                    .impose(reflexes.literals.atom(unit))?;
            }
        }
        self.database.rooted = self.database.records().len();
        Ok(())
    }
}
