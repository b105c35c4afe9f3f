//! Times backtrail beside other solvers, and checks the answers.

mod batch;
mod chain;
mod command;
mod cover;
mod depth;
mod generate;
mod grid;
mod hard;
mod minizinc;
mod pencil;
mod sudoku;
mod table;
mod tail;
mod trace;

use std::process::ExitCode;

use clap::Parser;

/// Times backtrail beside other solvers, and checks the answers.
#[derive(Parser)]
enum Benchmark {
    /// CPU time a puzzle, under each kernel and each peer
    Sudoku(sudoku::Options),
    /// Large, killer, jigsaw and pencilmark Sudokus, with uniqueness proved, beside Gecode where it applies
    Prove(hard::Options),
    /// As `prove`, but only to the first solution
    First(hard::Options),
    /// The slowest solve among awkward puzzles, their shuffles and random sparse grids
    Tail(tail::Options),
    /// The command's speed-up on two threads, and its peak memory
    Batch(batch::Options),
    /// New puzzles on one thread, beside qqwing
    Generate(generate::Options),
    /// Pencil puzzles in their text forms, beside CP-SAT
    Pencil(pencil::Options),
    /// Pencil puzzles from their links, beside any solver that takes one
    Links(pencil::links::Options),
    /// Counting the tilings by pentominoes, beside dancing links
    Cover(cover::Options),
    /// Very deep searches on a small stack
    Depth(depth::Options),
    /// Time and memory to build and search long chains of variables
    Chain(chain::Options),
    /// The speed of recording a trace, and the cost of reading a large one
    Trace(trace::Options),
    /// MiniZinc models beside Gecode: time, nodes and peak memory
    Minizinc(minizinc::race::Options),
    /// Points against any FlatZinc solver under a time limit, as in the MiniZinc Challenge
    Challenge(minizinc::challenge::Options),
    /// The answers to a folder of MiniZinc and FlatZinc models
    Answers(minizinc::answers::Options),
    /// Time and memory to load FlatZinc files of two sizes
    Load(minizinc::load::Options),
    /// Counting queens on two threads, and in parts
    Parallel(minizinc::parallel::Options),
}

fn main() -> ExitCode {
    let outcome = match Benchmark::parse() {
        Benchmark::Sudoku(options) => sudoku::run(&options),
        Benchmark::Prove(options) => hard::run(&options, hard::Goal::Prove),
        Benchmark::First(options) => hard::run(&options, hard::Goal::First),
        Benchmark::Tail(options) => tail::run(&options),
        Benchmark::Batch(options) => batch::run(&options),
        Benchmark::Generate(options) => generate::run(&options),
        Benchmark::Pencil(options) => pencil::run(&options),
        Benchmark::Links(options) => pencil::links::run(&options),
        Benchmark::Cover(options) => cover::run(&options),
        Benchmark::Depth(options) => depth::run(&options),
        Benchmark::Chain(options) => chain::run(&options),
        Benchmark::Trace(options) => trace::run(&options),
        Benchmark::Minizinc(options) => minizinc::race::run(&options),
        Benchmark::Challenge(options) => minizinc::challenge::run(&options),
        Benchmark::Answers(options) => minizinc::answers::run(&options),
        Benchmark::Load(options) => minizinc::load::run(&options),
        Benchmark::Parallel(options) => minizinc::parallel::run(&options),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
