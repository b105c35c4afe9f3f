//! A batch of sums, each over groups of cells that differ.
//!
//! A group's least sum gives each cell its smallest value that no other has taken. Its greatest is the same with all
//! values mirrored, so each sum is judged from two *sides*. A cell that is subtracted has its sides exchanged.

use super::row::{LANES, Row, VALUES, all_if, blend, single};
use super::rule::Term;

const TOP: i64 = VALUES - 1;

/// Further from any sum than its terms can go, and still within a lane.
const FAR: i64 = 1 << 13;

/// What a vacant cell holds: the one value 0.
pub(super) const VACANT: u16 = 1;

#[derive(Clone, Default)]
struct Position {
    is_subtracted: Row,
    /// Its cell is in the group of the one before.
    goes_on: Row,
    /// Scratch, for each side: the cell's values, and those that its group has taken up to here.
    values: [Row; 2],
    taken: [Row; 2],
}

#[derive(Clone, Default)]
pub(super) struct Sums {
    positions: Vec<Position>,
    /// The most that each side may add up to.
    limits: [Row; 2],
    is_equation: Row,
}

#[inline(always)]
fn smallest(values: u16) -> u16 {
    values & values.wrapping_neg()
}

/// The first value from the smallest of `values` on that is not `taken`. The carry finds it.
#[inline(always)]
fn first_free(values: u16, taken: u16) -> u16 {
    taken.wrapping_add(smallest(values)) & !taken
}

/// The number of a set's one value. That of none is beyond the top.
#[inline(always)]
fn number(value: u16) -> u16 {
    value.wrapping_sub(1).count_ones() as u16
}

/// Two rows' lanes, exchanged where `mask` has bits.
#[inline(always)]
fn exchanged(mask: u16, [a, b]: [u16; 2]) -> [u16; 2] {
    [a ^ (a ^ b) & mask, b ^ (a ^ b) & mask]
}

/// Finds the sums with just two open cells, where each value of one leaves only one for the other.
#[derive(Default)]
struct LastPairs {
    open: Row,
    /// What the open cells must add up to.
    rest: Row,
    /// The mirrored values of the last two that are open.
    mirrored: [Row; 2],
}

impl LastPairs {
    #[inline(always)]
    fn add(&mut self, lane: usize, [values, mirrored]: [u16; 2]) {
        let is_open = all_if(single(values) == 0);
        self.open[lane] = self.open[lane].wrapping_sub(is_open);
        self.rest[lane] = self.rest[lane].wrapping_sub(number(values) & !is_open);
        self.mirrored[0][lane] = blend(is_open, self.mirrored[1][lane], self.mirrored[0][lane]);
        self.mirrored[1][lane] = blend(is_open, mirrored, self.mirrored[1][lane]);
    }

    /// What each of the two leaves for the other.
    #[inline(always)]
    fn partners(&self, is_equation: &Row) -> [Row; 2] {
        let mut partners = self.mirrored;
        for partner in &mut partners {
            for lane in 0..LANES {
                let left = u32::from(partner[lane]).wrapping_shl(self.rest[lane].into()) >> TOP;
                partner[lane] = left as u16 | !(is_equation[lane] & all_if(self.open[lane] == 2));
            }
        }
        partners
    }
}

impl Sums {
    /// Each sum has this many positions, and those after its terms are vacant.
    pub fn new(positions: usize) -> Self {
        let limits = [Row([FAR as u16; LANES]); 2];
        Self { positions: vec![Position::default(); positions], limits, ..Self::default() }
    }

    /// The `total` counts each value from that of bit 0.
    pub fn add(&mut self, lane: usize, terms: &[Term], total: i128, is_equation: bool) {
        for (position, term) in self.positions.iter_mut().zip(terms) {
            position.is_subtracted[lane] = all_if(term.is_subtracted);
            position.goes_on[lane] = all_if(term.goes_on);
        }
        let subtracted = terms.iter().filter(|term| term.is_subtracted).count() as i64;
        let total = total.clamp((-FAR).into(), FAR.into()) as i64 + TOP * subtracted;
        let mirrored = if is_equation { TOP * self.positions.len() as i64 - total } else { FAR };
        (self.limits[0][lane], self.limits[1][lane]) = (total as u16, mirrored as u16);
        self.is_equation[lane] = all_if(is_equation);
    }

    /// Finds what is `kept` of the `cells`. Gives the lanes that can hold.
    #[inline(always)]
    pub fn filter(&mut self, cells: &[Row], kept: &mut [Row]) -> Row {
        let (mut slack, mut taken) = (self.limits, [Row::default(); 2]);
        let mut pairs = LastPairs { rest: self.limits[0], ..LastPairs::default() };
        for (cell, position) in cells.iter().zip(&mut self.positions) {
            let (cell, mut values) = (*cell, [Row::default(); 2]);
            for lane in 0..LANES {
                let sides = exchanged(
                    position.is_subtracted[lane],
                    [cell[lane], cell[lane].reverse_bits()],
                );
                for side in 0..2 {
                    let before = taken[side][lane] & position.goes_on[lane];
                    let own = first_free(sides[side], before);
                    (values[side][lane], taken[side][lane]) = (sides[side], before | own);
                    slack[side][lane] = slack[side][lane].wrapping_sub(number(own));
                }
                pairs.add(lane, sides);
            }
            (position.values, position.taken) = (values, taken);
        }

        // To multiply by a `stretch` is to add the slack to a value.
        let (mut holds, mut stretch, mut goes_on) = (Row::default(), slack, Row::default());
        for lane in 0..LANES {
            holds[lane] = all_if((slack[0][lane] | slack[1][lane]).cast_signed() >= 0);
            for side in 0..2 {
                stretch[side][lane] = (1_u32 << slack[side][lane].min(VALUES as u16)) as u16;
            }
        }
        let partners = pairs.partners(&self.is_equation);
        for (position, kept) in self.positions.iter().zip(kept).rev() {
            let mut left = Row::default();
            for lane in 0..LANES {
                // Without this cell, the others in its run of taken values move down, and at best free the run's top.
                let mut sides = [0; 2];
                for side in 0..2 {
                    taken[side][lane] =
                        taken[side][lane] & goes_on[lane] | position.taken[side][lane];
                    let above = first_free(position.values[side][lane], taken[side][lane]);
                    sides[side] = above.wrapping_mul(stretch[side][lane]).wrapping_sub(1);
                }
                let is_last = all_if(position.values[1][lane] == pairs.mirrored[1][lane]);
                sides[0] &= blend(is_last, partners[0][lane], partners[1][lane])
                    | single(position.values[0][lane]);
                let [plain, mirrored] = exchanged(position.is_subtracted[lane], sides);
                left[lane] = plain & mirrored.reverse_bits();
            }
            (*kept, goes_on) = (left, position.goes_on);
        }
        holds
    }
}
