//! A sum in which each letter stands for a different digit.
//!
//!     cargo run --release --example cryptarithm -- "SEND+MORE=MONEY"

use std::collections::{BTreeMap, BTreeSet};
use std::{io::Write, process::ExitCode};

use anyhow::{Context, Result, ensure};
use backtrail::cli::{self, Solver};
use backtrail::{Expr, Mark, Model, Var, View, all_different, sum};

fn cryptarithm(terms: &[&str], total: &str) -> (Model, BTreeMap<char, Var>) {
    let mut model = Model::new();
    let words = [terms, &[total]].concat();
    let letters: BTreeSet<char> = words.concat().chars().collect();
    let digit: BTreeMap<_, _> = letters.into_iter().map(|c| (c, model.int(c, 0..=9))).collect();
    let number = |word: &str| word.chars().fold(Expr::from(0), |n, c| 10 * n + digit[&c]);
    model.rule("the letters", all_different(digit.values()));
    model.rule("the sum", sum(terms.iter().map(|term| number(term))).eq(number(total)));
    for word in words.iter().filter(|word| word.len() > 1) {
        model.rule(format!("{word} has no leading zero"), number(&word[..1]).ne(0));
    }
    let width = words.iter().map(|word| word.len()).max().unwrap_or(0);
    for (row, word) in words.iter().enumerate() {
        for (col, letter) in (width - word.len()..).zip(word.chars()) {
            model.show(View::cells([((row, col), digit[&letter])]));
            model.show(Mark::clue([(row, col)], letter));
        }
    }
    (model, digit)
}

#[derive(clap::Args)]
struct Args {
    /// Words joined by +, then = and a word
    #[arg(default_value = "SEND+MORE=MONEY")]
    sum: String,
}

/// These keep the sum within the range of a variable.
const MOST_TERMS: usize = 1000;
const MOST_LETTERS: usize = 15;

fn parse(text: &str) -> Result<(Vec<&str>, &str)> {
    let (terms, total) = text.split_once('=').context("expected a sum such as SEND+MORE=MONEY")?;
    let (terms, total): (Vec<_>, _) = (terms.split('+').map(str::trim).collect(), total.trim());
    ensure!(terms.len() <= MOST_TERMS, "there are over {MOST_TERMS} terms");
    for word in terms.iter().chain([&total]) {
        let fits = (1..=MOST_LETTERS).contains(&word.len());
        ensure!(
            fits && word.chars().all(|c| c.is_ascii_uppercase()),
            "{word:?} is not a word of 1 to {MOST_LETTERS} letters from A to Z"
        );
    }
    Ok((terms, total))
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let text = args.sum.to_ascii_uppercase();
    let (terms, total) = parse(&text)?;
    let (model, digit) = cryptarithm(&terms, total);
    let solution = solver.search(&model)?.unique()?;

    let width = 2 + terms.iter().chain([&total]).map(|word| word.len()).max().unwrap_or(0);
    let signs = std::iter::once("").chain(std::iter::repeat("+ "));
    for (sign, word) in signs.zip(terms).chain([("= ", total)]) {
        let digits: String = word.chars().map(|c| solution.get(digit[&c]).to_string()).collect();
        writeln!(out, "{:>width$} {digits:>width$}", format!("{sign}{word}"))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    cli::run("Finds the digits that the letters of a sum stand for", run)
}

#[test]
fn solves_send_more_money() {
    assert_eq!(cli::output(run, &[]), "   SEND    9567\n + MORE    1085\n= MONEY   10652");
}

#[test]
fn says_why_there_is_no_answer() {
    for (argument, start) in [
        ("a + b = c", "exit 1: there are several solutions"),
        ("AB+CD=E", "exit 1: there is no solution"),
        ("ABCDEF+GHIJK=ABCDEK", "exit 1: there is no solution"),
        ("A+B", "exit 2: expected a sum"),
        ("A++B=C", "exit 2: \"\" is not a word"),
        ("É+B=C", "exit 2: \"É\" is not a word"),
        ("AAAAAAAAAAAAAAAAAAAA=B", "exit 2: \"AAAAAAAAAAAAAAAAAAAA\" is not a word"),
    ] {
        let output = cli::output(run, &[argument]);
        assert!(output.starts_with(start), "{argument}: {output}");
    }
}
