//! Rules on tasks in time, and on rectangles in the plane.

use crate::model::{Expr, Global, Rule};

/// No two tasks, each a `(start, duration)`, run at once. One may start as another ends.
///
/// Durations are at least 0, and a task of duration 0 takes no time, so it may fall within another.
/// It narrows the starts by overload checking, detectable precedences and edge finding, taking
/// each task at its least duration.
///
/// ```
/// use backtrail::{Model, disjunctive};
///
/// let mut model = Model::new();
/// let (wash, dry) = (model.int("wash", 0..=2), model.int("dry", 0..=2));
/// model.require(disjunctive([(wash, 3), (dry, 2)]));
/// assert_eq!(model.search().unique()?.values([wash, dry]), [2, 0]);
/// # Ok::<(), backtrail::NotUnique>(())
/// ```
pub fn disjunctive(tasks: impl IntoIterator<Item = (impl Into<Expr>, impl Into<Expr>)>) -> Rule {
    let args = tasks.into_iter().flat_map(|(start, duration)| [start.into(), duration.into()]);
    Rule::global(Global::Disjunctive, args.collect())
}

/// The tasks that run at any one time, each a `(start, duration, demand)`, demand no more than
/// `capacity` together.
///
/// Durations, demands and the capacity are at least 0, and a task of duration 0 uses nothing. It
/// narrows all the bounds against the parts of the tasks that certainly run (time-table filtering),
/// and checks that their energy fits, at a cost that does not depend on the length of the horizon.
///
/// ```
/// use backtrail::{Model, cumulative};
///
/// let mut model = Model::new();
/// let starts = model.ints("start", 3, 0..=1);
/// model.require(cumulative(starts.iter().map(|start| (start, 1, 2)), 4));
/// assert_eq!(model.search().count(), Ok(6)); // not all three at once
/// ```
pub fn cumulative(
    tasks: impl IntoIterator<Item = (impl Into<Expr>, impl Into<Expr>, impl Into<Expr>)>,
    capacity: impl Into<Expr>,
) -> Rule {
    let args = tasks
        .into_iter()
        .flat_map(|(start, duration, demand)| [start.into(), duration.into(), demand.into()]);
    Rule::global(Global::Cumulative, args.chain([capacity.into()]).collect())
}

/// Of any two rectangles, each an `(x, y, width, height)`, one lies wholly to the left of the
/// other or wholly below it. They may touch.
///
/// Sizes are at least 0. As in MiniZinc's `diffn`, a rectangle with a size of 0 still has a place:
/// it may lie on the border of another, but not cut through its inside. It narrows bounds pair by
/// pair, and as [`cumulative`] does along each axis.
///
/// ```
/// use backtrail::{Model, no_overlap};
///
/// let mut model = Model::new();
/// let (x, y) = (model.int("x", 0..=2), model.int("y", 0..=2));
/// let (left, bottom) = (model.int("left", 0..=1), model.int("bottom", 0..=1));
/// model.require(no_overlap([(x, y, 1, 1), (left, bottom, 2, 2)]));
/// assert_eq!(model.search().count(), Ok(4 * 5));
/// ```
pub fn no_overlap(
    rectangles: impl IntoIterator<
        Item = (impl Into<Expr>, impl Into<Expr>, impl Into<Expr>, impl Into<Expr>),
    >,
) -> Rule {
    let args = rectangles
        .into_iter()
        .flat_map(|(x, y, width, height)| [x.into(), y.into(), width.into(), height.into()]);
    let args: Vec<Expr> = args.collect();
    let shadow = |axis| Rule::global(Global::Shadow { axis }, args.clone());
    let shadows = shadow(0) & shadow(1);
    Rule::global_with(Global::NoOverlap, args, shadows)
}
