//! Recording a search, and reading it back.
#![cfg(feature = "json")]

mod damage;
mod layouts;
mod replacing;
mod replay;
mod version_1;

use backtrail::trace::{Reader, Recorder, Trace};
use backtrail::{Model, Search, all_different};

fn record<T>(
    search: &mut Search,
    recorder: Recorder<Vec<u8>>,
    question: impl FnOnce(&mut Search) -> T,
) -> String {
    String::from_utf8(search.record_with(recorder, question).1.unwrap()).unwrap()
}

fn read(text: &str) -> Result<Trace, String> {
    Reader::new(text.as_bytes()).and_then(Trace::read).map_err(|error| error.to_string())
}

fn queens(count: usize) -> Model {
    let mut model = Model::new();
    let q = model.ints("q", count, 0..count as i64);
    for (name, slope) in [("rows", 0), ("rising", 1), ("falling", -1)] {
        model.rule(name, all_different(q.iter().zip(0..).map(|(row, col)| row + slope * col)));
    }
    model
}
