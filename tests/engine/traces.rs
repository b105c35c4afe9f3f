//! Snapshots of small text traces.

use std::io;

use backtrail::trace::TextTrace;
use backtrail::{Atom, Conflict, Constraint, Domains, Model, Search, Strategy, Var, all_different};
use insta::assert_snapshot;

fn traced<T>(search: &mut Search, question: impl FnOnce(&mut Search) -> T) -> String {
    question(search.observe(TextTrace::new(Vec::<u8>::new())));
    String::from_utf8(search.take_observer::<TextTrace<Vec<u8>>>().unwrap().finish().unwrap())
        .unwrap()
}

/// A 4×4 Sudoku whose givens are its declared domains, which keeps the root short.
fn shidoku(givens: &str) -> Search {
    let mut model = Model::new();
    let cell = |(place, given): (usize, char)| {
        let digits = given.to_digit(10).map_or(1..=4, |digit| digit.into()..=digit.into());
        model.int(format!("r{}c{}", place / 4 + 1, place % 4 + 1), digits)
    };
    let cells: Vec<Var> = givens.replace(' ', "").char_indices().map(cell).collect();
    for index in 0..4 {
        let house = |places: [usize; 4]| all_different(places.map(|place| cells[place]));
        model.rule(format!("row {}", index + 1), house([0, 1, 2, 3].map(|col| index * 4 + col)));
        model.rule(format!("column {}", index + 1), house([0, 4, 8, 12].map(|row| row + index)));
        model.rule(
            format!("box {}", index + 1),
            house([0, 1, 4, 5].map(|at| index / 2 * 8 + index % 2 * 2 + at)),
        );
    }
    model.search()
}

#[test]
fn each_strategy() {
    for strategy in [Strategy::Naive, Strategy::Forward, Strategy::Default] {
        let trace = traced(shidoku("..34 3412 .143 4321").strategy(strategy), Search::first);
        assert_snapshot!(strategy.to_string(), trace);
    }
}

#[test]
fn dead_end() {
    let trace = traced(shidoku("..43 3412 4321 1.34").strategy(Strategy::Naive), Search::count);
    assert_snapshot!(trace);
}

#[test]
fn unsolvable() {
    assert_snapshot!(traced(&mut shidoku("12.. ...3 ...4 ...."), Search::count));
}

#[test]
fn several_solutions() {
    let questions = |search: &mut Search| (search.unique(), search.smallest());
    assert_snapshot!(traced(&mut shidoku(".2.4 .4.2 2143 4321"), questions));
}

#[test]
fn overlap_names_both_rules() {
    let mut model = Model::new();
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| model.int(name, 1..=3));
    model.rule("the row", all_different([a, b, c]));
    model.rule("the box", all_different([a, b, d]));
    assert_snapshot!(traced(model.search().assume([Atom::not_equal(c, 1)]), Search::step));
}

/// Two queens this many columns apart do not attack each other. It brings no explanations.
#[derive(Clone)]
struct Peaceful([Var; 2], i64);

impl Constraint for Peaceful {
    fn scope(&self) -> Vec<Var> {
        self.0.to_vec()
    }

    fn holds(&self, rows: &[i64]) -> bool {
        ![0, self.1].contains(&(rows[0] - rows[1]).abs())
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        for (placed, other) in [(self.0[0], self.0[1]), (self.0[1], self.0[0])] {
            if let Some(row) = domains.value(placed) {
                domains.retain(other, |theirs| self.holds(&[row, theirs]))?;
            }
        }
        Ok(())
    }
}

#[test]
fn four_queens() {
    let mut model = Model::new();
    let q = model.ints("q", 4, 0..4);
    for (left, right) in (0..4).flat_map(|left| (left + 1..4).map(move |right| (left, right))) {
        model.rule("no attack", Peaceful([q[left], q[right]], (right - left) as i64));
    }
    assert_snapshot!(traced(model.search().strategy(Strategy::Forward), Search::first));
}

#[test]
fn names_stay_text() {
    let mut model = Model::new();
    let pair = [model.int("a\nb", 1..=1), model.int("\u{1b}[2J", 1..=3)];
    model.rule("ring\u{7}", all_different(pair));
    let trace = traced(&mut model.search(), Search::step);
    assert_eq!(trace, "#0 root\n  \\u{1b}[2J ≠ 1: ring\\u{7} has 1 at a\\nb\n");
}

#[test]
fn a_failed_write_is_reported_and_the_search_goes_on() {
    type Full = io::Cursor<[u8; 10]>;
    let mut search = shidoku(".2.4 .4.2 2143 4321");
    assert_eq!(search.observe(TextTrace::new(Full::default())).count(), Ok(2));
    assert!(search.take_observer::<TextTrace<Full>>().unwrap().finish().is_err());
}
