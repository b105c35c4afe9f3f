//! Boxes are read off a model's rules, and cages and regions off its marks.

use backtrail::sudoku::{Board, Shape, Variant};
use backtrail::trace::Recorder;
use backtrail::{Mark, Model, Search, Sudoku, all_different, sum};
use serde_json::{Value, json};

use crate::{queens, read, record};

fn layout(model: &Model) -> Value {
    let trace = record(&mut model.search(), Recorder::new(vec![]), Search::step);
    serde_json::from_str::<Value>(trace.lines().next().unwrap()).unwrap()["layout"].take()
}

#[test]
fn sudoku_has_boxes_and_queens_has_no_grid() {
    let sudoku = layout(Sudoku::empty().model());
    assert_eq!(json!([sudoku["height"], sudoku["boxes"], sudoku["cages"]]), json!([9, [3, 3], []]));
    assert_eq!(layout(&queens(4)), Value::Null);
}

#[test]
fn only_a_mark_makes_a_cage() {
    let mut model = Model::new();
    let grid = model.grid(6, 6, 1..=6);
    grid.lines().chain(grid.boxes(2, 3)).for_each(|house| model.require(all_different(house)));
    model.rule("the cage that has no mark", sum(grid.region([(0, 2), (0, 3)])).eq(5));
    model.require(sum(grid.region([(0, 0), (1, 0), (1, 1)])).eq(9));
    model.mark(Mark::cage([(1, 1), (1, 0), (0, 0)]));
    let killer = layout(&model);
    assert_eq!(killer["boxes"], json!([2, 3]));
    assert_eq!(killer["cages"], json!([{"rule": 19, "cells": [0, 6, 7]}]));
}

#[test]
fn a_picture_may_have_what_a_later_release_adds_but_not_what_the_model_lacks() {
    let trace = record(&mut queens(4).search(), Recorder::new(vec![]), Search::step);
    let with = |old: &str, new: &str| read(&trace.replacen(old, new, 1)).map(drop);
    let misfit = Err("line 1: the picture does not fit the variables and rules".to_owned());
    assert_eq!(with(r#""figures":["#, r#""figures":[{"kind":"hexagons","size":3}"#), Ok(()));
    assert_eq!(with(r#""marks":["#, r#""marks":[{"kind":"star","cells":[]}"#), Ok(()));
    assert_eq!(
        with(r#""figures":["#, r#""figures":[{"kind":"rows","vars":[4],"symbol":""}"#),
        misfit
    );
    assert_eq!(with(r#""marks":["#, r#""marks":[{"kind":"cage","cells":[],"rule":9}"#), misfit);
}

#[test]
fn a_jigsaw_killer_shows_its_regions_and_cages_whatever_crosses_them() {
    let variants = [
        Variant::Thermometer(vec![(0, 0), (0, 1)]),
        Variant::jigsaw("AAAABBBCBCCCDDDD".chars()),
        Variant::Cage { cells: vec![(0, 1), (1, 0)], sum: Some(5) },
        Variant::Cage { cells: vec![(0, 2), (0, 3)], sum: Some(7) },
    ];
    let blank = Sudoku::new(Board::empty(Shape::of_size(4).unwrap()));
    let layout = layout(blank.with_variants(variants).unwrap().model());
    let regions = json!([[0, 1, 2, 3], [4, 5, 6, 8], [7, 9, 10, 11], [12, 13, 14, 15]]);
    assert_eq!((&layout["regions"], &layout["boxes"]), (&regions, &Value::Null));
    let cages = layout["cages"].as_array().unwrap().iter().map(|cage| &cage["cells"]);
    assert_eq!(json!(cages.collect::<Vec<_>>()), json!([[1, 4], [2, 3]]));
}
