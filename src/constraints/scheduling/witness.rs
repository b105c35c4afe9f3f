//! The tasks behind an inference of the [sequencer](super::sequencer), found again from their windows.
//! Each is given the widest window for which the argument holds (Vilím, "Computing explanations for
//! the unary resource constraint", 2005).

use super::sequencer::Window;
use crate::ranking::SortByRank;

/// What an argument needs of one task: its duration, and perhaps bounds on its start.
pub(super) struct Limit {
    pub window: Window,
    pub earliest: Option<i64>,
    pub latest: Option<i64>,
}

/// Why one of the `delays` holds, each a task and a time before which it cannot start; or else why
/// the `windows` are overloaded.
pub(super) fn witness(
    windows: &[Window],
    mut delays: impl Iterator<Item = (Window, i64)>,
) -> Vec<Limit> {
    let mut tasks = windows.to_vec();
    tasks.retain(|window| !window.is_optional);
    tasks.sort_by_rank(|window| -window.earliest);
    let found = delays.find_map(|(own, start)| {
        let others: Vec<Window> =
            tasks.iter().copied().filter(|other| other.task != own.task).collect();
        precedences(&others, own, start).or_else(|| edge(&others, own, start))
    });
    found.or_else(|| overload(&tasks)).expect("the sequencer had one of these arguments")
}

/// The fewest first of `tasks`, which come by descending earliest start, that cannot all be done before
/// `end`, even with `extra`; and a time before which none of them starts, for which that is still so.
fn crowd(
    tasks: impl Iterator<Item = Window>,
    extra: Option<Window>,
    end: i64,
) -> Option<(Vec<Window>, i64)> {
    let (mut crowd, mut work) = (Vec::new(), i128::from(extra.map_or(0, |own| own.duration)));
    for task in tasks {
        crowd.push(task);
        work += i128::from(task.duration);
        let earliest = extra.map_or(task.earliest, |own| own.earliest.min(task.earliest));
        if i128::from(earliest) + work >= end.into() {
            // No task starts as early as this floor, so it says nothing.
            return Some((crowd, (i128::from(end) - work).max((i64::MIN / 8 * 5).into()) as i64));
        }
    }
    None
}

/// The task cannot end before any of some others starts, so it follows them all.
fn precedences(others: &[Window], own: Window, start: i64) -> Option<Vec<Limit>> {
    let before = others.iter().copied().filter(|other| other.latest < own.earliest_end());
    let (crowd, earliest) = crowd(before, None, start)?;
    let latest = crowd.iter().map(|other| other.latest).max()?;
    let limit = |window| Limit { window, earliest: Some(earliest), latest: Some(latest) };
    let own = Limit { window: own, earliest: Some(latest + 1 - own.duration), latest: None };
    Some(crowd.into_iter().map(limit).chain([own]).collect())
}

/// With the task, some others could not be done by their deadline. So it ends after that, and follows
/// all that end by then.
fn edge(others: &[Window], own: Window, start: i64) -> Option<Vec<Limit>> {
    others.iter().map(|other| other.latest_end()).find_map(|deadline| {
        let due = others.iter().copied().filter(|other| other.latest_end() <= deadline);
        let (followed, from) = crowd(due.clone(), None, start)?;
        let (crowded, since) = match own.earliest_end() > deadline {
            true => (Vec::new(), deadline + 1 - own.duration),
            false => crowd(due, Some(own), deadline + 1)?,
        };
        let mut limits = vec![Limit { window: own, earliest: Some(since), latest: None }];
        limits.extend(within(followed, from, deadline).chain(within(crowded, since, deadline)));
        Some(limits)
    })
}

fn overload(tasks: &[Window]) -> Option<Vec<Limit>> {
    tasks.iter().map(|task| task.latest_end()).find_map(|deadline| {
        let due = tasks.iter().copied().filter(|task| task.latest_end() <= deadline);
        let (crowd, since) = crowd(due, None, deadline + 1)?;
        Some(within(crowd, since, deadline).collect())
    })
}

fn within(tasks: Vec<Window>, since: i64, deadline: i64) -> impl Iterator<Item = Limit> {
    let limit = move |window: Window| Limit {
        window,
        earliest: Some(since),
        latest: Some(deadline - window.duration),
    };
    tasks.into_iter().map(limit)
}
