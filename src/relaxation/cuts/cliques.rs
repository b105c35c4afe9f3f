//! Of some conditions that exclude each other in pairs, at most one holds.
//!
//! Which do is found by supposing them, in an engine that knows only the rules.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::domain::{Atom, Source};
use crate::model::Model;
use crate::propagation::{Checkpoint, Engine, Propagation};
use crate::ranking::SortByRank;
use crate::relaxation::program::{Column, Row, Sum};

/// Only this many of the conditions that are nearest to half true are looked at.
const MOST_CONDITIONS: usize = 400;

/// The work of the engine in one round, and its steps for one supposition.
const MOST_WORK: u64 = 200_000;
const MOST_STEPS: u64 = 1 << 18;

/// A column, and whether it is to be 1.
type Condition = (u32, bool);

/// What follows from a supposition, by these rules. Nothing can follow from one that fails.
struct Outcome {
    implied: Option<Vec<Condition>>,
    rules: Vec<u32>,
}

pub(in crate::relaxation) struct Prober {
    model: Model,
    names_rules: bool,
    engine: Engine,
    /// `None` if propagation has failed or has no end.
    root: Option<Checkpoint>,
    /// For each variable, the columns that are about it.
    columns: Vec<Vec<(u32, Atom)>>,
    outcomes: HashMap<[Condition; 2], Arc<Outcome>>,
    /// The work at which this round ends.
    end: u64,
}

fn atom_of((column, is_one): Condition, columns: &[Column]) -> Option<Atom> {
    let own = Some(&columns[column as usize]).filter(|own| own.declared == (0, 1))?;
    if is_one { own.at_least(1) } else { own.at_most(0) }
}

impl Prober {
    pub fn new(model: &Model, columns: &[Column], names_rules: bool) -> Self {
        let declared = model.declared_domains();
        let propagators =
            Vec::from_iter(model.constraints().iter().map(|own| own.propagator(&declared)));
        let mut engine = Engine::new(declared, propagators);
        let root = (engine.propagate(MOST_STEPS << 6) == Propagation::Fixpoint)
            .then(|| engine.checkpoint());
        let mut by_var = vec![Vec::new(); model.all_vars().len()];
        for column in 0..columns.len() as u32 {
            let is_open =
                |&atom: &Atom| !engine.domains.is_true(atom) && !engine.domains.is_false(atom);
            if let Some(atom) = atom_of((column, true), columns).filter(is_open) {
                by_var[atom.var().index()].push((column, atom));
            }
        }
        Self {
            model: model.clone(),
            names_rules,
            engine,
            root,
            columns: by_var,
            outcomes: HashMap::new(),
            end: 0,
        }
    }

    pub fn work(&self) -> u64 {
        self.engine.work()
    }

    /// Of one condition, given twice, or of two. Of two it tells only whether they fail.
    fn suppose(&mut self, mut pair: [Condition; 2], columns: &[Column]) -> Option<Arc<Outcome>> {
        pair.sort_unstable();
        if let Some(known) = self.outcomes.get(&pair) {
            return Some(Arc::clone(known));
        }
        let (root, engine) =
            (self.root.filter(|_| self.engine.work() < self.end)?, &mut self.engine);
        let atoms = [atom_of(pair[0], columns)?, atom_of(pair[1], columns)?];
        let fails = atoms
            .into_iter()
            .any(|atom| engine.domains.act_as(Source::Decision).impose(atom).is_err())
            || engine.propagate(MOST_STEPS) == Propagation::Failed;
        let (domains, mut implied) = (&engine.domains, Vec::new());
        let mut changed =
            Vec::from_iter(domains.trail()[root.place()..].iter().map(|entry| entry.var));
        changed.retain(|_| pair[0] == pair[1] && !fails);
        changed.sort_unstable();
        changed.dedup();
        for &(column, atom) in changed.iter().flat_map(|&var| &self.columns[var as usize]) {
            let is_one = domains.is_true(atom);
            implied.extend((is_one || domains.is_false(atom)).then_some((column, is_one)));
        }
        implied.sort_unstable();
        let mut rules = Vec::new();
        if self.names_rules {
            let sources = domains.trail().iter().map(|entry| entry.source);
            let sources = sources.chain(domains.failure().filter(|_| fails).map(|own| own.source));
            let acted = sources.filter_map(|source| engine.constraint_behind(source));
            rules.extend(
                self.model.rules_in(acted.map(|own| self.model.constraints()[own as usize].rules)),
            );
        }
        engine.charge(10 + implied.len() as u64);
        engine.restore(root);
        let outcome = Arc::new(Outcome { implied: (!fails).then_some(implied), rules });
        Some(Arc::clone(self.outcomes.entry(pair).or_insert(outcome)))
    }

    /// Why the two cannot both hold, if that is found.
    fn clash(&mut self, a: Condition, b: Condition, columns: &[Column]) -> Option<Arc<Outcome>> {
        let excludes = |outcome: &Arc<Outcome>| {
            outcome.implied.as_ref().is_none_or(|own| own.binary_search(&(b.0, !b.1)).is_ok())
        };
        let by_itself = self.suppose([a, a], columns).filter(excludes);
        by_itself.or_else(|| self.suppose([a, b], columns).filter(|own| own.implied.is_none()))
    }

    /// Each cut is some condition, and others that are seen to exclude it.
    pub fn cuts(&mut self, columns: &[Column], values: &[f64]) -> Vec<Row> {
        let truth = |(column, is_one): Condition| {
            if is_one { values[column as usize] } else { 1.0 - values[column as usize] }
        };
        let all = (0..columns.len() as u32).flat_map(|own| [(own, true), (own, false)]);
        // Most columns are 0, which implies little.
        let is_telling = |own: Condition| truth(own) > 0.01 && (own.1 || truth(own) < 0.99);
        let mut conditions =
            Vec::from_iter(all.filter(|&own| atom_of(own, columns).is_some() && is_telling(own)));
        conditions.sort_by_rank(|&own| (truth(own) - 0.5).abs().to_bits());
        conditions.truncate(MOST_CONDITIONS);
        conditions.sort_by_rank(|&own| !truth(own).to_bits());

        self.end = self.engine.work() + MOST_WORK;
        let (mut excluding, mut cuts) = (BTreeMap::<Condition, Vec<Condition>>::new(), Vec::new());
        for own in conditions {
            let Some(outcome) = self.suppose([own, own], columns) else { continue };
            let Some(implied) = &outcome.implied else {
                let sum = Sum { rules: outcome.rules.clone(), ..Sum::default() };
                cuts.extend(Row::new(plus(sum, own), false, columns));
                continue;
            };
            self.engine.charge(implied.len() as u64);
            for &(column, is_one) in implied.iter().filter(|other| other.0 != own.0) {
                excluding.entry((column, !is_one)).or_default().push(own);
            }
        }
        let is_broken =
            |clique: &[Condition]| clique.iter().copied().map(truth).sum::<f64>() > 1.05;
        let mut stars = Vec::from_iter(
            excluding.into_iter().map(|(centre, others)| [vec![centre], others].concat()),
        );
        stars.retain(|star| is_broken(star));
        stars.sort_by_rank(|star| star.len() as u64);

        self.end = self.engine.work() + MOST_WORK;
        for star in stars {
            let (mut clique, mut sum) = (Vec::new(), Sum::number(-1));
            for next in star {
                self.engine.charge(1 + clique.len() as u64);
                let clashes = clique.iter().map(|&own| self.clash(next, own, columns));
                if let Some(clashes) = clashes.collect::<Option<Vec<_>>>() {
                    sum.rules.extend(clashes.iter().flat_map(|own| &own.rules));
                    clique.push(next);
                }
            }
            if is_broken(&clique) {
                cuts.extend(Row::new(clique.into_iter().fold(sum, plus), false, columns));
            }
            if self.engine.work() > self.end {
                break;
            }
        }
        cuts
    }
}

fn plus(mut sum: Sum, (column, is_one): Condition) -> Sum {
    sum.terms.push((column, if is_one { 1 } else { -1 }));
    sum.constant += i128::from(!is_one);
    sum
}
