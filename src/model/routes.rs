//! Variables for routes that leave a depot and come back to it.

use super::rule::Applied;
use super::{Expr, Global, Mark, Model, Rule, Solution, View, all, element, exactly_one, sum};
use crate::domain::Var;

/// A stop's tint on the map is yellow.
const STOP_HUE: u16 = 50;

/// Some routes through one depot, which between them visit each stop once.
///
/// A *place* is the depot, 0, or a stop, from 1. The routes have no order and none is empty, so no plan is found twice.
///
/// ```
/// use backtrail::Model;
///
/// let position = [0_i64, -2, 1, 3];
/// let mut model = Model::new();
/// let routes = model.routes(3, 2);
/// model.rule("both vans go out", routes.count().eq(2));
///
/// let length = routes.total(|from, to| (position[from] - position[to]).abs());
/// let best = model.search().minimise(&length).best()?.unwrap();
/// assert_eq!(best.evaluate(&length), Some(10));
/// assert_eq!(routes.read(&best)[0], [1]);
/// # Ok::<(), backtrail::Unproved>(())
/// ```
#[derive(Clone, Debug)]
pub struct Routes {
    /// For each stop, whether a route begins with it, and the place after it.
    is_first: Vec<Var<bool>>,
    next: Vec<Var>,
}

impl Model {
    /// New variables for at most `vans` routes through this many `stops`, and the rule that makes them routes.
    #[track_caller]
    pub fn routes(&mut self, stops: usize, vans: usize) -> Routes {
        let places = 0..=stops as i64;
        let after = |stop: usize| format!("the place after stop {stop}");
        let next = (1..=stops).map(|stop| self.int(after(stop), places.clone())).collect();
        let is_first = (1..=stops).map(|stop| self.bool(format!("stop {stop} is first"))).collect();
        let routes = Routes { is_first, next };
        let rule =
            Routes::rule(routes.is_first.iter().map(Rule::from).collect(), &routes.next, vans);
        self.rule("the routes visit each stop once", rule);
        routes
    }
}

impl Routes {
    pub(crate) fn rule(is_first: Vec<Rule>, next: &[Var], vans: usize) -> Rule {
        let entries = |(stop, is_first): (i64, &Rule)| {
            exactly_one(next.iter().map(|next| next.eq(stop)).chain([is_first.clone()]))
        };
        let once = all((1..).zip(&is_first).map(entries)).because("it comes to each place once");
        let most = vans.min(next.len());
        let few = sum(&is_first).le(most as i64).because("there are only so many vans");
        let (global, args) = (Global::Routes { most }, next.iter().map(Expr::from).collect());
        Rule::applying(Applied { global, flags: is_first, args, beside: Some(once & few) })
    }

    /// The place after `stop`.
    ///
    /// # Panics
    /// If it is the depot, or there is no such stop.
    #[track_caller]
    pub fn next(&self, stop: usize) -> Var {
        self.next[self.index(stop)]
    }

    /// Some route goes straight from one place to the other.
    ///
    /// # Panics
    /// If there is no such place.
    #[track_caller]
    pub fn leg(&self, from: usize, to: usize) -> Rule {
        match (from, to) {
            (0, 0) => false.into(),
            (0, _) => self.is_first[self.index(to)].into(),
            (_, 0) => self.next(from).eq(0),
            _ => self.next(from).eq(self.index(to) as i64 + 1),
        }
    }

    /// How many routes there are.
    pub fn count(&self) -> Expr {
        sum(&self.is_first)
    }

    /// The sum of `cost(from, to)` over the legs of all routes.
    pub fn total(&self, cost: impl Fn(usize, usize) -> i64) -> Expr {
        sum(self.stops().map(|stop| {
            let onward =
                (0..=self.next.len()).map(|to| if to == stop { 0 } else { cost(stop, to) });
            Expr::from(self.leg(0, stop)) * cost(0, stop) + element(onward, self.next(stop))
        }))
    }

    /// Something grows along each route by at least `growth(from, to)` on each leg, as a load or the time does. `levels`
    /// has its level at each stop, from stop 1 on. It is 0 on leaving the depot, and the way back is not counted.
    ///
    /// # Panics
    /// Unless there is a level for each stop.
    #[track_caller]
    pub fn carry(&self, levels: &[Var], growth: impl Fn(usize, usize) -> i64) -> Rule {
        assert_eq!(levels.len(), self.next.len(), "each stop needs one level, and the depot none");
        let level =
            |place: usize| place.checked_sub(1).map_or(0.into(), |at| Expr::from(levels[at]));
        let legs = self.stops().flat_map(|to| (0..=levels.len()).map(move |from| (from, to)));
        all(legs.filter(|(from, to)| from != to).map(|(from, to)| {
            self.leg(from, to).implies(level(to).ge(level(from) + growth(from, to)))
        }))
    }

    /// The stops of each route in `solution`, in the order in which it visits them.
    pub fn read(&self, solution: &Solution) -> Vec<Vec<usize>> {
        let after =
            |&stop: &usize| Some(solution.get(self.next(stop)) as usize).filter(|&to| to != 0);
        let firsts = self.stops().filter(|&stop| solution.get(self.is_first[stop - 1]));
        firsts.map(|first| std::iter::successors(Some(first), after).collect()).collect()
    }

    /// Has `model` [show](Model::show) them on a map, with a `(row, column)` for each place.
    ///
    /// # Panics
    /// Unless there is a cell for the depot and for each stop.
    #[track_caller]
    pub fn show_at(&self, model: &mut Model, cells: &[(usize, usize)]) {
        assert_eq!(cells.len(), 1 + self.next.len(), "the depot and each stop need one cell");
        let (depot, stops) = (cells[0], cells[1..].iter().copied());
        model.show(View::stops(depot, stops.clone().zip(self.next.iter().copied())));
        model.show(View::lines::<bool>(stops.map(|stop| (depot, stop)).zip(&self.is_first)));
        model.show(Mark::area([depot]));
        for stop in self.stops() {
            model.show(Mark::area([cells[stop]]).text(stop).hue(STOP_HUE));
        }
    }

    fn stops(&self) -> impl Iterator<Item = usize> + use<> {
        1..=self.next.len()
    }

    #[track_caller]
    fn index(&self, stop: usize) -> usize {
        let stops = self.next.len();
        assert!((1..=stops).contains(&stop), "there is no stop {stop}: they go from 1 to {stops}");
        stop - 1
    }
}
