//! Tasks in time, and rectangles in the plane.

use std::ops::RangeInclusive;

use backtrail::testing::{Case, Consistency, check_constraint};
use backtrail::{
    Domain, Expr, Model, Rule, Task, Var, all, any, cumulative, disjunctive, no_overlap, sum,
};

use crate::root::left_at_root;

const ANY: RangeInclusive<i64> = -Domain::LIMIT..=Domain::LIMIT;

/// Some `count` of tuples, each with a variable from every range.
fn tuples<const N: usize>(
    case: &mut Case,
    count: RangeInclusive<i64>,
    ranges: [RangeInclusive<i64>; N],
) -> Vec<[Var; N]> {
    let count = case.number(count) as usize;
    let columns = ranges.map(|range| case.vars_in(count..=count, range));
    (0..count).map(|row| columns.each_ref().map(|column| column[row])).collect()
}

fn count(model: &Model, rule: Rule) -> u64 {
    let mut model = model.clone();
    model.require(rule);
    model.search().count().unwrap()
}

#[test]
fn disjunctive_is_sound() {
    for ranges in [[-3..=6, -1..=4], [ANY, ANY]] {
        check_constraint(Consistency::Sound, |case| {
            disjunctive(tuples(case, 0..=4, ranges.clone()).into_iter().map(<(_, _)>::from))
        })
        .unwrap();
    }
}

#[test]
fn disjunctive_is_sound_on_a_busy_machine() {
    check_constraint(Consistency::Sound, |case| {
        disjunctive(
            case.vars_in(3..=5, 0..=12).into_iter().map(|start| (start, case.number(1..=3))),
        )
    })
    .unwrap();
}

/// Some tasks with one duration and one demand each, most of them optional.
fn optional_tasks(case: &mut Case) -> Vec<Task> {
    let (starts, flags) = (case.vars_in(2..=4, 0..=7), case.bools(4..=4));
    let task = |(start, flag): (Var, Var<bool>)| {
        let task = Task::new(start, case.number(1..=4)).demanding(case.number(1..=3));
        if case.number(0..=2) == 0 { task } else { task.only_if(flag) }
    };
    starts.into_iter().zip(flags).map(task).collect()
}

#[test]
fn optional_tasks_are_sound() {
    check_constraint(Consistency::Sound, |case| disjunctive(optional_tasks(case))).unwrap();
    check_constraint(Consistency::Sound, |case| {
        cumulative(optional_tasks(case), case.number(2..=4))
    })
    .unwrap();
}

#[test]
fn a_task_that_is_left_out_takes_no_time() {
    let mut model = Model::new();
    let (starts, flags) = (model.ints("start", 3, 0..=3), model.bools("runs", 3));
    let optional =
        [0, 1, 2].map(|at| Task::from((starts[at], 2, at as i64 + 1)).only_if(flags[at]));
    let shortened =
        [0, 1, 2].map(|at| Task::from((starts[at], flags[at].as_int() * 2, at as i64 + 1)));
    assert_eq!(count(&model, disjunctive(optional.clone()) ^ disjunctive(shortened.clone())), 0);
    assert_eq!(count(&model, cumulative(optional, 3) ^ cumulative(shortened, 3)), 0);
}

#[test]
fn a_task_without_room_is_left_out_and_moves_nothing() {
    for share in [disjunctive as fn([Task; 4]) -> Rule, |tasks| cumulative(tasks, 1)] {
        let mut model = Model::new();
        let (start, runs) = (model.int("start", 0..=6), model.ints("runs", 2, 0..=1));
        let [long, short] =
            [(3, 0), (1, 1)].map(|(time, at)| Task::new(start, time).only_if(runs[at].eq(1)));
        model.require(share([Task::new(1, 2), Task::new(3, 5), long, short]));
        assert_eq!(left_at_root(&model), [span(0..=6), span(0..=0), span(0..=1)]);
    }
}

#[test]
fn disjunctive_means_no_two_at_once() {
    let mut model = Model::new();
    let tasks: Vec<_> =
        model.ints("start", 3, -1..=2).into_iter().zip(model.ints("duration", 3, -1..=2)).collect();
    let pairs = [(0, 1), (0, 2), (1, 2)].map(|(a, b)| (tasks[a], tasks[b]));
    let apart = pairs.map(|((s, d), (t, e))| any([d.eq(0), e.eq(0), (s + d).le(t), (t + e).le(s)]));
    let meaning = all(apart) & all(tasks.iter().map(|task| task.1.ge(0)));
    assert_eq!(count(&model, disjunctive(tasks) ^ meaning), 0);
}

/// What is left of the first task's start, given each one's earliest, latest and duration.
fn first_start(tasks: [(i64, i64, i64); 3]) -> String {
    let mut model = Model::new();
    let tasks = tasks.map(|(first, last, duration)| (model.int("start", first..=last), duration));
    model.require(disjunctive(tasks));
    left_at_root(&model).swap_remove(0)
}

fn span(values: RangeInclusive<i64>) -> String {
    Domain::from(values).to_string()
}

#[test]
fn edges_are_found_in_both_directions() {
    assert_eq!(first_start([(0, 30, 4), (1, 6, 3), (1, 6, 3)]), span(7..=30));
    assert_eq!(first_start([(-34, -4, 4), (-9, -4, 3), (-9, -4, 3)]), span(-34..=-11));
}

#[test]
fn precedences_are_detected() {
    assert_eq!(first_start([(14, 30, 5), (0, 14, 11), (1, 17, 10)]), span(21..=30));
}

#[test]
fn an_overloaded_machine_needs_no_search() {
    let mut model = Model::new();
    let starts = model.ints("start", 20_000, 0..19_999 * 1000);
    model.require(disjunctive(starts.iter().map(|start| (start, 1000))));
    assert_eq!(model.search().node_limit(2).count(), Ok(0));
}

#[test]
fn ft06_takes_55() {
    // Fisher and Thompson (1963): each job's machines and durations, in order.
    const JOBS: [[(usize, i64); 6]; 6] = [
        [(2, 1), (0, 3), (1, 6), (3, 7), (5, 3), (4, 6)],
        [(1, 8), (2, 5), (4, 10), (5, 10), (0, 10), (3, 4)],
        [(2, 5), (3, 4), (5, 8), (0, 9), (1, 1), (4, 7)],
        [(1, 5), (0, 5), (2, 5), (3, 3), (4, 8), (5, 9)],
        [(2, 9), (1, 3), (4, 5), (5, 4), (0, 3), (3, 1)],
        [(1, 3), (3, 3), (5, 9), (0, 10), (4, 4), (2, 1)],
    ];
    for (deadline, is_possible) in [(54, false), (55, true)] {
        let (mut model, mut machines) = (Model::new(), vec![Vec::new(); 6]);
        for job in JOBS {
            let starts = model.ints("start", 7, 0..=deadline);
            for (step, (machine, duration)) in job.into_iter().enumerate() {
                model.require((starts[step] + duration).le(starts[step + 1]));
                machines[machine].push((starts[step], duration));
            }
        }
        model.require(all(machines.into_iter().map(disjunctive)));
        assert_eq!(model.search().node_limit(2000).first().unwrap().is_some(), is_possible);
    }
}

fn check_cumulative(ranges: [RangeInclusive<i64>; 3], capacity: RangeInclusive<i64>) {
    check_constraint(Consistency::Sound, |case| {
        let capacity = case.var_in(capacity.clone());
        cumulative(tuples(case, 0..=3, ranges.clone()).into_iter().map(<(_, _, _)>::from), capacity)
    })
    .unwrap();
}

#[test]
fn cumulative_is_sound() {
    check_cumulative([-2..=3, -1..=4, -1..=3], -1..=4);
}

#[test]
fn cumulative_is_sound_at_the_limits() {
    check_cumulative([ANY; 3], ANY);
}

#[test]
fn cumulative_is_sound_on_a_busy_resource() {
    check_constraint(Consistency::Sound, |case| {
        let tasks = tuples(case, 2..=3, [0..=4, 1..=4, 1..=3]);
        cumulative(tasks.into_iter().map(<(_, _, _)>::from), case.number(3..=5))
    })
    .unwrap();
}

#[test]
fn cumulative_means_a_bounded_load_at_each_time() {
    let mut model = Model::new();
    let tasks = [(); 2].map(|()| {
        (model.int("start", 0..=2), model.int("time", -1..=2), model.int("demand", -1..=2))
    });
    let capacity = model.int("capacity", -1..=3);
    let load = |time: i64| {
        sum(tasks
            .map(|(start, length, demand)| demand * (start.le(time) & (start + length).gt(time))))
    };
    let signs = tasks.map(|(_, duration, demand)| duration.ge(0) & demand.ge(0));
    let meaning = all((-1..4).map(|time| load(time).le(capacity))) & all(signs);
    assert_eq!(count(&model, cumulative(tasks, capacity) ^ meaning), 0);
}

#[test]
fn the_time_table_narrows_every_kind_of_bound() {
    let mut model = Model::new();
    let [start, duration, demand, capacity] =
        [0..=7, 1..=9, 0..=9, 0..=4].map(|range| model.int("x", range));
    let fixed = |value: i64| Expr::from(value);
    let tasks = [
        (fixed(5), fixed(3), fixed(3)),
        (start.into(), fixed(2), fixed(2)),
        (fixed(0), duration.into(), fixed(2)),
        (fixed(6), fixed(1), demand.into()),
    ];
    model.require(cumulative(tasks, capacity));
    assert_eq!(left_at_root(&model)[..4], [0..=3, 1..=5, 0..=1, 3..=4].map(span));
}

#[test]
fn a_task_is_swept_past_many_narrow_gaps_in_a_huge_horizon() {
    let (mut model, unit) = (Model::new(), 1_000_000_000_000);
    let mut tasks = vec![(model.int("late", 0..=Domain::LIMIT), unit + 1, 2)];
    tasks.extend((0..5000).map(|slot| (model.int("fixed", [2 * slot * unit]), unit, 2)));
    model.require(cumulative(tasks, 3));
    assert_eq!(left_at_root(&model)[0], span(9999 * unit..=Domain::LIMIT));
}

fn check_no_overlap(ranges: [RangeInclusive<i64>; 4]) {
    check_constraint(Consistency::Sound, |case| {
        no_overlap(tuples(case, 0..=2, ranges.clone()).into_iter().map(<(_, _, _, _)>::from))
    })
    .unwrap();
}

#[test]
fn no_overlap_is_sound() {
    check_no_overlap([-1..=3, -1..=3, -1..=3, 0..=3]);
}

#[test]
fn no_overlap_is_sound_at_the_limits() {
    check_no_overlap([ANY; 4]);
}

#[test]
fn no_overlap_is_sound_in_a_crowded_box() {
    check_constraint(Consistency::Sound, |case| {
        let corners = tuples(case, 3..=3, [0..=2, 0..=2]);
        no_overlap(corners.into_iter().map(|[x, y]| (x, y, case.number(1..=3), case.number(1..=2))))
    })
    .unwrap();
}

#[test]
fn the_rules_may_be_nested() {
    check_constraint(Consistency::Sound, |case| {
        let [x, y] = [(); 2].map(|()| case.vars_in(2..=2, 0..=3));
        let size = case.var_in(-1..=2);
        let rule = match case.number(0..=2) {
            0 => disjunctive([(x[0], size), (x[1], y[0])]),
            1 => cumulative([(x[0], size, y[0]), (x[1], y[1], size)], 3),
            _ => no_overlap([(x[0], y[0], size, 2), (x[1], y[1], size, 1)]),
        };
        rule.iff(case.bool())
    })
    .unwrap();
}

#[test]
fn a_rectangle_of_no_size_may_touch_another_but_not_lie_inside() {
    let mut model = Model::new();
    let [x, y, zero] = [0..=3, 0..=3, 0..=0].map(|range| model.int("at", range));
    assert_eq!(count(&model, no_overlap([(x, y, 0, 0), (zero, zero, 3, 3)])), 16 - 4);
    assert_eq!(count(&model, no_overlap([(x, y, 0, 2), (zero, zero, 3, 3)])), 16 - 6);
    assert_eq!(count(&model, no_overlap([(x, y, -1, 2)])), 0);
}

#[test]
fn squares_are_packed() {
    // Four 2×2 squares in a 4×4 box, in any order.
    let mut model = Model::new();
    let corners = model.ints("x", 4, 0..=2).into_iter().zip(model.ints("y", 4, 0..=2));
    assert_eq!(count(&model, no_overlap(corners.map(|(x, y)| (x, y, 2, 2)))), 24);
}

#[test]
fn too_tall_a_stack_needs_no_search() {
    let mut model = Model::new();
    let corners = model.ints("x", 500, 0..=4).into_iter().zip(model.ints("y", 500, 0..499));
    model.require(no_overlap(corners.map(|(x, y)| (x, y, 5, 1))));
    assert_eq!(model.search().node_limit(2).count(), Ok(0));
}

#[test]
fn more_energy_than_a_resource_has_needs_no_search() {
    for (tasks, fits) in [(8, true), (9, false)] {
        let mut model = Model::new();
        let starts = model.ints("start", tasks, 0..=9);
        model.require(cumulative(starts.iter().map(|start| (start, 3, 1)), 2));
        let mut search = model.search();
        assert_eq!(search.first().unwrap().is_some(), fits);
        assert!(fits || search.stats().nodes == 1);
    }
}

/// The long task is not within the window of the others, but its certain part is.
#[test]
fn the_certain_part_of_a_task_counts_towards_an_overload() {
    for (tasks, fits) in [(4, true), (5, false)] {
        let mut model = Model::new();
        let (starts, long) = (model.ints("start", tasks, 10..=19), model.int("long", 0..=10));
        let short = starts.iter().map(|&start| (start, 3, 1));
        model.require(cumulative(short.chain([(long, 30, 1)]), 2));
        let mut search = model.search();
        assert_eq!(search.first().unwrap().is_some(), fits);
        assert!(fits || search.stats().nodes == 1);
    }
}
