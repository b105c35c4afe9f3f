//! Small cases of features that must combine, under the budgets that users have.

use crate::*;

#[test]
fn a_restart_at_a_solution_does_not_list_it_again() {
    let mut model = Model::new();
    let (open, _free) = (all(model.bools("switch", 9)), model.bool("free"));
    let pigeons = model.ints("pigeon", 4, 1..=3);
    for (place, pigeon) in pigeons.iter().enumerate() {
        model.require(open.implies(pigeon.eq(1)));
        pigeons[..place].iter().for_each(|other| model.require(&open | pigeon.ne(other)));
    }
    for parts in 1..=4 {
        let counts = (1..=parts).map(|part| model.search().part(part, parts).count());
        assert_eq!(counts.sum::<Result<u64, _>>(), Ok(2));
    }
}

#[test]
fn a_job_from_the_store_that_learns_is_searched_by_another() {
    let mut model = Model::new();
    let durations = [1, 1, 2, 4, 4, 2, 3];
    let s = durations.map(|duration| model.int("start", 0..=19 - duration));
    model.require(disjunctive(s.into_iter().zip(durations)));
    model.require((2 * s[6] - s[4] + s[0] - 3 * s[3] + 2 * s[5] + 2 * s[1]).eq(20));
    model.require((3 * s[0] - s[4] + s[3] - 3 * s[1] + s[2] + 3 * s[5] - 3 * s[6]).eq(30));
    model.require((3 * s[2] - s[3] + 3 * s[5] - 3 * s[1]).le(30));
    assert_eq!(model.search().count(), Ok(6));
    assert_eq!(model.search().threads(2).count(), Ok(6));
}

#[test]
fn a_region_explains_itself_when_its_size_is_behind_its_nodes() {
    let mut model = Model::new();
    let (size, x) = (model.int("size", 0..=4), model.int("x", 0..=4));
    let graph = Graph::new(0..4, [(0, 1), (1, 2), (0, 3)]);
    model.require(graph.with_nodes([size.le(2), size.ne(3), x.ge(2), x.ne(2)]).region(size));
    assert_eq!(model.search().learning(Learning::On).count(), Ok(0));
}

#[test]
fn two_solutions_are_from_one_listing() {
    let mut model = Model::new();
    let (a, b) = (model.bool("a"), model.bool("b"));
    model.require((a | !b) & (a | b));
    let mut search = model.search();
    assert!(search.learning(Learning::On).keep_learnt(true).unique().is_err());
    search.smallest().unwrap();
    search.next_solution().unwrap();
    let Err(NotUnique::Several(first, second)) = search.unique() else { panic!("there are two") };
    assert_ne!(first, second);
}

#[test]
fn clauses_over_hundreds_of_holes_lose_no_solution() {
    let mut random = fastrand::Rng::with_seed(1);
    let rows: Vec<[i64; 3]> = (0..1500).map(|_| [(); 3].map(|()| random.i64(0..1200))).collect();
    let mut model = Model::new();
    let x = model.ints("x", 3, 0..1200);
    model.require(table(&x, &rows) & sum(&x).is_in(1790..=1810));
    let expected = rows.iter().filter(|row| (1790..=1810).contains(&row.iter().sum::<i64>()));
    let mut search = model.search();
    search.learning(Learning::On).branch(Branching::on(&x).values(ValueOrder::LowerHalf));
    assert_eq!(search.count(), Ok(expected.count() as u64));
    assert!(search.stats().learnt > 0);
}
