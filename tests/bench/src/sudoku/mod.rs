//! `sudoku`: every kernel and every peer on the same puzzles, in one run.

pub mod gecode;
pub mod peer;
mod race;
mod report;
mod solver;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use backtrail::{Kernel, Sudoku};

use crate::grid::Set;
use peer::Peer;
use race::Entrant;
use report::Report;
use solver::{Solver, SudokuCrate};

#[derive(clap::Args)]
pub struct Options {
    /// Files with a puzzle a line, each with one solution
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A further solver: a shell command that speaks the protocol of README.md
    #[arg(long = "peer", value_name = "NAME=COMMAND")]
    peers: Vec<String>,
    /// Time only these: avx512, avx2, portable, off, sudoku, gecode, or a peer's name
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// Puzzles drawn from each file; a smaller file is repeated, with fresh shuffles
    #[arg(long, default_value = "10000")]
    puzzles: NonZeroUsize,
    /// Times that each solver sees each puzzle; the best counts
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
    /// The seed of the shuffles
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let sets = options.files.iter().map(|path| Set::read(path));
    let sets = sets.collect::<Result<Vec<_>>>()?;
    let mut entrants = entrants(options)?;
    let mut results = Vec::new();
    for set in sets {
        let puzzles = set.sample(options.puzzles.get(), options.seed);
        let scores = race::run(&mut entrants, &puzzles, options.rounds.get())
            .with_context(|| format!("on {}", set.name))?;
        results.push((set.name, scores));
    }
    let Options { puzzles, rounds, seed, .. } = options;
    println!("{puzzles} puzzles a set, best of {rounds} rounds, seed {seed}.\n");
    Report { entrants, results }.print();
    Ok(())
}

/// A solver that can be asked for. It is started only if it is.
enum Choice<'a> {
    Kernel(Kernel),
    SudokuCrate,
    Gecode,
    Command(&'a str),
}

impl Choice<'_> {
    fn start(&self) -> Result<Box<dyn Solver>> {
        Ok(match *self {
            Self::Kernel(kernel) => {
                let mut search = Sudoku::empty().model().search();
                let in_use = search.kernel(kernel).kernel_in_use();
                ensure!(in_use == kernel, "the search runs on {in_use} instead");
                Box::new(search)
            }
            Self::SudokuCrate => Box::new(SudokuCrate),
            Self::Gecode => Box::new(gecode::start(&[])?),
            Self::Command(line) => Box::new(Peer::start(Command::new("sh").args(["-c", line]))?),
        })
    }
}

fn entrants(options: &Options) -> Result<Vec<Entrant>> {
    let kernels = Kernel::ALL.iter().filter(|kernel| kernel.is_supported());
    let mut choices: Vec<_> =
        kernels.map(|&kernel| (kernel.to_string(), Choice::Kernel(kernel))).collect();
    choices.push(("sudoku".into(), Choice::SudokuCrate));
    choices.push(("gecode".into(), Choice::Gecode));
    for peer in &options.peers {
        let (name, command) =
            peer.split_once('=').with_context(|| format!("--peer {peer:?} is not NAME=COMMAND"))?;
        ensure!(choices.iter().all(|(taken, _)| taken != name), "two solvers are named {name:?}");
        choices.push((name.into(), Choice::Command(command)));
    }

    let names: Vec<_> = choices.iter().map(|(name, _)| name).collect();
    for name in &options.only {
        ensure!(names.contains(&name), "--only {name:?}: the solvers here are {names:?}");
    }
    choices
        .into_iter()
        .filter(|(name, _)| options.only.is_empty() || options.only.contains(name))
        .map(|(name, choice)| {
            let solver = choice.start().with_context(|| format!("cannot start {name}"))?;
            Ok(Entrant { name, is_kernel: matches!(choice, Choice::Kernel(_)), solver })
        })
        .collect()
}
