//! `cover`: counting the tilings of a rectangle by the twelve pentominoes, beside dancing links.

use anyhow::{Result, ensure};
use backtrail::{Model, Shape, exactly_one};
use cpu_time::ThreadTime;

use crate::table::Table;

const PIECES: &str = ".##/##./.#. ##### ####/# ###/..## ###/## ###/.#./.#. #.#/### ###/#/# #/##/.## .#./###/.#. ####/.# ##/.#/.##";
const CELLS: usize = 60;
const ITEMS: usize = CELLS + 12;

#[derive(clap::Args)]
pub struct Options {
    /// The height of the rectangle, from 3 to 6
    #[arg(default_value_t = 6, value_parser = clap::value_parser!(u8).range(3..=6))]
    height: u8,
}

type Count = fn(&[Vec<usize>]) -> Result<u64>;

pub fn run(options: &Options) -> Result<()> {
    let (height, width) = (usize::from(options.height), CELLS / usize::from(options.height));
    let mut placements = Vec::new();
    for (piece, drawing) in PIECES.split(' ').enumerate() {
        for cells in Shape::drawn(drawing.split('/')).placements(height, width) {
            placements.push(
                cells.iter().map(|(row, col)| row * width + col).chain([CELLS + piece]).collect(),
            );
        }
    }
    let (mut table, mut counts) = (Table::new(["solver", "tilings", "seconds"]), Vec::new());
    for (name, count) in [("backtrail", by_backtrail as Count), ("dlx-rs", by_dancing_links)] {
        let start = ThreadTime::now();
        let tilings = count(&placements)?;
        table.row(name, [tilings.to_string(), format!("{:.2}", start.elapsed().as_secs_f64())]);
        counts.push(tilings);
    }
    ensure!(counts[0] == counts[1], "the counts differ: {counts:?}");
    println!("{table}");
    Ok(())
}

fn by_backtrail(placements: &[Vec<usize>]) -> Result<u64> {
    let mut model = Model::new();
    let is_used = model.bools("placement", placements.len());
    for item in 0..ITEMS {
        let covering = placements.iter().zip(&is_used).filter(|(items, _)| items.contains(&item));
        model.require(exactly_one(covering.map(|(_, is_used)| is_used)));
    }
    Ok(model.search().count()?)
}

fn by_dancing_links(placements: &[Vec<usize>]) -> Result<u64> {
    let mut solver = dlx_rs::Solver::new(ITEMS);
    for items in placements {
        solver.add_option("", &items.iter().map(|item| item + 1).collect::<Vec<_>>());
    }
    Ok(solver.count() as u64)
}
