//! Seeded mutants of valid input, for each parser. None may panic, hang or take the memory.
//!
//! `BACKTRAIL_FUZZ_SECONDS=300 cargo test --test fuzz -- --nocapture` is a longer run, and
//! `BACKTRAIL_FUZZ_SEED` is the seed to start from.
#![cfg(feature = "cli")]

mod harness;
mod mutate;

use std::fmt::Display;
use std::io;
use std::time::Duration;

use backtrail::flatzinc::{Problem, Settings, Task};
use backtrail::trace::{Level, Reader, Recorder, Summary, Trace, write_comparison, write_page};
use backtrail::{Learning, Search, Sudoku, sudoku};

use self::harness::{corpus, fuzz};

/// Enough of a search to use what was read.
fn briefly(search: &mut Search) -> &mut Search {
    search.node_limit(20).time_limit(Duration::from_millis(20))
}

/// Formats an answer or an error, as the command would, and tells which it was.
fn show(outcome: Result<impl Display, impl Display>) -> bool {
    std::hint::black_box(outcome.as_ref().map(ToString::to_string).map_err(ToString::to_string))
        .is_ok()
}

fn solves_flatzinc(text: &str) -> bool {
    show(Problem::load(text, text.len().is_multiple_of(2)).map(|problem| {
        let settings = Settings { task: Task::List(3), is_free: false, seed: 0 };
        let mut shown = String::new();
        let mut search = problem.search(settings);
        problem.run(briefly(&mut search), settings, |solution| shown += &problem.show(solution));
        shown
    }))
}

#[test]
fn flatzinc_text() {
    fuzz("flatzinc", &corpus("flatzinc"), |bytes| solves_flatzinc(&String::from_utf8_lossy(bytes)));
}

#[test]
fn flatzinc_json() {
    fuzz("flatzinc-json", &corpus("flatzinc-json"), |bytes| {
        solves_flatzinc(&String::from_utf8_lossy(bytes))
    });
}

#[test]
fn sudokus() {
    fuzz("sudoku", &corpus("sudoku"), |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let used = sudoku::Reader::new().read(&text).take(8).map(|entry| {
            show(entry.map(|entry| {
                show(entry.to_file());
                show(entry.to_link(sudoku::Website::FPuzzles));
                let sudoku = entry.sudoku();
                format!("{:?}", sudoku.load(briefly(&mut sudoku.search())).first())
            }))
        });
        used.filter(|&is_read| is_read).count() > 0
    });
}

/// The first line of each case is a kind for `--kind`, or none.
#[test]
fn pencil_puzzles() {
    use backtrail::puzzle::{KINDS, Kind, Reader};
    fuzz("pencil", &corpus("pencil"), |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let (kind, text) = text.split_once('\n').unwrap_or_default();
        let entries = Reader::new(KINDS, Kind::find(kind, KINDS).ok()).read(text).take(4);
        let used = entries.map(|entry| {
            show(entry.map(|entry| {
                show(entry.puzzle.link());
                let is_small = entry.puzzle.height * entry.puzzle.width <= 100;
                let model = if is_small { entry.puzzle.model() } else { backtrail::Model::new() };
                let solution = briefly(&mut model.search()).first().ok().flatten();
                let drawing = model.drawing(|var| Some(solution.as_ref()?.get(var)));
                format!("{drawing}{}{}", drawing.svg(), entry.puzzle.file(&entry.filling))
            }))
        });
        used.filter(|&is_read| is_read).count() > 0
    });
}

/// Traces with every kind of line and figure.
fn recorded() -> Vec<Vec<u8>> {
    let mut traces = vec![include_bytes!("../recording/fixtures/version-1.jsonl").to_vec()];
    for (text, level) in
        corpus("flatzinc").iter().zip([Level::Removals, Level::Decisions].iter().cycle())
    {
        let problem = Problem::load(str::from_utf8(text).unwrap(), true).unwrap();
        let settings = Settings { task: Task::List(3), is_free: false, seed: 0 };
        let mut search = problem.search(settings);
        search.learning(Learning::On).node_limit(12);
        let recorder = Recorder::new(Vec::new()).level(*level);
        let run = |search: &mut Search| problem.run(search, settings, |_| {});
        traces.push(search.record_with(recorder, run).1.unwrap());
    }
    let puzzle: Sudoku = "1...........3..2".parse().unwrap();
    let mut search = puzzle.search();
    let recorder = Recorder::new(Vec::new());
    traces.push(puzzle.load(&mut search).record_with(recorder, Search::unique).1.unwrap());
    traces
}

#[test]
fn traces() {
    fuzz("trace", &recorded(), |bytes| {
        let Ok(trace) = Reader::new(bytes).and_then(Trace::read) else { return false };
        let reader = || Reader::new(bytes).unwrap();
        write_page(reader(), io::sink()).unwrap();
        assert!(show(Summary::read(&mut reader()).map(|all| all.to_json() + &all.to_string())));
        show(trace.diff(&trace));
        show(write_comparison(&trace, &trace, io::sink()).map(|()| trace.show().dot().to_string()));
        for (id, node) in trace.nodes().iter().enumerate().take(20) {
            trace.cursor().iter_mut().for_each(|cursor| _ = cursor.go_to(id));
            show(trace.show().node(id));
            show(trace.why_failed(id));
            let atoms = trace.changes(id).iter().filter_map(|change| change.atom).take(2);
            for atom in atoms.chain(node.decision) {
                show(trace.why(atom, None));
                show(trace.why_not(&[(atom.var(), atom.value())]));
            }
        }
        true
    });
}
