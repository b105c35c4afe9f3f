//! Clauses on two watched literals (Moskewicz and others, "Chaff", 2001), the model's and learnt ones.
//!
//! The invariant: the first two literals of a clause are watched, and a clause is visited whenever one
//! of them becomes false, unless a literal of it is true. So none is ever broken unnoticed.
//! Backtracking cannot spoil that, and costs nothing here.

use smallvec::SmallVec;

use super::literals::{Lit, Literals};
use crate::domain::{Conflict, Domains, Source};

// A clause is these words, and then its literals.
const LENGTH: usize = 0;
/// Where the last search for a literal to watch ended. Going on from there keeps the cost of a long
/// clause linear on a branch (Gent, 2013).
const RESUME: usize = 1;
const OWNER: usize = 2;
const HEADER: usize = 3;

/// Marks the watch of a clause of two, whose blocker is the other literal.
const BINARY: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Some other literal of the clause. While that is true, the clause need not be read.
    blocker: Lit,
}

/// A clause goes by the place of its first word.
#[derive(Default)]
pub(crate) struct Clauses {
    words: Vec<u32>,
    /// By literal, the clauses that need a look once it is false.
    watches: Vec<SmallVec<[Watch; 2]>>,
    /// How many watches have been read.
    pub(super) visits: u64,
}

impl Clauses {
    /// Where the next clause will be.
    pub fn end(&self) -> u32 {
        self.words.len() as u32
    }

    /// Stores a clause, with any number by which its `owner` knows it, and watches its first two literals.
    pub fn add(&mut self, lits: &[Lit], owner: u32) -> u32 {
        let clause = self.end();
        self.words.extend([lits.len() as u32, 2, owner]);
        self.words.extend(lits.iter().map(|lit| lit.0));
        assert!(self.words.len() < BINARY as usize, "fewer than 2³¹ literals in clauses");
        let highest = lits.iter().map(|lit| lit.index() | 1).max().unwrap_or(0);
        if self.watches.len() <= highest {
            self.watches.resize_with(highest + 1, SmallVec::new);
        }
        if let [first, second, rest @ ..] = lits {
            let clause = if rest.is_empty() { clause | BINARY } else { clause };
            self.watches[first.index()].push(Watch { clause, blocker: *second });
            self.watches[second.index()].push(Watch { clause, blocker: *first });
        }
        clause
    }

    #[inline]
    pub fn owner(&self, clause: u32) -> u32 {
        self.words[clause as usize + OWNER]
    }

    #[inline]
    pub fn lits(&self, clause: u32) -> impl ExactSizeIterator<Item = Lit> + Clone + '_ {
        let words = &self.words[clause as usize..];
        words[HEADER..][..words[LENGTH] as usize].iter().map(|&word| Lit(word))
    }

    /// Drops the clauses from `start` on, and gives what is needed to read them.
    pub fn split_off(&mut self, start: u32) -> Self {
        for watches in &mut self.watches {
            watches.retain(|watch| watch.clause & !BINARY < start);
            // Lists grow by turns, and must not all keep their largest size.
            if watches.capacity() > 4 * watches.len() + 64 {
                watches.shrink_to_fit();
            }
        }
        Self { words: self.words.split_off(start as usize), ..Self::default() }
    }

    /// Finds each clause that watches `falsified` another literal, or else makes its last one true.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        falsified: Lit,
        literals: &mut Literals,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let Some(own) = self.watches.get_mut(falsified.index()).filter(|own| !own.is_empty())
        else {
            return Ok(());
        };
        let mut list = std::mem::take(own);
        let (watches, mut outcome) = (&mut list[..], Ok(()));
        let (mut kept, mut next) = (0, 0);
        while let Some(&watch) = watches.get(next) {
            watches[kept] = watch;
            (kept, next) = (kept + 1, next + 1);
            if literals.is_true(watch.blocker) {
                continue;
            }
            let mut last = watch.blocker;
            if watch.clause & BINARY == 0 {
                let words = &mut self.words[watch.clause as usize..];
                last = Lit(words[HEADER] ^ words[HEADER + 1] ^ falsified.0);
                watches[kept - 1].blocker = last;
                if literals.is_true(last) {
                    continue;
                }
                if let Some(spare) = rewatch(words, last, falsified, literals) {
                    kept -= 1;
                    self.watches[spare.index()].push(watches[kept]);
                    continue;
                }
            }
            let source = Source::Clause(watch.clause & !BINARY);
            outcome = domains.act_as(source).impose(literals.atom(last));
            if outcome.is_err() {
                break;
            }
            literals.catch_up(domains);
        }
        self.visits += next as u64;
        if kept < next {
            let length = kept + watches.len() - next;
            watches.copy_within(next.., kept);
            list.truncate(length);
        }
        self.watches[falsified.index()] = list;
        outcome
    }
}

/// Puts a literal that is not false in the place of `falsified`, beside the `other` watched one.
#[inline(always)]
fn rewatch(words: &mut [u32], other: Lit, falsified: Lit, literals: &Literals) -> Option<Lit> {
    let (header, lits) = words.split_at_mut(HEADER);
    let (lits, resume) = (&mut lits[..header[LENGTH] as usize], header[RESUME] as usize);
    let is_spare = |&word: &u32| !literals.is_true(!Lit(word));
    let place = match lits[resume..].iter().position(is_spare) {
        Some(ahead) => resume + ahead,
        None => 2 + lits[2..resume].iter().position(is_spare)?,
    };
    let spare = std::mem::replace(&mut lits[place], falsified.0);
    (lits[0], lits[1], header[RESUME]) = (other.0, spare, place as u32);
    Some(Lit(spare))
}
