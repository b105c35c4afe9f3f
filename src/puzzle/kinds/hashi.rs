use std::collections::BTreeMap;

use crate::Direction::{Down, Right};
use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::rules::{self, clue_name};
use crate::puzzle::{Extra, Kind, Puzzle, name};
use crate::{Graph, Mark, Model, View, any, sum};

pub const KIND: Kind = Kind {
    title: "Hashi",
    names: &["hashikake", "hashi", "hashiwokakero", "bridges"],
    rules: "Join all the islands into one network by level or upright bridges, with at most two between a pair. \
        Bridges cross neither islands nor each other. An island's number counts its bridges.",
    link: &[Part::Cells(link::NUMBER)],
    file: &[Section::Clues(file::NUMBER), Section::Lines],
    model,
    extras: &[Extra::Check(rules::no_zeros), Extra::Regions(4)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let (mut spans, mut bridges, mut over) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (&from, way) in puzzle.clues.keys().flat_map(|island| [(island, Right), (island, Down)]) {
        let ray = way.ray(from, puzzle.size());
        let Some(to) = ray.clone().find(|cell| puzzle.clues.contains_key(cell)) else { continue };
        let count = model.int(format!("{}–{}", name(from), name(to)), 0..=2);
        let counts = ["no bridge joins", "one bridge joins", "two bridges join"];
        let sentence = |start| format!("{start} {} and {}", name(from), name(to));
        model.sentences(count, (0..).zip(counts.map(sentence)));
        for cell in ray.take_while(|&cell| cell != to) {
            if let Some(other) = over.insert(cell, count) {
                model.rule(format!("no crossing at {}", name(cell)), count.eq(0) | other.eq(0));
            }
        }
        spans.push((from, to));
        bridges.push(count);
    }
    let islands = Graph::new(puzzle.clues.keys().copied(), spans);
    model.show(View::lines(islands.edges().zip(&bridges)));
    for (&cell, clue) in &puzzle.clues {
        let own = sum(islands.edges_at(cell).map(|span| bridges[span]));
        model.rule(clue_name(cell, clue), clue.number().map_or(own.gt(0), |count| own.eq(count)));
        model.mark(Mark::white_dot([cell]).text(clue.text()));
    }
    let is_built = || bridges.iter().map(|count| count.gt(0));
    let network = islands.subgraph(vec![true; puzzle.clues.len()], is_built());
    model.rule("the islands make one network", network.connected() & any(is_built()));
}
