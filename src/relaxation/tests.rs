//! Against brute force: no bound, cut or suggestion loses a solution, whatever the simplex says.

use super::*;
use crate::domain::Atom;
use crate::domain::Source;
use crate::search::tests::{Sample, seeds};
use crate::{Expr, Solution, any, automaton, count, element, equation, sum};

/// The normal form of a sample with a random objective, and a few solutions of that.
fn with_an_objective(sample: &mut Sample) -> (Model, Vec<Solution>) {
    let huge = *sample.random.pick(&[1, 1, 1000, 1 << 28]);
    let (objective, mut model) = (sample.sum() * huge + sample.sum(), sample.model.presolved());
    let (cost, _) = model.define_objective(objective, false);
    model.split_cost(cost);
    let (mut search, mut solutions) = (model.search(), Vec::new());
    for _ in 0..sample.solutions.len().min(4) {
        let values = sample.random.pick(&sample.solutions);
        let atoms = sample.vars.iter().zip(values).map(|(&var, &value)| Atom::equal(var, value));
        solutions.push(search.reset().assume(atoms).first().unwrap().unwrap());
    }
    (model, solutions)
}

fn least(model: &Model, objective: &Expr) -> Option<i64> {
    model.search().solutions().filter_map(|own| own.unwrap().evaluate(objective)).min()
}

fn bound_without_cuts(model: &Model, objective: Expr) -> i64 {
    let mut model = model.presolved();
    let (cost, _) = model.define_objective(objective, false);
    model.split_cost(cost);
    let mut own = Relaxation::new(&model, Ledger::default(), true).unwrap();
    let mut domains = model.declared_domains();
    own.begin(Turn { allowance: u64::MAX, purpose: Use::Branch }, 0);
    own.tighten(domains.act_as(Source::Decision), true);
    domains.min(cost)
}

#[test]
fn no_solution_is_cut_off_by_true_duals_or_by_corrupt_ones() {
    let (mut inferences, mut cuts) = (0, 0);
    for seed in seeds(600) {
        let mut sample = Sample::new(seed);
        let ((model, solutions), random) = (with_an_objective(&mut sample), &mut sample.random);
        let Some(mut own) = Relaxation::new(&model, Ledger::default(), true) else { continue };
        for solution in solutions {
            let mut domains = model.declared_domains();
            let domains = domains.act_as(Source::Decision);
            domains.set_max(own.cost, solution.get(own.cost) + random.within(0..=2)).unwrap();
            for round in 0..6 {
                let length = domains.trail().len();
                own.begin(Turn { allowance: u64::MAX, purpose: Use::CutAndBranch }, 0);
                assert_ne!(own.tighten(domains, round < 4), Propagation::Failed, "seed {seed}");
                inferences += domains.trail().len() - length;

                let corrupt =
                    [0.0, 0.0, -1.0, -0.37, 2.5, -1e30, 1e-9, f64::NAN, f64::NEG_INFINITY];
                let rows =
                    Vec::from_iter(own.pool.active().map(|row| (row, *random.pick(&corrupt))));
                let (inequality, _) = Inequality::derive(&own.program, &rows, random.one_in(2));
                inequality.apply(own.cost, true, &own.ledger, domains).unwrap();
                own.begin(Turn::default(), 0);
                assert_ne!(own.tighten(domains, false), Propagation::Failed, "seed {seed}");
                assert!(
                    model.all_vars().iter().all(|&var| domains.contains(var, solution.get(var))),
                    "seed {seed}"
                );

                let var = *random.pick(&sample.vars);
                domains
                    .impose(random.pick(&[Atom::at_least, Atom::at_most])(var, solution.get(var)))
                    .unwrap();
            }
        }
        cuts += own.pool.active().count().saturating_sub(own.pool.stated().count());
    }
    assert!(inferences > 2000 && cuts > 20, "{inferences} inferences, {cuts} cuts");
}

/// Each period has a demand, and making anything in it has a price.
#[test]
fn lot_sizes_are_proved_near_the_root_and_agree_with_dynamic_programming() {
    const PERIODS: usize = 25;
    for seed in 0..10 {
        let (mut model, random) = (Model::new(), &mut Random::new(seed));
        let periods = [(); PERIODS].map(|()| (random.within(0..=80), random.within(100..=500)));
        let (made, stock) =
            (model.ints("made", PERIODS, 0..=2000), model.ints("stock", PERIODS + 1, 0..=2000));
        let mut cost = sum(&stock);
        model.require(stock[0].eq(0));
        for (at, &(demand, price)) in periods.iter().enumerate() {
            model.require((stock[at] + made[at]).eq(stock[at + 1] + demand));
            cost += Expr::from(made[at].gt(0)) * price;
        }
        // Wagner and Whitin: each batch meets the demands of a run of periods.
        let mut least = vec![0];
        for end in 1..=PERIODS {
            let with_batch = |start: usize| {
                let demands = || periods[start..end].iter().map(|own| own.0);
                let held: i64 = demands().zip(0..).map(|(demand, wait)| demand * wait).sum();
                least[start] + held + periods[start].1 * demands().sum::<i64>().signum()
            };
            least.push((0..end).map(with_batch).min().unwrap());
        }
        let best = model.search().node_limit(30_000).minimise(&cost).best().unwrap().unwrap();
        assert_eq!(best.evaluate(&cost), least.last().copied(), "seed {seed}");
    }
}

#[test]
fn the_bins_that_are_used_must_hold_all_the_items() {
    let mut model = Model::new();
    let (bin, is_used, sizes) =
        (model.ints("bin", 5, 0..4), model.ints("used", 4, 0..=1), [3, 4, 5, 6, 7]);
    for (at, used) in (0..).zip(&is_used) {
        model.require(
            sum(bin.iter().zip(sizes).map(|(bin, size)| Expr::from(bin.eq(at)) * size))
                .le(used * 11),
        );
    }
    let (cost, _) = model.define_objective(sum(&is_used), false);
    model.split_cost(cost);
    let (program, _) = rows::program_of(&model, cost, false).unwrap();
    let [total] = &totals::totals(&program)[..] else { panic!("there is one kind of capacity") };
    assert_eq!(
        (Vec::from_iter(total.terms.iter().map(|term| term.1)), total.most),
        (vec![-1; 4], -3)
    );
}

/// The relaxation of one line is then exact, whatever the objective.
#[test]
fn an_automaton_takes_in_the_sums_over_its_line() {
    for seed in 0..100 {
        let (mut model, random) = (Model::new(), &mut Random::new(seed));
        let line = model.ints("x", 6, 0..=2);
        let next = [(); 9].map(|()| random.within(0..=3));
        let step =
            move |state, value| Some(next[(3 * state + value) as usize]).filter(|&to| to < 3);
        model.require(automaton(&line, 0, step, |_| true));
        model.require(count(&line, 0).le(random.within(1..=4)));
        model.require((count(&line, 1) * 3 + count(&line, 2) * 5).le(random.within(8..=20)));
        let pairs = line.chunks(2).map(|pair| Expr::from(any(pair.iter().map(|x| x.eq(2)))));
        model.require(sum(pairs).le(1));
        let choices = line.iter().flat_map(|x| [1, 2].map(|value| Expr::from(x.eq(value))));
        let objective = sum(choices.map(|own| own * random.within(-50..=50)));
        let Some(least) = least(&model, &objective) else { continue };
        assert_eq!(bound_without_cuts(&model, objective), least, "seed {seed}");
    }
}

fn assert_is_tight(model: &Model, objective: &Expr, seed: u64) {
    let bound = bound_without_cuts(model, objective.clone());
    assert_eq!(Some(bound), least(model, objective), "seed {seed}");
}

/// The relaxation is then that of a shortest path.
#[test]
fn an_index_into_a_matrix_is_tied_to_its_row_and_its_column() {
    for seed in 0..50 {
        let (mut model, random) = (Model::new(), &mut Random::new(seed));
        let (line, cells) = (model.ints("x", 5, 0..3), model.ints("cell", 4, 0..9));
        let mut objective = Expr::from(0);
        for (pair, &cell) in line.windows(2).zip(&cells) {
            let terms = [(3, pair[0]), (1, pair[1]), (-1, cell)];
            model.require(match random.one_in(2) {
                true => equation(terms, 0),
                false => (pair[0] * 3 + pair[1]).eq(cell),
            });
            objective += element([(); 9].map(|()| random.within(0..=50)), cell);
        }
        assert_is_tight(&model, &objective, seed);
    }
}

#[test]
fn two_variables_are_compared_value_by_value() {
    for seed in 0..100 {
        let (mut model, random) = (Model::new(), &mut Random::new(seed));
        let (x, y) = (model.int("x", 0..4), model.int("y", 0..4));
        let rules = [x.eq(0) | y.eq(x), y.ge(2) | y.eq(3 - x), x.eq(y + 1), x.eq(3) | y.ne(x)];
        model.require(random.pick(&rules).clone());
        let objective =
            sum([x, y].map(|var| element([(); 4].map(|()| random.within(0..=50)), var)));
        assert_is_tight(&model, &objective, seed);
    }
}

/// Any cover needs so many items, and what they cost differs too little to show that.
#[test]
fn a_cover_by_items_of_nearly_one_price_is_proved_near_the_root() {
    for seed in 0..10 {
        let (mut model, random) = (Model::new(), &mut Random::new(seed));
        let items = [(); 30]
            .map(|()| (random.within(10_000..=10_020), [(); 2].map(|()| random.within(1..=30))));
        let (copies, needs) = (model.ints("copies", items.len(), 0..=300), [300, 250]);
        let total = |of: &dyn Fn(usize) -> i64| {
            sum(copies.iter().enumerate().map(|(at, &own)| own * of(at)))
        };
        (0..2).for_each(|row| model.require(total(&|at| items[at].1[row]).ge(needs[row])));
        let mut least = vec![[0; 251]; 301];
        for (a, b) in (0..=300_usize).flat_map(|a| (0..=250_usize).map(move |b| (a, b))).skip(1) {
            let rests = items.iter().map(|&(price, [x, y])| {
                price + least[a.saturating_sub(x as usize)][b.saturating_sub(y as usize)]
            });
            least[a][b] = rests.min().unwrap();
        }
        let cost = total(&|at| items[at].0);
        let best = model.search().node_limit(20_000).minimise(&cost).best().unwrap().unwrap();
        assert_eq!(best.evaluate(&cost), Some(least[300][250]), "seed {seed}");
    }
}

#[test]
fn the_root_goes_on_bounding_the_objective_after_its_turn() {
    let mut model = Model::new();
    let taken = model.ints("taken", 6, 0..=1);
    model.require(sum(&taken).eq(3));
    let prices = taken.iter().zip([10, 11, 12, 20, 21, 22]).map(|(&own, price)| own * price);
    let (cost, _) = model.define_objective(sum(prices), false);
    model.split_cost(cost);
    let mut own = Relaxation::new(&model, Ledger::default(), true).unwrap();
    let mut domains = model.declared_domains();
    let domains = domains.act_as(Source::Decision);
    own.begin(Turn { allowance: u64::MAX, purpose: Use::Branch }, 0);
    own.tighten(domains, true);
    own.begin(Turn::default(), 0);
    domains.set_max(cost, 40).unwrap();
    domains.fix(taken[3], 1).unwrap();
    assert_eq!(own.tighten(domains, false), Propagation::Failed, "10 + 11 + 20 is too much");
}
