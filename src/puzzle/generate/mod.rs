//! New puzzles of any kind: a local search finds one with a single answer, and a [`Setter`] takes its spare clues away.

mod anneal;
mod rooms;
mod stock;

use std::ops::RangeInclusive;
use std::time::Duration;

use self::stock::{Layout, Place, Stock};
use super::link::Part;
use super::{Cell, Kind, Puzzle, PuzzleError, Symmetry};
use crate::explain::{Budget, Setter, SetterError};
use crate::random::Random;
use crate::{CancelToken, Limit};

/// How many times it starts afresh before it gives up.
const ATTEMPTS: u32 = 200;

/// Why a [`Generator`] has no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// Such puzzles are very rare, or there are none.
    #[error("none of {ATTEMPTS} attempts gave such a puzzle")]
    TooRare,
    /// It was stopped.
    #[error(transparent)]
    Stopped(#[from] Limit),
}

/// Makes puzzles that have one answer. It takes the clues that they may have from the kind's link, and from its
/// [extras](super::Extra).
///
/// ```
/// use backtrail::puzzle::{Generator, KINDS, Kind};
///
/// let mut generator = Generator::new(Kind::find("masyu", KINDS)?, 5, 5)?;
/// let puzzle = generator.seed(7).puzzle(0)?;
/// assert!(puzzle.model().search().unique().is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    blank: Puzzle,
    stock: Stock,
    orbits: Vec<Vec<Cell>>,
    ratings: Option<RangeInclusive<f64>>,
    seed: u64,
    time_limit: Option<Duration>,
    budget: Budget,
}

impl Generator {
    /// A generator of puzzles of any rating, with no symmetry and the seed 0.
    ///
    /// # Errors
    /// If the kind has no boards of this size, or its clues cannot be listed.
    pub fn new(kind: &'static Kind, height: usize, width: usize) -> Result<Self, PuzzleError> {
        let mut blank = Puzzle::new(kind, height, width)?;
        let has_count = kind.link.iter().any(|part| matches!(part, Part::Count));
        blank.count = has_count.then_some((height.min(width) as i64 / 5).max(1));
        let refusal = format!("puzzles of {} cannot be generated", kind.title);
        let blank = blank
            .checked()
            .map_err(|error| error.of(format!("{refusal} from an empty board of this size")))?;
        let stock = Stock::of(&blank);
        let is_opaque = kind.link.iter().any(|part| matches!(part, Part::Own(..)));
        if is_opaque || stock.clues.is_empty() && stock.layout == Layout::Open {
            return Err(PuzzleError::new("their clues cannot be listed").of(refusal));
        } else if stock.drafts == 0
            && stock.layout == Layout::Open
            && blank.model().evident().is_none()
        {
            return Err(PuzzleError::new(
                "an empty board of this size has no answer to start from",
            )
            .of(refusal));
        }
        let orbits = blank.cells().map(|cell| vec![cell]).collect();
        Ok(Self {
            blank,
            stock,
            orbits,
            ratings: None,
            seed: 0,
            time_limit: None,
            budget: Budget::default(),
        })
    }

    /// Chooses the series of puzzles.
    pub fn seed(&mut self, seed: u64) -> &mut Self {
        self.seed = seed;
        self
    }

    /// Has the cells with clues form such a pattern.
    ///
    /// # Errors
    /// If the board cannot have it, or the kind has no clues in cells.
    pub fn symmetry(&mut self, symmetry: Symmetry) -> Result<&mut Self, PuzzleError> {
        let Stock { clues, is_by_room, is_outside, .. } = &self.stock;
        if symmetry != Symmetry::None && (clues.is_empty() || *is_by_room || *is_outside) {
            let cause = format!(
                "a symmetry is a pattern of clues in cells, which {} does not have",
                self.blank.kind.title
            );
            return Err(PuzzleError::new(cause));
        }
        self.orbits = symmetry
            .orbits(self.blank.size())
            .ok_or_else(|| PuzzleError::new("this symmetry needs a square board"))?;
        Ok(self)
    }

    /// Takes only puzzles whose [rating](crate::explain::rating) is in this range.
    pub fn ratings(&mut self, ratings: impl Into<Option<RangeInclusive<f64>>>) -> &mut Self {
        self.ratings = ratings.into();
        self
    }

    /// Gives up on a puzzle after this long.
    pub fn time_limit(&mut self, time: impl Into<Option<Duration>>) -> &mut Self {
        self.time_limit = time.into();
        self
    }

    /// Stops when `token` is cancelled, from any thread.
    pub fn cancel_on(&mut self, token: impl Into<Option<CancelToken>>) -> &mut Self {
        self.budget.token = token.into();
        self
    }

    /// The puzzle with this number in the series. It depends on the options and the number alone: not on the
    /// machine, nor on the puzzles made before.
    ///
    /// # Errors
    /// If none is found, or a limit is hit.
    pub fn puzzle(&mut self, number: u64) -> Result<Puzzle, GenerateError> {
        self.budget.allow(self.time_limit);
        let mut random = Random::in_series(self.seed, number);
        for _ in 0..ATTEMPTS {
            let Some(mut full) = self.anneal(&mut random)? else { continue };
            let mut setter = Setter::new(random.next());
            setter.ratings(self.ratings.clone()).within(&self.budget);
            self.soften(&mut full, &setter, &mut random)?;

            let mut groups = self.groups(&full);
            groups.retain(|group| group[0].clue(&full).is_some());
            let only = |kept: &[usize]| {
                let mut puzzle = full.clone();
                let gone = (0..groups.len()).filter(|group| !kept.contains(group));
                gone.flat_map(|group| &groups[group])
                    .for_each(|place| _ = place.set(&mut puzzle, None));
                puzzle
            };
            match setter.choose(groups.len(), |kept| only(kept).model()) {
                Ok(kept) => return Ok(only(&kept)),
                Err(SetterError::Stopped(limit)) => return Err(limit.into()),
                Err(_) => {}
            }
        }
        Err(GenerateError::TooRare)
    }

    /// The places that have clues together, or none.
    fn groups(&self, puzzle: &Puzzle) -> Vec<Vec<Place>> {
        if self.stock.is_by_room || self.stock.is_outside {
            return self.stock.places(puzzle).into_iter().map(|place| vec![place]).collect();
        }
        self.orbits.iter().map(|orbit| orbit.iter().copied().map(Place::Cell).collect()).collect()
    }

    /// Adds clues that keep one answer, for as long as the puzzle is too hard.
    fn soften(
        &self,
        puzzle: &mut Puzzle,
        setter: &Setter,
        random: &mut Random,
    ) -> Result<(), Limit> {
        let Some(ratings) = self.ratings.as_ref().filter(|_| !self.stock.clues.is_empty()) else {
            return Ok(());
        };
        let (mut rating, mut free) = (setter.rate(&puzzle.model())?, self.groups(puzzle));
        free.retain(|group| group[0].clue(puzzle).is_none());
        while rating > *ratings.end() && !free.is_empty() {
            let mut fuller = Some(puzzle.clone());
            for place in free.swap_remove(random.index(free.len())) {
                fuller =
                    fuller.map(|own| self.with_clue(own, place, random)).transpose()?.flatten();
            }
            let Some(fuller) = fuller else { continue };
            let softer = setter.rate(&fuller.model())?;
            if softer <= rating {
                (*puzzle, rating) = (fuller, softer);
            }
        }
        Ok(())
    }

    fn with_clue(
        &self,
        mut puzzle: Puzzle,
        place: Place,
        random: &mut Random,
    ) -> Result<Option<Puzzle>, Limit> {
        let clues = &self.stock.clues;
        for clue in clues.iter().cycle().skip(random.index(clues.len())).take(clues.len()) {
            place.set(&mut puzzle, Some(clue.clone()));
            match self.budget.limit(&mut puzzle.model().search()).unique() {
                Ok(_) => return Ok(puzzle.checked().ok()),
                Err(crate::NotUnique::Stopped(limit)) => return Err(limit),
                Err(_) => {}
            }
        }
        Ok(None)
    }
}
