//! Measures trials for a score: how many inferences take a supposed candidate to a contradiction.
//!
//! Each cell, and each digit in each house, is a *choice* of one candidate. The inferences are singles,
//! made breadth first, so that the contradiction found is a near one.

use smallvec::SmallVec;

use super::Position;
use crate::sudoku::Cell;

/// Which inferences a trial may make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Hidden singles of the supposed digit: a Nishio.
    OneDigit,
    /// Singles in choices that had two candidates to begin with: a cell or region forcing chain.
    Static,
    /// All singles: a dynamic forcing chain.
    Dynamic,
}

/// The candidates that fail, each with the number of placements and removals that show it.
pub(super) fn refutations(position: &Position, reach: Reach) -> Vec<((Cell, u8), usize)> {
    let numbers = position.numbered_candidates();
    let (mut choices, mut rivals) = (Vec::<Numbers>::new(), Vec::<Rivals>::new());
    if reach != Reach::OneDigit {
        choices.extend(position.open_cells().map(|(cell, _)| numbers.in_cell(cell).collect()));
    }
    for house in position.sudoku.houses() {
        let places =
            |digit| position.places(house, digit).map(|cell| numbers.of(cell, digit)).collect();
        choices.extend(
            position.digits().iter().map(places).filter(|places: &Numbers| !places.is_empty()),
        );
    }
    for (own, &(cell, digit)) in numbers.all.iter().enumerate() {
        let in_cell = numbers.in_cell(cell);
        let in_cell = in_cell.filter(|&other| other != own && reach != Reach::OneDigit);
        let cells = [cell];
        let seen = position.seeing_all(&cells, digit).map(|peer| numbers.of(peer, digit));
        rivals.push(in_cell.chain(seen).collect());
    }
    let mut choices_of = vec![Numbers::new(); rivals.len()];
    for (index, choice) in choices.iter().enumerate() {
        choice.iter().for_each(|&candidate| choices_of[candidate].push(index));
    }
    let net = Net { reach, choices, choices_of, rivals };
    let mut trial = Trial::default();
    let candidates = numbers.all.iter().enumerate().take_while(|_| position.has_time());
    candidates.filter_map(|(at, &candidate)| Some((candidate, trial.refute(&net, at)?))).collect()
}

type Numbers = SmallVec<[usize; 4]>;
type Rivals = SmallVec<[usize; 16]>;

struct Net {
    reach: Reach,
    choices: Vec<Numbers>,
    choices_of: Vec<Numbers>,
    /// For each candidate, those that it excludes.
    rivals: Vec<Rivals>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Supposed,
    /// It is the last candidate of this choice.
    Placed(usize),
    /// This candidate excludes it.
    Removed(usize),
}

#[derive(Default)]
struct Trial {
    states: Vec<State>,
    /// How many candidates each choice has lost.
    lost: Vec<u8>,
    placed: Vec<usize>,
}

impl Trial {
    fn refute(&mut self, net: &Net, supposed: usize) -> Option<usize> {
        self.states.clear();
        self.states.resize(net.rivals.len(), State::Open);
        self.lost.clear();
        self.lost.resize(net.choices.len(), 0);
        self.placed.clear();
        self.placed.push(supposed);
        self.states[supposed] = State::Supposed;
        let mut next = 0;
        while let Some(&placed) = self.placed.get(next) {
            next += 1;
            for &rival in &net.rivals[placed] {
                match self.states[rival] {
                    State::Open => self.states[rival] = State::Removed(placed),
                    State::Removed(_) => continue,
                    State::Supposed | State::Placed(_) => {
                        return Some(1 + self.support(net, vec![placed, rival]));
                    }
                }
                for &choice in &net.choices_of[rival] {
                    if !self.narrow(net, choice) {
                        return Some(self.support(net, net.choices[choice].to_vec()));
                    }
                }
            }
        }
        None
    }

    /// Notes that `choice` has lost a candidate, and says whether it has any left.
    fn narrow(&mut self, net: &Net, choice: usize) -> bool {
        self.lost[choice] += 1;
        let candidates = &net.choices[choice];
        let left = candidates.len() - usize::from(self.lost[choice]);
        if left == 1
            && (net.reach != Reach::Static || candidates.len() == 2)
            && let Some(&last) = candidates.iter().find(|&&at| self.states[at] == State::Open)
        {
            self.states[last] = State::Placed(choice);
            self.placed.push(last);
        }
        left > 0
    }

    /// How many inferences these rest on, with themselves. It uses up the states.
    fn support(&mut self, net: &Net, mut waiting: Vec<usize>) -> usize {
        let mut count = 0;
        while let Some(candidate) = waiting.pop() {
            match std::mem::replace(&mut self.states[candidate], State::Open) {
                State::Open => continue,
                State::Supposed => {}
                State::Placed(choice) => waiting.extend(&net.choices[choice]),
                State::Removed(by) => waiting.push(by),
            }
            count += 1;
        }
        count
    }
}
