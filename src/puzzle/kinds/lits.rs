use std::collections::BTreeMap;

use crate::puzzle::file::{self, Section};
use crate::puzzle::link::Part;
use crate::puzzle::rules::{self, Rooms};
use crate::puzzle::{Cell, Kind, Puzzle, name};
use crate::{Model, Shape, Var, all, any, connected, sum};

pub const KIND: Kind = Kind {
    title: "LITS",
    names: &["lits"],
    rules: "Shade one tetromino in each room. The shaded cells are connected, and cover no 2×2 block. Two \
            tetrominoes that share a side differ in shape, however they are turned or mirrored.",
    link: &[Part::Styles("c"), Part::Borders],
    file: &[
        Section::Before(1, &Section::Rooms),
        Section::Since(1, &Section::Borders),
        Section::Values(file::SHADING),
    ],
    model,
    extras: &[],
};

const SHAPES: [(char, [&str; 2]); 4] =
    [('L', ["###", "#"]), ('I', ["####", ""]), ('T', ["###", ".#"]), ('S', [".##", "##"])];

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    let rooms = Rooms::shown(puzzle, model);
    let shapes = SHAPES.map(|(letter, rows)| (letter, Shape::drawn(rows).orientations()));
    // For each cell and each shape, the tetrominoes that would cover it.
    let mut covers: BTreeMap<Cell, [Vec<Var<bool>>; 4]> =
        puzzle.cells().map(|cell| (cell, Default::default())).collect();
    for room in rooms.iter() {
        let mut parts = vec![sum(shaded.region(&room.cells)).eq(4)];
        for (shape, (letter, turns)) in shapes.iter().enumerate() {
            for cells in turns.iter().flat_map(|turn| rules::placements(puzzle, room, turn)) {
                // It must be joined to another room's, which rules out most of a large room.
                let beside = cells.iter().flat_map(|&cell| shaded.neighbours(cell));
                let abroad = shaded.region(beside.filter(|&cell| rooms.separate(cell, cells[0])));
                if abroad.is_empty() && rooms.iter().len() > 1 {
                    continue;
                }
                let names = Vec::from_iter(cells.iter().map(|&cell| name(cell))).join(" ");
                let is_chosen = model.auxiliary_bool(format!("the {letter} on {names}"));
                parts.extend((!abroad.is_empty()).then(|| is_chosen.implies(any(abroad))));
                for cell in cells {
                    parts.push(is_chosen.implies(shaded[cell]));
                    covers.entry(cell).or_default()[shape].push(is_chosen);
                }
            }
        }
        let is_covered = |cell: &Cell| shaded[*cell].implies(any(covers[cell].iter().flatten()));
        parts.extend(room.cells.iter().map(is_covered));
        model.rule(format!("one tetromino in {}", room.name()), all(parts));
    }
    for (a, b) in shaded.adjacent_pairs().filter(|&(a, b)| rooms.separate(a, b)) {
        let alike =
            covers[&a].iter().zip(&covers[&b]).filter(|(a, b)| !a.is_empty() && !b.is_empty());
        let differ = all(alike.map(|(a, b)| !any(a) | !any(b)));
        model.rule(format!("no two of a shape meet at {} and {}", name(a), name(b)), differ);
    }
    rules::no_block(model, &shaded, true, "shaded block");
    model.rule("the shaded cells are connected", connected(&shaded, true));
}
