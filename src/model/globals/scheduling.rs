//! Rules on tasks in time, and on rectangles in the plane.

use crate::model::rule::Applied;
use crate::model::{Expr, Global, Rule};

/// Something that takes time, for [`disjunctive`] and [`cumulative`]. Those also take a tuple for one, either
/// `(start, duration)` or `(start, duration, demand)`.
///
/// A task that can be done in several ways is an optional task for each way, all with the same start.
///
/// ```
/// use backtrail::{Model, Task, disjunctive};
///
/// let mut model = Model::new();
/// let (start, by_hand) = (model.int("washing up", 0..=3), model.bool("by hand"));
/// let (cooking, laundry) = (Task::new(0, 4), Task::new(0, 2));
/// model.rule("the cook", disjunctive([cooking, Task::new(start, 1).only_if(by_hand)]));
/// model.rule("the socket", disjunctive([laundry, Task::new(start, 3).only_if(!by_hand)]));
/// assert_eq!(model.search().count(), Ok(2)); // by machine, at 2 or 3
/// ```
#[derive(Clone, Debug)]
#[must_use = "a task does nothing until it is given to `disjunctive` or `cumulative`"]
pub struct Task {
    start: Expr,
    duration: Expr,
    demand: Expr,
    condition: Option<Rule>,
}

impl Task {
    /// A task that must run, and demands 1.
    pub fn new(start: impl Into<Expr>, duration: impl Into<Expr>) -> Self {
        Self { start: start.into(), duration: duration.into(), demand: 1.into(), condition: None }
    }

    /// It takes this much of the capacity of a [`cumulative`]. A [`disjunctive`] ignores that.
    pub fn demanding(self, demand: impl Into<Expr>) -> Self {
        Self { demand: demand.into(), ..self }
    }

    /// It is optional, and runs just where `condition` holds, and any that was given before. One that is left out
    /// may have any start.
    pub fn only_if(self, condition: impl Into<Rule>) -> Self {
        let condition = self.condition.into_iter().fold(condition.into(), |new, old| old & new);
        Self { condition: Some(condition), ..self }
    }
}

impl<S: Into<Expr>, D: Into<Expr>> From<(S, D)> for Task {
    fn from((start, duration): (S, D)) -> Self {
        Self::new(start, duration)
    }
}

impl<S: Into<Expr>, D: Into<Expr>, R: Into<Expr>> From<(S, D, R)> for Task {
    fn from((start, duration, demand): (S, D, R)) -> Self {
        Self::new(start, duration).demanding(demand)
    }
}

/// The tasks of a machine, or of a resource with a `capacity`.
fn sharing(tasks: Vec<Task>, capacity: Option<Expr>) -> Rule {
    let has_options = tasks.iter().any(|task| task.condition.is_some());
    let global = if capacity.is_some() { Global::Cumulative } else { Global::Disjunctive };
    let mut applied = Applied::new(global, Vec::new());
    for Task { start, duration, demand, condition } in tasks {
        applied.flags.extend(condition.or_else(|| has_options.then(|| true.into())));
        applied.args.extend([start, duration]);
        applied.args.extend(capacity.is_some().then_some(demand));
    }
    applied.args.extend(capacity);
    Rule::applying(applied)
}

/// No two tasks, each a `(start, duration)` or a [`Task`], run at once. One may start as another ends.
///
/// Durations are at least 0, and a task of duration 0 takes no time, so it may fall within another.
/// It narrows the starts by overload checking, detectable precedences and edge finding, taking
/// each task at its least duration, and leaves out an optional task for which that finds no room.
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
pub fn disjunctive(tasks: impl IntoIterator<Item: Into<Task>>) -> Rule {
    sharing(tasks.into_iter().map(Into::into).collect(), None)
}

/// The tasks that run at any one time, each a `(start, duration, demand)` or a [`Task`], demand no more than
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
pub fn cumulative(tasks: impl IntoIterator<Item: Into<Task>>, capacity: impl Into<Expr>) -> Rule {
    sharing(tasks.into_iter().map(Into::into).collect(), Some(capacity.into()))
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
