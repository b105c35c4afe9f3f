//! Many rules of the form "exactly one of these" or "at most one", as one propagator.
//!
//! Each rule is an *item*, and each Boolean variable an *option* that covers the items that it is in (Knuth,
//! "Dancing links", 2000). A bitset holds the options that are left, and a cell for each item counts its own.

use std::sync::Arc;

use smallvec::SmallVec;

use super::linear::{Comparison, Sum};
use crate::domain::{Atom, Conflict, Domains, Reversible, Var, ones};
use crate::propagation::{Constraint, Inference, Reason, Setup};

/// The count of an item that is covered, or that need not be.
const SETTLED: u32 = u32::MAX;

const NO_OPTION: u32 = u32::MAX;

/// Boolean variables of which at most one is true.
pub(crate) struct Item {
    pub vars: Vec<Var>,
    /// One must be.
    pub is_required: bool,
}

impl Item {
    /// The item that `sum` states, if it states one.
    pub fn of(Sum { linear, flags }: &Sum, declared: &Domains) -> Option<Self> {
        let flagged = flags.iter().map(|&(weight, atom)| match atom.accepts(1) {
            true => (weight, atom.var(), 0),
            false => (-weight, atom.var(), weight),
        });
        let terms = flagged.chain(linear.terms.iter().map(|&(weight, var)| (weight, var, 0)));
        let total = linear.constant - terms.clone().map(|term| i128::from(term.2)).sum::<i128>();
        let is_required = linear.comparison == Comparison::Equal;
        let is_option = |(weight, var, _): (i64, Var, i64)| {
            i128::from(weight) == total && (declared.min(var), declared.max(var)) == (0, 1)
        };
        let fits = match linear.comparison {
            Comparison::Equal => total.abs() == 1,
            Comparison::AtMost => total == 1,
            Comparison::NotEqual => false,
        };
        (fits && terms.clone().all(is_option))
            .then(|| Self { vars: terms.map(|term| term.1).collect(), is_required })
    }
}

struct Matrix {
    items: Vec<Item>,
    /// For each item, the words of the bitset that have its options, and their bits.
    masks: Vec<Vec<(usize, u64)>>,
    /// For each option, its variable and its items.
    options: Vec<(Var, SmallVec<[u32; 6]>)>,
    /// By the index of a variable.
    option_of: Vec<u32>,
}

/// Its clones share their cells, so one can choose decisions while another propagates. A hint is an item.
#[derive(Clone)]
pub(crate) struct ExactCover {
    matrix: Arc<Matrix>,
    /// The options whose values it has not yet taken into account.
    left: Vec<Reversible<u64>>,
    counts: Vec<Reversible<u32>>,
    /// Scratch: the options that are true, and have yet to cover their items.
    chosen: Vec<usize>,
    losses: Losses,
}

/// How many options each item has lost since its count was last set.
#[derive(Clone)]
struct Losses {
    by_item: Vec<u32>,
    /// The first `length` are the items that have lost any. It has room for one more.
    losers: Vec<u32>,
    length: usize,
}

impl Losses {
    #[inline]
    fn add(&mut self, items: &[u32]) {
        let (by_item, losers, mut length) =
            (&mut self.by_item[..], &mut self.losers[..], self.length);
        for &item in items {
            // Without a branch, which would go either way at random.
            losers[length] = item;
            length += usize::from(by_item[item as usize] == 0);
            by_item[item as usize] += 1;
        }
        self.length = length;
    }

    #[inline]
    fn pop(&mut self) -> Option<(usize, u32)> {
        self.length = self.length.checked_sub(1)?;
        let item = self.losers[self.length] as usize;
        Some((item, std::mem::take(&mut self.by_item[item])))
    }
}

impl ExactCover {
    /// Each item has at least two variables, none twice.
    pub fn new(items: Vec<Item>, domains: &mut Domains) -> Self {
        let mut option_of = vec![NO_OPTION; domains.vars().len()];
        items.iter().flat_map(|item| &item.vars).for_each(|var| option_of[var.index()] = 0);
        let mut options = Vec::new();
        for (&var, option) in domains.vars().iter().zip(&mut option_of).filter(|own| *own.1 == 0) {
            *option = options.len() as u32;
            options.push((var, SmallVec::new()));
        }
        let mut masks = Vec::new();
        for (number, item) in (0..).zip(&items) {
            let mut own: Vec<usize> =
                item.vars.iter().map(|var| option_of[var.index()] as usize).collect();
            own.sort_unstable();
            own.iter().for_each(|&option| options[option].1.push(number));
            let mask =
                |word: &[usize]| (word[0] / 64, word.iter().map(|option| 1 << (option % 64)).sum());
            masks.push(own.chunk_by(|a, b| a / 64 == b / 64).map(mask).collect());
        }
        let count = |item: &Item| if item.is_required { item.vars.len() as u32 } else { SETTLED };
        Self {
            left: options
                .chunks(64)
                .map(|word| domains.add_cell(u64::MAX >> (64 - word.len())))
                .collect(),
            counts: items.iter().map(|item| domains.add_cell(count(item))).collect(),
            chosen: Vec::new(),
            losses: Losses {
                by_item: vec![0; items.len()],
                losers: vec![0; items.len() + 1],
                length: 0,
            },
            matrix: Arc::new(Matrix { items, masks, options, option_of }),
        }
    }

    /// At a fixpoint, the first option of the item that has the fewest, unless all are covered.
    pub fn most_urgent(&self, domains: &Domains) -> Option<Var> {
        let counts = self.counts.iter().map(|&count| domains.get(count));
        let (count, item) = counts.zip(0..).min()?;
        (count < SETTLED).then(|| self.matrix.options[self.first_left(item, domains)].0)
    }

    fn first_left(&self, item: usize, domains: &Domains) -> usize {
        let first = |&(word, mask): &(usize, u64)| {
            Some(64 * word + ones(domains.get(self.left[word]) & mask).next()?)
        };
        self.matrix.masks[item].iter().find_map(first).expect("its count is not 0")
    }

    /// Takes in what others have fixed: the trail back to the last option that it knows of.
    fn catch_up(&mut self, domains: &mut Domains) {
        for place in (0..domains.trail().len()).rev() {
            let option = self.matrix.option_of[domains.trail()[place].var as usize];
            if option == NO_OPTION {
                continue;
            }
            let (cell, bit) = (self.left[option as usize / 64], 1 << (option % 64));
            let (var, items) = &self.matrix.options[option as usize];
            if domains.get(cell) & bit == 0 {
                return;
            } else if domains.min(*var) == 1 {
                self.chosen.push(option as usize);
            } else {
                domains.set(cell, domains.get(cell) & !bit);
                self.losses.add(items);
            }
        }
    }

    /// Rules out all other options of the items that `option` covers.
    fn cover(&mut self, option: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let cell = self.left[option / 64];
        domains.set(cell, domains.get(cell) & !(1 << (option % 64)));
        for &item in &self.matrix.options[option].1 {
            domains.hint(item).set(self.counts[item as usize], SETTLED);
            for &(word, mask) in &self.matrix.masks[item as usize] {
                let left = domains.get(self.left[word]);
                if left & mask != 0 {
                    domains.set(self.left[word], left & !mask);
                }
                for bit in ones(left & mask) {
                    let (var, items) = &self.matrix.options[64 * word + bit];
                    domains.fix(*var, 0)?;
                    self.losses.add(items);
                }
            }
        }
        Ok(())
    }

    fn narrow(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.catch_up(domains);
        let mut singles = SmallVec::<[usize; 16]>::new();
        loop {
            while let Some(option) = self.chosen.pop() {
                self.cover(option, domains)?;
            }
            while let Some((item, lost)) = self.losses.pop() {
                let cell = self.counts[item];
                match domains.get(cell) {
                    SETTLED => {}
                    count if count == lost => return domains.hint(item as u32).fail(),
                    count => {
                        domains.set(cell, count - lost);
                        if count - lost == 1 {
                            singles.push(item);
                        }
                    }
                }
            }
            let mut waiting = std::iter::from_fn(|| singles.pop());
            let Some(item) = waiting.find(|&item| domains.get(self.counts[item]) == 1) else {
                return Ok(());
            };
            let option = self.first_left(item, domains);
            domains.hint(item as u32).fix(self.matrix.options[option].0, 1)?;
            self.chosen.push(option);
        }
    }
}

impl Constraint for ExactCover {
    fn scope(&self) -> Vec<Var> {
        self.matrix.options.iter().map(|option| option.0).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.matrix.items.iter().all(|item| {
            let total: i64 = item
                .vars
                .iter()
                .map(|var| values[self.matrix.option_of[var.index()] as usize])
                .sum();
            total == 1 || total == 0 && !item.is_required
        })
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.chosen.clear();
        while self.losses.pop().is_some() {}
        self.narrow(domains)?;
        domains.at_fixpoint();
        Ok(())
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let subject = inference.atom().map(|atom| atom.var().index());
        let vars = self.matrix.items[inference.hint() as usize].vars.iter();
        let others = vars.filter(|var| Some(var.index()) != subject);
        match inference.atom().map(Atom::value) {
            Some(0) => others
                .map(|&var| Atom::equal(var, 1))
                .filter(|&atom| inference.past().is_true(atom))
                .take(1)
                .collect(),
            _ => others.map(|&var| Atom::equal(var, 0)).collect(),
        }
    }
}
