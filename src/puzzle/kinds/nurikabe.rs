use std::collections::{BTreeMap, BTreeSet};

use crate::puzzle::file::{self, Section};
use crate::puzzle::link::{self, Part};
use crate::puzzle::{Cell, Extra, Kind, Puzzle, PuzzleError, name, rules};
use crate::{Direction, Graph, Mark, Model, Rule, View, all, any, connected, exactly_one};

pub const KIND: Kind = Kind {
    title: "Nurikabe",
    names: &["nurikabe"],
    rules: "Shade a connected sea that has no 2×2 pool. Each island of white cells holds one number, which is its size.",
    link: &[Part::Cells(link::NUMBER)],
    file: &[Section::Both(file::NUMBER, file::SHADING)],
    model,
    extras: &[
        Extra::Check(rules::no_zeros),
        Extra::Check(check),
        Extra::Regions(7),
        Extra::Numbers(1, 9),
    ],
};

/// The model has a variable for each cell that each island could reach.
const MOST_REACHED: usize = 200_000;

fn model(puzzle: &Puzzle, model: &mut Model) {
    let sea = rules::shading(puzzle, model);
    let mut owners = BTreeMap::from_iter(puzzle.cells().map(|cell| (cell, vec![sea[cell]])));
    for (&home, clue) in &puzzle.clues {
        let (cells, island) = (reach(puzzle, home), format!("the island of {}", name(home)));
        let mut declare = |cell| {
            let is_in = model.bool(format!("{} in {island}", name(cell)));
            let says = |verb| format!("{} {verb} in {island}", name(cell));
            model.sentences(is_in, [(true, says("is")), (false, says("is not"))]);
            is_in
        };
        let has = BTreeMap::from_iter(cells.iter().map(|&cell| (cell, declare(cell))));
        let steps =
            Vec::from_iter(cells.iter().flat_map(|&a| sea.neighbours(a).map(move |b| (a, b))));
        let spreads = steps.iter().map(|(a, b)| !has[a] | sea[*b] | any(has.get(b)));
        let inner = steps.iter().copied().filter(|(a, b)| a < b && has.contains_key(b));
        let land = Graph::new(cells, inner).with_nodes(has.values());
        let shape: Rule = clue.number().map_or_else(|| land.connected(), |size| land.region(size));
        let is_white = all(has.iter().map(|(&cell, is_in)| is_in.implies(!sea[cell])));
        let ends = all(spreads).because("sea lies wherever its island can grow no further");
        rules::white_clue(model, &sea, home);
        model.rule(rules::clue_name(home, clue), has[&home] & shape & is_white & ends);
        model.mark(Mark::clue([home], clue.text()));
        model.show_layer(
            "Islands",
            View::pieces(has.iter().map(|(&cell, &var)| (&island, [cell], var))),
        );
        has.into_iter().for_each(|(cell, var)| owners.entry(cell).or_default().push(var));
    }
    for (cell, owners) in owners {
        let rule = if let [sea] = owners[..] {
            Rule::from(sea).because("no island can reach it")
        } else {
            exactly_one(owners)
        };
        model.rule(format!("{} is sea or part of one island", name(cell)), rule);
    }
    rules::no_block(model, &sea, true, "pool");
    model.rule("the sea is connected", connected(&sea, true));
}

/// The cells that the island of the clue at `home` could have, without touching another clue.
fn reach(puzzle: &Puzzle, home: Cell) -> BTreeSet<Cell> {
    let neighbours = |cell| {
        Direction::ALL.into_iter().filter_map(move |way| way.ray(cell, puzzle.size()).next())
    };
    let is_free = |cell| {
        neighbours(cell).chain([cell]).all(|own| own == home || !puzzle.clues.contains_key(&own))
    };
    let (mut reached, mut farthest) = (BTreeSet::from([home]), vec![home]);
    for _ in 1..puzzle.clues[&home].number().unwrap_or((puzzle.height * puzzle.width) as i64) {
        let next = farthest.into_iter().flat_map(neighbours);
        farthest = next
            .filter(|&cell| !reached.contains(&cell) && is_free(cell) && reached.insert(cell))
            .collect();
        if farthest.is_empty() {
            break;
        }
    }
    reached
}

fn check(puzzle: &Puzzle) -> Result<(), PuzzleError> {
    let within = |left: usize, &home| left.checked_sub(reach(puzzle, home).len());
    let is_small = puzzle.clues.len() * puzzle.height * puzzle.width <= MOST_REACHED;
    if is_small || puzzle.clues.keys().try_fold(MOST_REACHED, within).is_some() {
        return Ok(());
    }
    Err(PuzzleError::new(format!(
        "its islands are too large: together they could reach over {MOST_REACHED} cells"
    )))
}
