//! The learnt clauses, and which of them to forget.
//!
//! A clause's *glue* is the number of levels among its literals (Audemard and Simon, 2009). It sets a
//! tier, and the clauses of a better tier may go unused for longer. Their number and their size are
//! both capped, so memory levels off.

use fixedbitset::FixedBitSet;

use crate::domain::Source;
use crate::propagation::{Engine, Lit};
use crate::ranking::SortByRank;

/// For each tier, its highest glue, and how fast its clauses age.
const TIERS: [(u32, u64); 3] = [(3, 1), (7, 4), (u32::MAX, 16)];

/// How many clauses are kept before half are dropped: at first, and more each time.
const FIRST_LIMIT: usize = 4000;
const LIMIT_STEP: usize = 500;
const MOST_WORDS: u32 = 1 << 23;

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub clause: u32,
    pub glue: u32,
    /// The number of the node whose conflict it came from.
    pub node: u64,
    /// When it last took part in a conflict.
    used: u64,
}

#[derive(Default)]
pub(super) struct Database {
    /// A stored clause's owner is its place here. The newest is last.
    records: Vec<Record>,
    /// How many clauses have been added.
    clock: u64,
    limit: usize,
    last_limit: usize,
    most_words: u32,
    /// The records before this place have no unit that the root lacks.
    pub rooted: usize,
}

impl Database {
    pub fn new(last_limit: usize) -> Self {
        let limit = FIRST_LIMIT.min(last_limit);
        Self { limit, last_limit, most_words: MOST_WORDS, ..Self::default() }
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn add(&mut self, lits: &[Lit], glue: u32, node: u64, engine: &mut Engine) {
        let clause = engine.reflexes.clauses.add(lits, self.records.len() as u32);
        self.clock += 1;
        self.records.push(Record { clause, glue, node, used: self.clock });
    }

    /// The place of the record of `source`, if that is a learnt clause.
    #[inline]
    pub fn find(source: Source, engine: &Engine) -> Option<usize> {
        match source {
            Source::Clause(clause) if clause >= engine.reflexes.first_learnt => {
                Some(engine.reflexes.clauses.owner(clause) as usize)
            }
            _ => None,
        }
    }

    /// Notes that `source` took part in a conflict.
    #[inline]
    pub fn touch(&mut self, source: Source, engine: &Engine) {
        if let Some(place) = Self::find(source, engine) {
            self.records[place].used = self.clock;
        }
    }

    pub fn is_full(&self, engine: &Engine) -> bool {
        let words = engine.reflexes.clauses.end() - engine.reflexes.first_learnt;
        self.records.len() >= self.limit || words >= self.most_words
    }

    /// At a fixpoint, keeps the better half of the clauses, and those that must stay:
    /// units, reasons and the newest. Gives the numbers of the literals that are still in use.
    pub fn reduce(&mut self, root: usize, engine: &mut Engine) -> FixedBitSet {
        let age = |record: &Record| {
            let tier = TIERS.iter().find(|tier| record.glue <= tier.0);
            (self.clock - record.used) * tier.map_or(1, |tier| tier.1)
        };
        let mut ages: Vec<u64> = self.records.iter().map(age).collect();
        ages.sort_by_rank(|&age| age);
        let too_old = ages.get(ages.len() / 2).copied().unwrap_or(u64::MAX);

        let reflexes = &mut engine.reflexes;
        let (first, literals) = (reflexes.first_learnt, &reflexes.literals);
        let old = reflexes.clauses.split_off(first);
        let mut in_use = FixedBitSet::with_capacity(literals.numbers());
        in_use.insert_range(..reflexes.model_numbers);
        let (mut moves, mut kept, mut lits) = (Vec::new(), Vec::new(), Vec::new());
        for (place, record) in self.records.iter().enumerate() {
            lits.clear();
            lits.extend(old.lits(record.clause - first));
            let mut not_false = lits.iter().filter(|&&lit| !literals.is_true(!lit));
            let may_be_a_reason = not_false.nth(1).is_none();
            let is_settled = |&lit: &Lit| literals.is_true(lit) && literals.place(lit) < root;
            let is_useful = age(record) < too_old && !lits.iter().any(is_settled);
            if may_be_a_reason || is_useful || place + 1 == self.records.len() {
                lits.iter().for_each(|lit| in_use.insert(lit.number()));
                let clause = reflexes.clauses.add(&lits, kept.len() as u32);
                kept.push(Record { clause, ..*record });
            }
            moves.push(kept.last().map_or(0, |record: &Record| record.clause));
        }
        reflexes.literals.keep_only(&in_use);
        engine.domains.rename_sources(|source| match source {
            Source::Clause(clause) if clause >= first => {
                Source::Clause(moves[old.owner(clause - first) as usize])
            }
            other => other,
        });
        // What must stay may be much, and must not make every conflict a reduction.
        self.limit = (self.limit + LIMIT_STEP).min(self.last_limit).max(kept.len() * 3 / 2);
        self.most_words = MOST_WORDS.max((engine.reflexes.clauses.end() - first) / 2 * 3);
        (self.records, self.rooted) = (kept, 0);
        in_use
    }
}
