//! `tail`: the slowest solve in families of awkward puzzles, the smallest solution included.

use std::cmp::Reverse;
use std::iter;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use backtrail::sudoku::Answer;
use backtrail::{Kernel, Search, Sudoku};
use cpu_time::ThreadTime;
use fastrand::Rng;

use crate::grid::{Grid, Set};
use crate::table::Table;

/// How often an outlier is timed again. Noise only adds, so its best time counts.
const RETIMINGS: usize = 3;

/// A puzzle that takes longer is named in an error, rather than waited for.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Options {
    /// Files with a puzzle at the start of each line
    files: Vec<PathBuf>,
    /// Shuffles of each puzzle, besides the puzzle as written
    #[arg(long, default_value_t = 1000)]
    shuffles: usize,
    /// Random grids of 14 to 20 givens that do not clash
    #[arg(long, default_value_t = 100_000)]
    random: usize,
    /// avx512, avx2, portable or off [default: the library's choice]
    #[arg(long)]
    kernel: Option<Kernel>,
    /// The seed of the shuffles and the random grids
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Solve {
    puzzle: Grid,
    status: &'static str,
    nodes: u64,
    time: Duration,
}

pub fn run(options: &Options) -> Result<()> {
    let mut search = Sudoku::empty().model().search();
    search.time_limit(PATIENCE);
    if let Some(kernel) = options.kernel {
        ensure!(kernel.is_supported(), "this CPU does not support {kernel}");
        search.kernel(kernel);
    }
    let sets = options.files.iter().map(|path| Set::read(path));
    let mut sets = sets.collect::<Result<Vec<_>>>()?;
    sets.push(Set {
        name: "73 blanks, 23456789".into(),
        puzzles: vec![format!("{:.>81}", "23456789").parse()?],
    });

    let mut table = Table::new([
        "family",
        "grids",
        "mean ms",
        "slowest ms",
        "nodes",
        "status",
        "slowest puzzle",
    ]);
    for set in sets {
        let solves = solve_shuffles(&mut search, &set.puzzles, options)?;
        add_row(&mut table, &set.name, solves, &mut search)?;
    }
    let mut rng = Rng::with_seed(options.seed);
    let solves = (0..options.random)
        .map(|_| solve(&mut search, Grid::random(rng.usize(14..=20), &mut rng)))
        .collect::<Result<_>>()?;
    add_row(&mut table, "random, 14 to 20 givens", solves, &mut search)?;
    println!("{table}");
    Ok(())
}

/// Solves each puzzle as written and shuffled, which must not change its status.
fn solve_shuffles(search: &mut Search, puzzles: &[Grid], options: &Options) -> Result<Vec<Solve>> {
    let mut rng = Rng::with_seed(options.seed);
    let mut solves = Vec::new();
    for &puzzle in puzzles {
        let original = solve(search, puzzle)?;
        for shuffle in iter::repeat_with(|| puzzle.shuffled(&mut rng)).take(options.shuffles) {
            let shuffled = solve(search, shuffle)?;
            ensure!(
                shuffled.status == original.status,
                "{puzzle} is {}, but its shuffle {shuffle} is {}",
                original.status,
                shuffled.status
            );
            solves.push(shuffled);
        }
        solves.push(original);
    }
    Ok(solves)
}

fn solve(search: &mut Search, puzzle: Grid) -> Result<Solve> {
    let line = puzzle.to_string();
    let start = ThreadTime::now();
    let answer = line.parse::<Sudoku>()?.solve_with(search);
    let time = start.elapsed();
    let (status, board) = match answer {
        Answer::Unique(board) => ("unique", Some(board)),
        Answer::Multiple(board) => ("multiple", Some(board)),
        Answer::None => ("none", None),
        Answer::Invalid(_) => ("invalid", None),
        _ => bail!("{puzzle} was not settled in {PATIENCE:?}"),
    };
    if let Some(board) = board {
        let solution = Grid::from_digits(board.digits())?;
        ensure!(solution.solves(&puzzle), "{solution} does not solve {puzzle}");
    }
    Ok(Solve { puzzle, status, nodes: search.stats().nodes, time })
}

/// Times the slowest again, until none that is left could be slower than one already confirmed.
fn slowest(mut solves: Vec<Solve>, search: &mut Search) -> Result<Option<Solve>> {
    solves.sort_by_key(|solve| Reverse(solve.time));
    let mut confirmed = None;
    let mut longest = Duration::ZERO;
    for mut outlier in solves {
        if outlier.time < longest {
            break;
        }
        for _ in 0..RETIMINGS {
            outlier.time = outlier.time.min(solve(search, outlier.puzzle)?.time);
        }
        if outlier.time >= longest {
            longest = outlier.time;
            confirmed = Some(outlier);
        }
    }
    Ok(confirmed)
}

fn add_row(table: &mut Table, name: &str, solves: Vec<Solve>, search: &mut Search) -> Result<()> {
    let milliseconds = |time: Duration| format!("{:.3}", time.as_secs_f64() * 1e3);
    let count = solves.len();
    let total: Duration = solves.iter().map(|solve| solve.time).sum();
    if let Some(Solve { puzzle, status, nodes, time }) = slowest(solves, search)? {
        let cells = [
            count.to_string(),
            milliseconds(total.div_f64(count as f64)),
            milliseconds(time),
            nodes.to_string(),
            status.to_owned(),
            format!("`{puzzle}`"),
        ];
        table.row(name, cells);
    }
    Ok(())
}
