//! A number for a puzzle's difficulty, on the scale of Sudoku Explainer: the price of the dearest step,
//! when each step is the cheapest that there is. Prices are in tenths.
//!
//! That scale orders the techniques otherwise than hints do, so it has its own pass through the puzzle.

use super::chains::{self, Shape};
use super::forcing::{self, Reach};
use super::uniqueness::{self, Found, LONGEST_LOOP, Use};
use super::{Hint, Player, Position, Technique, fish, overlaps, singles, subsets, wing};
use crate::Limit;

/// For a puzzle where singles refute no candidate.
const BEYOND_SINGLES: u8 = 100;
/// The same with variants, whose rules may well refute one, but are not measured.
const VARIANT_TRIAL: u8 = 90;

#[derive(Clone, Copy)]
enum Finder {
    Pattern(fn(&Position) -> Option<Hint>),
    /// The price grows with the length.
    Chain(fn() -> Shape),
    /// The price grows with the length, and with the way that the guardians are used.
    UniqueLoop(usize),
    Grave,
    Trial(Reach),
    VariantRule,
    VariantCombinations,
}

use Finder::{Chain, Pattern};

/// Each way to find a step, by its least price.
const PRICES: &[(u8, Finder)] = &[
    (12, Pattern(singles::hidden_in_box)),
    (15, Pattern(singles::hidden)),
    (17, Pattern(overlaps::direct_pointing)),
    (20, Pattern(|at| subsets::direct_hidden(at, 2, Technique::HiddenPair))),
    (23, Pattern(singles::naked)),
    (25, Pattern(|at| subsets::direct_hidden(at, 3, Technique::HiddenTriple))),
    (26, Pattern(overlaps::pointing)),
    (28, Pattern(overlaps::claiming)),
    (29, Finder::VariantRule),
    (30, Pattern(|at| subsets::naked(at, 2, Technique::NakedPair))),
    (32, Pattern(|at| fish::plain(at, 2, Technique::XWing))),
    (34, Pattern(|at| subsets::hidden(at, 2, Technique::HiddenPair))),
    (36, Pattern(|at| subsets::naked(at, 3, Technique::NakedTriple))),
    (38, Pattern(|at| fish::plain(at, 3, Technique::Swordfish))),
    (40, Pattern(|at| subsets::hidden(at, 3, Technique::HiddenTriple))),
    (40, Pattern(chains::skyscraper)),
    (41, Pattern(|at| chains::find(at, Shape::TWO_STRING_KITE))),
    (42, Pattern(|at| chains::find(at, Shape::TURBOT_FISH))),
    (42, Pattern(wing::xy)),
    (43, Pattern(|at| chains::find(at, Shape::GROUPED_X_CHAIN.up_to(2)))),
    (44, Pattern(|at| wing::with_set(at, 2))),
    (44, Finder::VariantCombinations),
    (45, Finder::UniqueLoop(4)),
    (45, Finder::UniqueLoop(6)),
    (45, Finder::UniqueLoop(8)),
    (45, Finder::UniqueLoop(LONGEST_LOOP)),
    (50, Pattern(|at| subsets::naked(at, 4, Technique::NakedQuad))),
    (52, Pattern(|at| fish::plain(at, 4, Technique::Jellyfish))),
    (54, Pattern(|at| subsets::hidden(at, 4, Technique::HiddenQuad))),
    (54, Pattern(|at| chains::find(at, Shape::X_CHAIN.up_to(3)))),
    (55, Pattern(|at| wing::with_set(at, 3))),
    (56, Finder::Grave),
    (57, Pattern(|at| chains::find(at, Shape::GROUPED_X_CHAIN.up_to(3)))),
    (63, Pattern(|at| wing::with_set(at, 4))),
    (65, Chain(|| Shape::XY_CHAIN.closed())),
    (66, Pattern(|at| wing::with_set(at, 5))),
    (66, Chain(|| Shape::X_CHAIN)),
    (70, Chain(|| Shape::ALTERNATING.closed())),
    (70, Chain(|| Shape::ALTERNATING)),
    (75, Finder::Trial(Reach::OneDigit)),
    (80, Finder::Trial(Reach::Static)),
    (85, Finder::Trial(Reach::Dynamic)),
];

impl Player<'_> {
    /// The score of a puzzle that has one solution.
    pub fn score(mut self) -> Result<f64, Limit> {
        let mut score = 0;
        while !self.is_done() {
            let Some((price, hint)) = self.cheapest_step(score)? else {
                let is_plain = self.position.sudoku.variants().is_empty();
                score = score.max(if is_plain { BEYOND_SINGLES } else { VARIANT_TRIAL });
                break;
            };
            score = score.max(price);
            self.position.apply(&hint);
        }
        Ok(f64::from(score) / 10.0)
    }

    /// Any step within the price that is `paid` already is as good as the cheapest.
    fn cheapest_step(&mut self, paid: u8) -> Result<Option<(u8, Hint)>, Limit> {
        let mut best: Option<(u8, Hint)> = None;
        for &(least, finder) in PRICES {
            if best.as_ref().is_some_and(|&(price, _)| price <= least.max(paid)) {
                break;
            }
            let found = self.find(finder, paid.saturating_sub(least))?;
            let found = found.map(|(extra, hint)| (least + extra, hint));
            best = best.into_iter().chain(found).min_by_key(|&(price, _)| price);
        }
        self.position.budget.check().map(|()| best)
    }

    /// A step, and what it costs beyond its least price. Up to `free` of that is paid already.
    fn find(&mut self, finder: Finder, free: u8) -> Result<Option<(u8, Hint)>, Limit> {
        let position = &self.position;
        let flat = |hint| (0, hint);
        Ok(match finder {
            Pattern(find) => find(position).map(flat),
            Chain(shape) => chains::shortest(position, shape()).map(|(links, hint)| {
                (for_length(2 * (links - usize::from(shape().is_loop))), hint)
            }),
            Finder::UniqueLoop(longest) => {
                uniqueness::unique_loop(position, longest).map(|found| {
                    let Found { hint, used, cells } = found;
                    let for_subset =
                        if let Use::Subset(others) = used { others as u8 - 1 } else { 0 };
                    let for_cells = match cells {
                        ..=4 => 0,
                        5..=6 => 1,
                        7..=8 => 2,
                        _ => 5,
                    };
                    (for_subset + for_cells, hint)
                })
            }
            Finder::Grave => uniqueness::grave(position).map(|found| match found.used {
                Use::OneCell => (0, found.hint),
                Use::OneDigit | Use::LockedDigit => (1, found.hint),
                Use::Subset(others) => (1 + others as u8, found.hint),
            }),
            Finder::Trial(reach) => cheapest_trials(position, reach, free),
            Finder::VariantRule => self.variants.lone_rule(position)?.map(flat),
            Finder::VariantCombinations => self.variants.combinations(position)?.map(flat),
        })
    }
}

/// All the trials that cost no more than the cheapest, or than is `free`, as one step.
fn cheapest_trials(position: &Position, reach: Reach, free: u8) -> Option<(u8, Hint)> {
    let refuted = forcing::refutations(position, reach);
    let priced = refuted.iter().map(|&(candidate, length)| (candidate, for_length(length)));
    let extra = priced.clone().map(|(_, extra)| extra).min()?;
    let removed = priced.filter(|&(_, own)| own <= extra.max(free)).map(|(candidate, _)| candidate);
    Some((extra, Hint::removing(Technique::Trial, removed.collect(), "", &position.words)))
}

/// A tenth for each of 4, 6, 8, 12, 16, 24 and so on that a number of inferences is above.
fn for_length(inferences: usize) -> u8 {
    let marks = (1..usize::BITS - 2).flat_map(|power| [2 << power, 3 << power]);
    marks.take_while(|&mark: &usize| inferences > mark).count() as u8
}
