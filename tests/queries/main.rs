//! Questions about a recorded search.
#![cfg(feature = "json")]

mod answers;
mod learning;
mod random;
mod reports;
mod typing;
mod why;
mod words;

use backtrail::trace::{Reader, Recorder, Trace};
use backtrail::{Model, Search, Strategy, all_different};

fn record<T>(
    search: &mut Search,
    recorder: Recorder<Vec<u8>>,
    question: impl FnOnce(&mut Search) -> T,
) -> Vec<u8> {
    search.record_with(recorder, question).1.unwrap()
}

fn read(bytes: &[u8]) -> Trace {
    Reader::new(bytes).and_then(Trace::read).unwrap()
}

fn trace<T>(search: &mut Search, question: impl FnOnce(&mut Search) -> T) -> Trace {
    read(&record(search, Recorder::new(vec![]), question))
}

fn queens(count: usize, strategy: Strategy) -> Search {
    let mut model = Model::new();
    let q = model.ints("q", count, 0..count as i64);
    for (name, slope) in [("rows", 0), ("rising", 1), ("falling", -1)] {
        model.rule(name, all_different(q.iter().zip(0..).map(|(row, col)| row + slope * col)));
    }
    model.rule("the first is on the board", (q[0] + q[1]).le(2 * count as i64));
    let mut search = model.search();
    search.strategy(strategy);
    search
}
