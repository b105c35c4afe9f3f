//! Writes a chain in Eureka notation: `(1=2)r1c1 - (2)r1c5 = (2)r5c5 - (2=1)r5c2`.

use super::graph::Node;
use crate::sudoku::hints::{Position, words};
use crate::sudoku::{Cell, cell_name};

pub(super) fn sentence(chain: &[&Node], position: &Position) -> String {
    let symbol = |node: &Node| position.words.digit(node.digit);
    let place = |node: &Node| group_name(&node.cells, position.size());
    let strong_link = |link: &[&Node]| {
        let ([a, b], [here, there]) =
            ([0, 1].map(|at| symbol(link[at])), [0, 1].map(|at| place(link[at])));
        if here == there {
            format!("({a}={b}){here}")
        } else {
            format!("({a}){here} = ({b}){there}")
        }
    };
    let claim = |node: &Node| match node.cells[..] {
        [cell] => format!("{} is {}", cell_name(cell), symbol(node)),
        _ => format!("one of {} is {}", words::cells(node.cells.iter().copied()), symbol(node)),
    };
    let links: Vec<String> = chain.chunks(2).map(strong_link).collect();
    let (first, last) = (chain[0], chain[chain.len() - 1]);
    let ends =
        if first == last { claim(first) } else { format!("{} or {}", claim(first), claim(last)) };
    format!("The chain {} shows that {ends}.", links.join(" - "))
}

/// `r1c23` or `r45c6`, or `r1c2|r2c3` where that is not possible.
fn group_name(cells: &[Cell], size: usize) -> String {
    let numbers = |line: fn(&Cell) -> usize| {
        let mut lines: Vec<String> =
            cells.iter().map(|cell| (line(cell) + 1).to_string()).collect();
        lines.dedup();
        lines.concat()
    };
    let (rows, columns) = (numbers(|cell| cell.0), numbers(|cell| cell.1));
    if size <= 9 && (rows.len() == 1 || columns.len() == 1) {
        format!("r{rows}c{columns}")
    } else {
        cells.iter().copied().map(cell_name).collect::<Vec<_>>().join("|")
    }
}
