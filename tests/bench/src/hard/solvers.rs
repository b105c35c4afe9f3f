//! One puzzle at a time, put to backtrail or to Gecode.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use backtrail::sudoku::Answer;
use backtrail::{Search, Sudoku};
use cpu_time::ThreadTime;

use super::Goal;
use crate::sudoku::gecode;
use crate::sudoku::peer::Peer;

#[derive(PartialEq, Eq)]
pub enum Outcome {
    Solved(Vec<u8>),
    /// There is no solution, or a proof of uniqueness found a second.
    Improper,
    Stopped,
}

pub struct Attempt {
    pub outcome: Outcome,
    pub cpu_time: Duration,
    pub wall_time: Duration,
    pub nodes: u64,
}

pub struct Backtrail {
    goal: Goal,
    limit: Duration,
    /// A search, and a puzzle of its model.
    kept: Option<(Search, Sudoku)>,
}

impl Backtrail {
    pub fn new(goal: Goal, limit: Duration) -> Self {
        Self { goal, limit, kept: None }
    }

    pub fn attempt(&mut self, puzzle: &Sudoku) -> Attempt {
        let (cpu, wall) = (ThreadTime::now(), Instant::now());
        self.kept.take_if(|(_, earlier)| !earlier.shares_model_with(puzzle));
        let (search, _) = self.kept.get_or_insert_with(|| (puzzle.search(), puzzle.clone()));
        search.time_limit(self.limit);
        let answer = match self.goal {
            Goal::Prove => puzzle.solve_with(search),
            Goal::First => puzzle.first_with(search),
        };
        let (cpu_time, wall_time) = (cpu.elapsed(), wall.elapsed());
        let outcome = match answer {
            Answer::Unique(board) | Answer::Solved(board) => Outcome::Solved(board.digits().into()),
            Answer::Unknown(_) => Outcome::Stopped,
            _ => Outcome::Improper,
        };
        Attempt { outcome, cpu_time, wall_time, nodes: search.stats().nodes }
    }
}

pub struct Gecode(Peer);

impl Gecode {
    /// `None` unless the puzzles are plain, and have boxes of one shape.
    pub fn start(puzzles: &[Sudoku], goal: Goal, limit: Duration) -> Result<Option<Self>> {
        let shape = puzzles[0].shape();
        let is_plain = |puzzle: &Sudoku| {
            puzzle.shape() == shape
                && puzzle.variants().is_empty()
                && puzzle.pencilmarks().is_none()
        };
        let Some((height, _)) = shape.boxes().filter(|_| puzzles.iter().all(is_plain)) else {
            return Ok(None);
        };
        let goal = if goal == Goal::Prove { "prove" } else { "first" };
        let arguments = [height.to_string(), goal.to_owned(), limit.as_millis().max(1).to_string()];
        Ok(Some(Self(gecode::start(&arguments)?)))
    }

    pub fn attempt(&mut self, puzzle: &Sudoku) -> Result<Attempt> {
        let symbol = |&digit: &u8| if digit == 0 { '.' } else { char::from(b'0' + digit) };
        let line = puzzle.board().digits().iter().map(symbol).collect();
        let wall = Instant::now();
        let (cpu_time, mut replies) = self.0.ask(&[line], parse_reply)?;
        let (outcome, nodes) = replies.remove(0);
        Ok(Attempt { outcome, cpu_time, wall_time: wall.elapsed(), nodes })
    }
}

fn parse_reply(line: &str) -> Result<(Outcome, u64)> {
    let (solution, nodes) = line.split_once(' ').context("it has no count of nodes")?;
    let outcome = match solution {
        "!" => Outcome::Stopped,
        "-" => Outcome::Improper,
        _ => Outcome::Solved(solution.bytes().map(|symbol| symbol.wrapping_sub(b'0')).collect()),
    };
    Ok((outcome, nodes.parse()?))
}
