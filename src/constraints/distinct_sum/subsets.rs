//! Exact filtering for distinct digits with a sum, by dynamic programming over sets of digits.
//!
//! A *family* has a bit for each subset of the digits in play, so adding one digit to all its sets
//! is a mask and a shift. Going forward finds the sets that the first cells can take between them,
//! and coming back keeps those that the other cells can complete to an allowed sum.

use crate::domain::ones;

/// The most digits that the open cells may have between them.
pub(super) const MOST_DIGITS: usize = 12;

/// For each of the first six digits, the sets within a word that lack it.
const LACKING: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

#[derive(Clone, Copy)]
struct Family<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Family<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    /// The sets that lack the digit of this rank, with it added.
    #[inline(always)]
    fn adding(&self, rank: usize) -> Self {
        Self(match LACKING.get(rank) {
            Some(lacking) => self.0.map(|sets| (sets & lacking) << (1 << rank)),
            None => self.moved(1 << (rank - 6), true),
        })
    }

    /// The sets that have the digit of this rank, with it dropped.
    #[inline(always)]
    fn dropping(&self, rank: usize) -> Self {
        Self(match LACKING.get(rank) {
            Some(lacking) => self.0.map(|sets| sets >> (1 << rank) & lacking),
            None => self.moved(1 << (rank - 6), false),
        })
    }

    /// A later digit is a bit of the word's index, which this sets or clears.
    #[inline(always)]
    fn moved(&self, bit: usize, set: bool) -> [u64; WORDS] {
        std::array::from_fn(|w| if (w & bit != 0) == set { self.0[(w ^ bit) % WORDS] } else { 0 })
    }

    /// Adds the sets of `other`, and tells whether it has any.
    #[inline(always)]
    fn absorb(&mut self, other: Self) -> bool {
        self.0 = std::array::from_fn(|word| self.0[word] | other.0[word]);
        other.0.iter().fold(0, |any, sets| any | sets) != 0
    }

    #[inline(always)]
    fn within(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

/// What [`filter`] found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Filtered,
    Impossible,
    TooManyDigits,
}

/// Narrows `cells`, whose bits are their digits, to the assignments of distinct digits with a sum
/// that `allows` accepts. It is asked about every sum that they can make.
pub(super) fn filter(cells: &mut [u64], mut allows: impl FnMut(usize) -> bool) -> Verdict {
    let (mut taken, mut digits, mut base, mut open_count) = (0, 0, 0, 0);
    for &cell in &*cells {
        if cell & cell.wrapping_sub(1) != 0 {
            (digits, open_count) = (digits | cell, open_count + 1);
        } else if cell & !taken == 0 {
            return Verdict::Impossible;
        } else {
            (taken, base) = (taken | cell, base + cell.trailing_zeros() as usize);
        }
    }
    let digits = digits & !taken;
    let mut allows = |sum| allows(base + sum);
    match digits.count_ones() as usize {
        count if count < open_count => Verdict::Impossible,
        0 if allows(0) => Verdict::Filtered,
        0 => Verdict::Impossible,
        count if open_count == 2 && count <= MOST_DIGITS => filter_pair(cells, digits, allows),
        1..=6 => filter_open::<1>(cells, digits, allows),
        7 => filter_open::<2>(cells, digits, allows),
        8 => filter_open::<4>(cells, digits, allows),
        9 => filter_open::<8>(cells, digits, allows),
        10 => filter_open::<16>(cells, digits, allows),
        11..=MOST_DIGITS => filter_open::<64>(cells, digits, allows),
        _ => Verdict::TooManyDigits,
    }
}

/// As [`filter_open`] for just two cells, which is the commonest case and needs no families.
fn filter_pair(cells: &mut [u64], digits: u64, mut allows: impl FnMut(usize) -> bool) -> Verdict {
    let mut open = cells.iter_mut().filter(|cell| !cell.is_power_of_two());
    let (first, second) = open.next().zip(open.next()).expect("two cells are open");
    let (mut firsts, mut seconds) = (0, 0);
    for a in ones(*first & digits) {
        let partners: u64 =
            ones(*second & digits & !(1 << a)).map(|b| u64::from(allows(a + b)) << b).sum();
        (firsts, seconds) = (firsts | u64::from(partners != 0) << a, seconds | partners);
    }
    (*first, *second) = (firsts, seconds);
    if firsts == 0 { Verdict::Impossible } else { Verdict::Filtered }
}

/// As [`filter`], for the cells with several bits, which may have only `digits`.
fn filter_open<const WORDS: usize>(
    cells: &mut [u64],
    digits: u64,
    mut allows: impl FnMut(usize) -> bool,
) -> Verdict {
    let (mut rank_of, mut digit_of) = ([0_u8; 64], [0; MOST_DIGITS]);
    for (rank, digit) in ones(digits).enumerate() {
        (rank_of[digit], digit_of[rank]) = (rank as u8, digit);
    }
    let is_open = |cell: u64| cell & (cell - 1) != 0;

    // `families[k]` holds the sets that the first `k` open cells can take.
    let (mut families, mut depth) = ([Family::<WORDS>::EMPTY; MOST_DIGITS + 1], 0);
    families[0].0[0] = 1;
    for &cell in cells.iter().filter(|&&cell| is_open(cell)) {
        let mut next = Family::EMPTY;
        for digit in ones(cell & digits) {
            next.absorb(families[depth].adding(rank_of[digit].into()));
        }
        depth += 1;
        families[depth] = next;
    }

    let mut good = families[depth];
    let sum_of = |set: usize| ones(set as u64).map(|rank| digit_of[rank]).sum::<usize>();
    let (low, high): ([usize; 8], [usize; 8]) =
        (std::array::from_fn(sum_of), std::array::from_fn(|set| sum_of(set << 3)));
    for (word, sets) in good.0.iter_mut().enumerate() {
        let base = sum_of(word << 6);
        let is_allowed = |set: usize| u64::from(allows(base + low[set % 8] + high[set / 8])) << set;
        *sets = ones(*sets).map(is_allowed).sum();
    }
    if good.0 == [0; WORDS] {
        return Verdict::Impossible;
    }

    for cell in cells.iter_mut().rev().filter(|cell| is_open(**cell)) {
        depth -= 1;
        let (mut before, mut kept) = (Family::EMPTY, 0);
        for digit in ones(*cell & digits) {
            let sets = good.dropping(rank_of[digit].into()).within(&families[depth]);
            kept |= u64::from(before.absorb(sets)) << digit;
        }
        (good, *cell) = (before, kept);
    }
    Verdict::Filtered
}
