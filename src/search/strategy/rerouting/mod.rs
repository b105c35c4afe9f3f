//! A local search for short routes, whose best a detour then tries against all the rules.
//!
//! It takes out a few strings of stops that are near each other, and puts each stop back where that costs least. Simulated
//! annealing says whether to go on from the result (Christiaens and Vanden Berghe, 2020). A move takes microseconds,
//! where a neighbourhood of the store takes milliseconds.

mod differences;
mod network;

use self::network::{BARRED, Network, Span};
use super::Situation;
use crate::domain::Atom;
use crate::random::Random;
use crate::ranking::SortByRank;

const LONGEST_STRING: usize = 10;
const MOST_STRINGS: usize = 3;

/// A stop passes over one place in this many, for variety.
const BLINK: u64 = 100;

/// Each cooling begins at this share of a leg's mean cost, and ends `e` to this power times colder.
const FIRST_HEAT: f64 = 0.5;
const COOLING: f64 = 3.5;

/// The moves of the first cooling, for each node. Each later one is half as long again.
const FIRST_MOVES: u64 = 20;

/// This many looks at a leg take as long as a step of the engine.
const LOOKS_OF_A_UNIT: u64 = 16;

#[derive(Clone)]
struct Plan {
    /// The first never moves.
    tour: Vec<usize>,
    left_out: Vec<usize>,
    cost: i64,
}

impl Plan {
    fn legs(&self) -> impl Iterator<Item = (usize, usize)> {
        let next = self.tour.iter().copied().cycle().skip(1);
        self.tour.iter().copied().zip(next).chain(self.left_out.iter().map(|&node| (node, node)))
    }
}

pub(super) struct Rerouter {
    network: Network,
    /// For each node, all by their distance from it, once that has been needed.
    neighbours: Vec<Vec<usize>>,
    current: Plan,
    best: Plan,
    heat: f64,
    /// The moves of this cooling, and how many are left.
    moves: u64,
    moves_left: u64,
    /// The levels along the plan that is being made, and along a trial.
    levels: Vec<Span>,
    tried: Vec<Span>,
    looks: u64,
    random: Random,
}

impl Rerouter {
    pub fn new(situation: &Situation<'_>, seed: u64) -> Option<Self> {
        let network = Network::of(situation.model, situation.root)?;
        let (mut tour, mut left_out): (Vec<usize>, Vec<usize>) =
            (0..network.nodes).partition(|&node| network.is_anchor[node]);
        if tour.is_empty() {
            let needed = left_out.iter().position(|&node| network.cost(node, node) == BARRED);
            tour.push(left_out.remove(needed.unwrap_or(0)));
        }
        // Where anchors are bound to follow each other, they must begin so.
        for place in 1..tour.len() {
            let next =
                (place..tour.len()).min_by_key(|&at| network.cost(tour[place - 1], tour[at]));
            tour.swap(place, next.unwrap_or(place));
        }
        let plan = Plan { tour, left_out, cost: i64::MAX };
        Some(Self {
            neighbours: vec![Vec::new(); network.nodes],
            current: plan.clone(),
            best: plan,
            heat: 0.0,
            moves: FIRST_MOVES * network.nodes as u64,
            moves_left: 1,
            levels: network.spans.clone(),
            tried: network.spans.clone(),
            network,
            looks: 0,
            random: Random::in_series(seed, 2),
        })
    }

    /// Searches for about this much `work`, and gives the work that it took.
    pub fn run(&mut self, work: u64) -> u64 {
        self.looks = 0;
        while self.looks < work * LOOKS_OF_A_UNIT {
            self.step();
            self.heat *= 1.0 - COOLING / self.moves as f64;
            self.moves_left -= 1;
            if self.moves_left == 0 {
                self.reheat();
            }
        }
        self.looks / LOOKS_OF_A_UNIT
    }

    pub fn best_legs(&self) -> Vec<Atom> {
        self.best.legs().filter_map(|(from, to)| self.network.atom(from, to)).collect()
    }

    fn reheat(&mut self) {
        let costs = self.best.legs().map(|(from, to)| self.network.cost(from, to));
        let total: i64 = costs.filter(|&cost| cost != BARRED).map(i64::abs).sum();
        self.heat = FIRST_HEAT * total as f64 / self.network.nodes as f64;
        self.moves += self.moves / 2;
        self.moves_left = self.moves;
    }

    fn step(&mut self) {
        let mut plan = self.current.clone();
        self.ruin(&mut plan);
        let mut waiting = std::mem::take(&mut plan.left_out);
        self.random.shuffle(&mut waiting);
        if self.random.one_in(3) {
            waiting.sort_by_rank(|&node| -self.network.cost(plan.tour[0], node));
        }
        let mut fits = self.find_levels(&plan.tour);
        for node in waiting {
            match self.cheapest_place(&plan.tour, node) {
                Some(place) => {
                    plan.tour.insert(place, node);
                    fits = self.find_levels(&plan.tour);
                }
                None => plan.left_out.push(node),
            }
        }
        plan.cost = plan.legs().map(|(from, to)| self.network.cost(from, to)).sum();
        // About exponentially distributed, by arithmetic that is the same on every machine.
        let bits = self.random.next();
        let leniency = 0.7 * (f64::from(bits.trailing_zeros()) + (bits >> 56) as f64 / 256.0);
        if fits && plan.cost < self.current.cost.saturating_add((self.heat * leniency) as i64) {
            if plan.cost < self.best.cost {
                self.best.clone_from(&plan);
            }
            self.current = plan;
        }
    }

    /// Takes out strings around the nodes that are nearest to a random one.
    fn ruin(&mut self, plan: &mut Plan) {
        let Self { network, neighbours, random, .. } = self;
        let seed = random.index(network.nodes);
        if neighbours[seed].is_empty() {
            neighbours[seed].extend(0..network.nodes);
            neighbours[seed].sort_by_rank(|&node| {
                if node == seed { i64::MIN } else { network.cost(seed, node) }
            });
        }
        let (mut strings, longest) =
            (1 + random.index(MOST_STRINGS), 1 + random.index(LONGEST_STRING));
        for &node in &neighbours[seed] {
            let can_move = |place: &usize| *place > 0 && !network.is_anchor[plan.tour[*place]];
            self.looks += plan.tour.len() as u64 / 4;
            let Some(place) = plan.tour.iter().position(|&own| own == node).filter(can_move) else {
                continue;
            };
            let length = 1 + random.index(longest);
            let start =
                place - (0..place).rev().take(random.index(length)).take_while(can_move).count();
            let end = start + (start..plan.tour.len()).take(length).take_while(can_move).count();
            plan.left_out.extend(plan.tour.drain(start..end));
            strings -= 1;
            if strings == 0 {
                break;
            }
        }
    }

    /// False if they cannot be met.
    fn find_levels(&mut self, tour: &[usize]) -> bool {
        self.looks += 2 * tour.len() as u64;
        self.levels.copy_from_slice(&self.network.spans);
        let next = tour.iter().cycle().skip(1);
        let mut legs = tour.iter().zip(next);
        // The last leg must not disturb the levels at the start.
        let fits = legs
            .by_ref()
            .take(tour.len() - 1)
            .fold(true, |fits, (&from, &to)| self.network.enter(from, to, &mut self.levels) & fits);
        self.tried.copy_from_slice(&self.levels);
        fits && legs.all(|(&from, &to)| self.network.enter(from, to, &mut self.tried))
    }

    /// Where in `tour` to put `node`, unless it is cheaper to leave it out.
    fn cheapest_place(&mut self, tour: &[usize], node: usize) -> Option<usize> {
        let (mut best, mut least) = (None, self.network.cost(node, node).min(BARRED / 2));
        self.looks += tour.len() as u64;
        for place in 1..=tour.len() {
            let (before, after) = (tour[place - 1], *tour.get(place).unwrap_or(&tour[0]));
            let cost = |from, to| self.network.cost(from, to);
            let rise = cost(before, node) + cost(node, after) - cost(before, after);
            if rise < least && !self.random.one_in(BLINK) && self.fits(tour, place, node) {
                (best, least) = (Some(place), rise);
            }
        }
        best
    }

    /// Whether the levels can be met with `node` at this `place`.
    fn fits(&mut self, tour: &[usize], place: usize, node: usize) -> bool {
        self.tried.copy_from_slice(&self.levels);
        self.looks += self.levels.len() as u64 / 8;
        let mut from = tour[place - 1];
        for &to in [node].iter().chain(&tour[place..]).chain(&tour[..1]) {
            self.looks += 2;
            if !self.network.enter(from, to, &mut self.tried) {
                return false;
            } else if to != node && !self.network.passes_levels_on[to] {
                break;
            }
            from = to;
        }
        true
    }
}
