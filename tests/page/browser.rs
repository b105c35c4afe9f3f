//! Writes pages, and has the `*.test.js` beside this file drive them in Chromium.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use backtrail::puzzle::{KINDS, Puzzle};
use backtrail::trace::{
    Level, Reader, Recorder, TextTrace, Trace, write_comparison, write_explanation,
};
use backtrail::{Learning, Order, Restarts, Search, Strategy};

use crate::models::{self, EASY, HARD};
use crate::{page, record};

fn traces() -> Vec<(&'static str, Vec<u8>)> {
    let decisions = || Recorder::new(Vec::new()).level(Level::Decisions);
    let (shop, end) = models::shop();
    let (ruler, length) = models::golomb(7);
    let (short_ruler, short_length) = models::golomb(5);
    let two_passes = |search: &mut Search| (search.first(), search.smallest());
    let queens = record(&mut models::queens(6), Search::count);
    let header_length = queens.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    let cages = String::from_utf8(record(&mut models::cages(), Search::first)).unwrap();
    vec![
        ("sudoku", record(&mut models::sudoku(HARD, Strategy::Default), Search::first)),
        ("naive", record(&mut models::sudoku(EASY, Strategy::Naive), Search::first)),
        ("decisions", models::queens(6).record_with(decisions(), Search::count).1.unwrap()),
        ("empty", queens[..header_length].to_vec()),
        ("queens", queens),
        ("learning", record(models::queens(6).learning(Learning::On), Search::count)),
        ("passes", record(models::queens(6).restarts(Restarts::luby(1)), two_passes)),
        ("twice", record(&mut models::queens(4), |search| (search.unique(), search.smallest()))),
        ("shading", record(&mut models::shading(), Search::first)),
        ("indexed", cages.replacen("r1c1", "g[0,5]", 1).into()),
        ("version-1", models::as_version_1(cages.as_bytes())),
        ("cages", cages.into()),
        (
            "givens",
            models::sudoku(HARD, Strategy::Default)
                .record_with(decisions(), Search::first)
                .1
                .unwrap(),
        ),
        ("forward", record(models::sudoku(HARD, Strategy::Forward).node_limit(60), Search::first)),
        ("chessboard", record(&mut models::chessboard(), Search::first)),
        ("links", record(&mut models::ring(true), Search::first)),
        ("pearls", record(&mut models::pearls(), Search::first)),
        ("sides", record(&mut models::ring(false), Search::first)),
        ("loop-and-cells", record(&mut models::loop_and_cells(), Search::first)),
        ("bridges", record(&mut models::bridges(), Search::first)),
        ("crossword", record(&mut models::crossword(), Search::first)),
        ("islands", record(&mut models::islands(), Search::first)),
        ("busy", record(&mut models::busy(), Search::first)),
        (
            "pairs",
            record(
                models::queens_in_pairs(14)
                    .order(Order::Input)
                    .learning(Learning::On)
                    .node_limit(300),
                Search::count,
            ),
        ),
        (
            "cut",
            models::queens(6)
                .record_with(Recorder::new(Vec::new()).cap(20_000), Search::count)
                .1
                .unwrap(),
        ),
        (
            "shop-in-order",
            record(shop.search().order(Order::Input), |search| search.minimise(end).best()),
        ),
        ("medley", record(&mut models::medley(), Search::first)),
        ("variants", record(&mut models::variants(), Search::first)),
        ("marks", record(&mut models::hostile_marks(), Search::first)),
        ("shop", record(&mut shop.search(), |search| search.minimise(end).best())),
        ("profit", record(&mut shop.search(), |search| search.maximise(100 - end).best())),
        (
            "golomb",
            record(ruler.search().order(Order::Input), |search| search.minimise(length).best()),
        ),
        (
            "golomb-negated",
            record(ruler.search().order(Order::Input), |search| search.maximise(-length).best()),
        ),
        (
            "golomb-short",
            record(short_ruler.search().order(Order::Input), |search| {
                search.minimise(short_length).best()
            }),
        ),
        ("choices", record(&mut models::choices(), Search::first)),
        ("jigsaw", record(&mut models::jigsaw(), Search::first)),
        ("pets", record(&mut models::pets(), Search::first)),
        ("huge", record(&mut models::huge(), Search::first)),
        ("hostile", record(&mut models::hostile(), Search::first)),
        ("deep", record(&mut models::free(100_000), Search::first)),
        ("giant", record(models::giant(7).node_limit(20), Search::first)),
        ("sprawling", record(&mut models::sprawling(30_000), Search::first)),
        ("large", record(models::queens(13).node_limit(100_000), Search::count)),
    ]
}

/// The search of the page `queens`, in the words that the page must use too.
fn queens_as_text() -> Vec<u8> {
    let mut search = models::queens(6);
    search.observe(TextTrace::new(Vec::new())).count().unwrap();
    search.take_observer::<TextTrace<Vec<u8>>>().unwrap().finish().unwrap()
}

fn read(trace: &[u8]) -> Trace {
    Trace::read(Reader::new(trace).unwrap()).unwrap()
}

/// For each failure, its node and the steps that `trace why` lists, as JSON.
fn explanations(trace: &Trace) -> String {
    let explained = (0..trace.nodes().len()).filter_map(|node| {
        let why = trace.why_failed(node).ok()?;
        let steps = why
            .steps()
            .map(|(node, step)| format!("#{node} {}", trace.header().describe(step.atom.unwrap())));
        Some((node, steps.collect::<Vec<_>>()))
    });
    serde_json::to_string(&explained.collect::<Vec<_>>()).unwrap()
}

#[test]
#[ignore = "needs Chromium, Firefox and Node"]
fn the_page_works_in_a_browser() {
    let pages = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pages");
    fs::create_dir_all(&pages).unwrap();
    let traces = HashMap::<_, _>::from_iter(traces());
    for (name, trace) in &traces {
        fs::write(pages.join(name).with_extension("html"), page(trace).0).unwrap();
    }
    for name in ["forward", "sudoku", "learning", "passes", "shop", "golomb"] {
        fs::write(pages.join(name).with_extension("json"), explanations(&read(&traces[name])))
            .unwrap();
    }
    for (name, a, b) in [("both", "queens", "learning"), ("both-shops", "shop", "shop-in-order")] {
        let page = fs::File::create(pages.join(name).with_extension("html")).unwrap();
        write_comparison(&read(&traces[a]), &read(&traces[b]), page).unwrap();
    }
    let tapa = Puzzle::from_link("tapa/4/4/g44mapk", KINDS).unwrap().model();
    let steps = Vec::from_iter(tapa.explain().map(Result::unwrap));
    write_explanation(&tapa, &[], &steps, fs::File::create(pages.join("steps.html")).unwrap())
        .unwrap();
    fs::write(pages.join("queens.txt"), queens_as_text()).unwrap();

    let status = Command::new("npm")
        .arg("test")
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/page"))
        .env("PAGES", pages)
        .status()
        .expect("npm is installed");
    assert!(status.success(), "the browser tests failed; they need `npm ci` in tests/page first");
}
