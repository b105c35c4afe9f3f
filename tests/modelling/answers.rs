//! The answer's variables, and clues that are taken away.

use std::collections::BTreeSet;

use backtrail::explain::{Setter, SetterError, rating};
use backtrail::{
    Atom, Branching, Learning, Limit, Model, Order, Restarts, Rule, Search, Var, all_different,
};

/// Six variables under random rules, of which some are the answer.
fn sample(random: &mut fastrand::Rng) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let x = model.ints("x", 6, 0..=3);
    for _ in 0..random.usize(3..12) {
        let [a, b, c] = [(); 3].map(|()| x[random.usize(..6)]);
        model.require(match random.u8(..3) {
            0 => (a + b).ne(c + random.i64(0..=3)),
            1 => a.ne(b + 1) & a.le(c + 2),
            _ => a.eq(random.i64(0..=3)) | (b + c).eq(random.i64(2..=4)),
        });
    }
    (model, x)
}

fn shape(search: &mut Search, x: &[Var], random: &mut fastrand::Rng) {
    search.learning([Learning::Auto, Learning::On, Learning::Off][random.usize(..3)]);
    let branching = Branching::on(x).order(Order::Random).seed(random.u64(..));
    match random.u8(..4) {
        0 => search.branch(branching),
        1 => search.branch(branching).restarts(Restarts::luby(1)),
        2 => search.suggest(branching),
        _ => search.order(Order::Input),
    };
    search.threads(random.usize(1..=2));
}

#[test]
fn each_answer_comes_once_however_the_search_branches() {
    for seed in 0..400 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut model, x) = sample(random);
        let answer: Vec<Var> = x.iter().copied().filter(|_| random.bool()).collect();
        let expected: BTreeSet<_> =
            model.search().solutions().map(|found| found.unwrap().values(&answer)).collect();
        let smallest = model.search().smallest();
        model.answer(&answer);
        let mut search = model.search();
        shape(&mut search, &x, random);
        assert_eq!(search.smallest(), smallest, "seed {seed}");
        assert_eq!(search.reset().unique().is_ok(), expected.len() == 1, "seed {seed}");
        assert_eq!(search.reset().count(), Ok(expected.len() as u64), "seed {seed}");

        let is_shared =
            |&at: &usize| expected.iter().all(|values| values[at] == expected.first().unwrap()[at]);
        let common = expected.first().map(|first| {
            (0..answer.len())
                .filter(is_shared)
                .map(|at| Atom::equal(answer[at], first[at]))
                .collect()
        });
        assert_eq!(search.common(), Ok(common), "seed {seed}");

        let (parts, mut listed) = (random.u32(1..=3), Vec::new());
        for part in 1..=parts {
            listed.extend(
                search.part(part, parts).solutions().map(|found| found.unwrap().values(&answer)),
            );
        }
        listed.sort();
        assert!(listed.iter().eq(&expected), "seed {seed}");
    }
}

#[test]
fn other_variables_are_not_listed_even_if_they_are_decided_first() {
    let mut model = Model::new();
    let (spare, x) = (model.ints("spare", 40, 0..=9), model.int("x", 1..=3));
    model.answer([x]);
    let mut search = model.search();
    assert_eq!(search.branch(Branching::on(&spare)).node_limit(1000).count(), Ok(3));
    assert_eq!(
        search.reset().unique().unwrap_err().to_string(),
        "there are several solutions: one has x = 1, another x = 2"
    );
}

fn with_clues(model: &Model, clues: &[Rule], kept: &[usize]) -> Model {
    let mut puzzle = model.clone();
    kept.iter().for_each(|&clue| puzzle.require(&clues[clue]));
    puzzle
}

#[test]
fn the_clues_that_are_left_suffice_and_none_is_spare() {
    for seed in 0..100 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut model, x) = sample(random);
        model.answer(&x[..4]);
        let Some(known) = model.search().first().unwrap() else {
            assert_eq!(Setter::new(seed).choose(1, |_| model.clone()), Err(SetterError::NotUnique));
            continue;
        };
        let pairs = x
            .windows(2)
            .map(|pair| (pair[0] + pair[1]).eq(known.get(pair[0]) + known.get(pair[1])));
        let clues: Vec<Rule> = pairs.chain(x.iter().map(|&var| var.eq(known.get(var)))).collect();
        let needed =
            Setter::new(seed).choose(clues.len(), |kept| with_clues(&model, &clues, kept)).unwrap();
        for spared in needed.iter().map(Some).chain([None]) {
            let kept =
                Vec::from_iter(needed.iter().filter(|&place| Some(place) != spared).copied());
            assert_eq!(
                with_clues(&model, &clues, &kept).search().unique().is_ok(),
                spared.is_none(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn clues_depend_on_the_seed_and_come_back_for_a_gentler_rating() {
    let mut model = Model::new();
    let square = model.grid(5, 5, 0..5);
    square.lines().for_each(|line| model.require(all_different(line)));
    let clues = Vec::from_iter(
        square.positions().map(|cell| square[cell].eq((cell.0 + 2 * cell.1) as i64 % 5)),
    );
    let choose = |setter: &Setter| setter.choose(25, |kept| with_clues(&model, &clues, kept));
    let rate = |kept: &[usize]| {
        rating(with_clues(&model, &clues, kept).explain().map(|step| step.unwrap().cost))
    };

    let fewest = choose(&Setter::new(1)).unwrap();
    assert_ne!(choose(&Setter::new(2)).unwrap(), fewest);
    let gentle = choose(Setter::new(1).ratings(3.0..=4.0)).unwrap();
    assert!(rate(&fewest) > 4.0 && (3.0..=4.0).contains(&rate(&gentle)));
    assert!(fewest.iter().all(|clue| gentle.contains(clue)));
    assert_eq!(choose(Setter::new(1).ratings(900.0..=999.0)), Err(SetterError::Rating));
    assert_eq!(
        choose(Setter::new(1).time_limit(std::time::Duration::ZERO)),
        Err(SetterError::Stopped(Limit::Time))
    );
}

#[test]
fn a_wide_variable_is_explained_by_its_bounds() {
    let mut model = Model::new();
    let [x, y, free] = ["x", "y", "free"].map(|name| model.int(name, 0..=1_000_000_000));
    model.rule("the sum", (x + y).eq(10));
    model.rule("the difference", (x - y).eq(4));
    let mut explanation = model.explain();
    assert!(explanation.by_ref().count() < 20);
    assert_eq!([x, y, free].map(|var| explanation.value(var)), [Some(7), Some(3), None]);
}
