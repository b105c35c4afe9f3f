//! A solver in another process. README.md describes the protocol.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

use super::solver::{Reply, Run, Solver};

pub struct Peer {
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Peer {
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().expect("it is piped")).lines();
        Ok(Self { process, output })
    }

    /// Its CPU time for all of `puzzles`, and its reply to each.
    pub fn ask<T>(
        &mut self,
        puzzles: &[String],
        parse: fn(&str) -> Result<T>,
    ) -> Result<(Duration, Vec<T>)> {
        let request = puzzles.join("\n") + "\n\n";
        let input = self.process.stdin.as_mut().expect("it is piped");
        input.write_all(request.as_bytes()).context("the peer stopped reading")?;
        let time = self.read("a time", |line| Ok(Duration::from_nanos(line.parse()?)))?;
        let replies = puzzles.iter().map(|_| self.read("a solution", parse));
        Ok((time, replies.collect::<Result<_>>()?))
    }

    fn read<T>(&mut self, what: &str, parse: fn(&str) -> Result<T>) -> Result<T> {
        let line =
            self.output.next().with_context(|| format!("the peer ended before {what}"))??;
        parse(&line).with_context(|| format!("expected {what}, found {line:?}"))
    }
}

impl Solver for Peer {
    fn run(&mut self, puzzles: &[String]) -> Result<Run> {
        let (time, replies) = self.ask(puzzles, parse_reply)?;
        Ok(Run { time, replies })
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Either fails only if the peer has gone already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn parse_reply(line: &str) -> Result<Reply> {
    let (solution, nodes) = match line.split_once(' ') {
        Some((solution, nodes)) => (solution, Some(nodes.parse()?)),
        None => (line, None),
    };
    let solution = (solution != "-").then(|| solution.parse()).transpose()?;
    Ok(Reply { solution, nodes })
}
