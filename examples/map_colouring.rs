//! Colours a map with four shades, so that no two countries with a border look alike.
//!
//!     cargo run --release --example map_colouring -- examples/puzzles/map.txt

use std::collections::{BTreeMap, BTreeSet};
use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::{Result, bail, ensure};
use backtrail::cli::{self, Solver};
use backtrail::{Graph, Model, NotUnique, Var, View, values};

values! { enum Shade { Light, Medium, Dark, Solid } }

fn colouring(map: &Map) -> (Model, BTreeMap<char, Var<Shade>>) {
    let mut model = Model::new();
    let shade: BTreeMap<_, Var<Shade>> = map.countries.iter().map(|&c| (c, model.var(c))).collect();
    for (a, b) in &map.borders {
        model.rule(format!("{a} borders {b}"), shade[a].ne(shade[b]));
    }
    let cells = (0..)
        .zip(&map.picture)
        .flat_map(|(row, line)| (0..).zip(line).map(move |(col, c)| ((row, col), c)));
    model.show(View::colours(cells.filter_map(|(cell, c)| Some((cell, *shade.get(c)?)))));
    model
        .show(View::nodes(&Graph::new(map.countries.clone(), map.borders.clone()), shade.values()));
    (model, shade)
}

#[derive(clap::Args)]
struct Args {
    /// A picture in which each letter or digit is a country, and `.` is sea [default: a bundled map]
    file: Option<PathBuf>,
}

const BUNDLED: &str = include_str!("puzzles/map.txt");

struct Map {
    picture: Vec<Vec<char>>,
    countries: BTreeSet<char>,
    borders: BTreeSet<(char, char)>,
}

fn parse(text: &str) -> Result<Map> {
    let mut picture: Vec<Vec<char>> = Vec::new();
    for (at, line) in (1..).zip(text.lines().map(str::trim_end)) {
        if let Some(c) = line.chars().find(|&c| !c.is_ascii_alphanumeric() && c != '.') {
            bail!("line {at}: {c:?} is not a letter, a digit or `.`");
        }
        picture.push(line.chars().collect());
    }
    let countries: BTreeSet<_> = text.chars().filter(char::is_ascii_alphanumeric).collect();
    ensure!(!countries.is_empty(), "there is no country on the map");

    let across = picture.iter().flat_map(|row| row.iter().zip(row.iter().skip(1)));
    let down = picture.windows(2).flat_map(|rows| rows[0].iter().zip(&rows[1]));
    let pairs = across.chain(down).map(|(&a, &b)| (a.min(b), a.max(b)));
    let borders = pairs.filter(|&(a, b)| a != b && a != '.' && b != '.').collect();
    Ok(Map { picture, countries, borders })
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let map = parse(&args.file.map_or(Ok(BUNDLED.to_owned()), cli::read_text)?)?;
    let (model, shade) = colouring(&map);
    let solution = solver.search(&model)?.first()?.ok_or(NotUnique::None)?;
    let ink =
        |c| shade.get(c).map_or("  ", |&s| ["░░", "▒▒", "▓▓", "██"][solution.get(s) as usize]);
    for row in &map.picture {
        writeln!(out, "{}", String::from_iter(row.iter().map(ink)).trim_end())?;
    }
    Ok(())
}

fn main() -> ExitCode {
    cli::run("Colours a map with four shades", run)
}

#[test]
fn the_drawing_changes_shade_at_every_border_and_nowhere_else() {
    let output = cli::output(run, &[]);
    let mut shade = BTreeMap::new();
    for (countries, inks) in BUNDLED.lines().zip(output.lines()) {
        for (country, ink) in countries.chars().zip(inks.chars().step_by(2)) {
            assert_eq!(*shade.entry(country).or_insert(ink), ink);
        }
    }
    assert_eq!(shade.values().collect::<String>().matches(' ').count(), 1);
    assert!(parse(BUNDLED).unwrap().borders.iter().all(|(a, b)| shade[a] != shade[b]));
}

#[test]
fn countries_that_meet_only_at_a_corner_may_match() {
    // A cycle of four has 3⁴ + 3 colourings, and the island any of four.
    assert_eq!(colouring(&parse("AB.E\nCD").unwrap()).0.search().count(), Ok(84 * 4));
    assert!(parse("A B").is_err() && parse("..").is_err());
}
