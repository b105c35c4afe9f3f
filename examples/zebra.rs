//! Five houses in a row and fourteen clues: who drinks water, and who owns the zebra? The puzzle is
//! from Life International, 1962.
//!
//!     cargo run --release --example zebra -- --trace

use std::{io::Write, process::ExitCode};

use backtrail::cli::{self, Solver};
use backtrail::{Mark, Model, Var, View, values};

values! {
    enum Nation { English, Spaniard, Ukrainian, Norwegian, Japanese }
    enum Colour { Red, Green, Ivory, Yellow, Blue }
    enum Drink { Coffee, Tea, Milk, Juice, Water }
    enum Smoke { OldGold, Kools, Chesterfield, LuckyStrike, Parliament }
    enum Pet { Dog, Snails, Fox, Horse, Zebra }
}

fn run(_: Args, solver: &mut Solver, out: &mut dyn Write) -> anyhow::Result<()> {
    use {Colour::*, Drink::*, Nation::*, Pet::*, Smoke::*};
    let mut m = Model::new();
    m.title("The zebra puzzle");
    let nation = m.arrangement::<Nation>("nation");
    let colour = m.arrangement::<Colour>("colour");
    let drink = m.arrangement::<Drink>("drink");
    let smoke = m.arrangement::<Smoke>("smoke");
    let pet = m.arrangement::<Pet>("pet");
    let next_to = |a: Var, b: Var| (a - b).abs().eq(1);
    m.rule("The Englishman lives in the red house", nation.at(English).eq(colour.at(Red)));
    m.rule("The Spaniard owns the dog", nation.at(Spaniard).eq(pet.at(Dog)));
    m.rule("Coffee is drunk in the green house", drink.at(Coffee).eq(colour.at(Green)));
    m.rule("The Ukrainian drinks tea", nation.at(Ukrainian).eq(drink.at(Tea)));
    m.rule("Green is just right of ivory", colour.at(Green).eq(colour.at(Ivory) + 1));
    m.rule("Old Gold goes with snails", smoke.at(OldGold).eq(pet.at(Snails)));
    m.rule("Kools are smoked in the yellow house", smoke.at(Kools).eq(colour.at(Yellow)));
    m.rule("Milk is drunk in the middle house", drink[2].eq(Milk));
    m.rule("The Norwegian lives in the first house", nation[0].eq(Norwegian));
    m.rule("Chesterfield is next to the fox", next_to(smoke.at(Chesterfield), pet.at(Fox)));
    m.rule("Kools are next to the horse", next_to(smoke.at(Kools), pet.at(Horse)));
    m.rule("Lucky Strike goes with juice", smoke.at(LuckyStrike).eq(drink.at(Juice)));
    m.rule("The Japanese smokes Parliament", nation.at(Japanese).eq(smoke.at(Parliament)));
    m.rule("The Norwegian is next to blue", next_to(nation.at(Norwegian), colour.at(Blue)));
    show(&mut m, 0, "nation", &nation);
    show(&mut m, 1, "colour", &colour);
    show(&mut m, 2, "drink", &drink);
    show(&mut m, 3, "smoke", &smoke);
    show(&mut m, 4, "pet", &pet);
    let s = solver.search(&m)?.unique()?;

    let owner = |house: Var| s.get(nation[s.get(house) as usize]);
    let (water, zebra) = (owner(drink.at(Water)), owner(pet.at(Zebra)));
    writeln!(out, "{}", s.drawing())?;
    Ok(writeln!(out, "The {water} drinks water, and the {zebra} owns the zebra.")?)
}

/// Puts the houses in a `row` of the board.
fn show<E>(model: &mut Model, row: usize, name: &str, houses: &[Var<E>]) {
    let cells = (0..houses.len()).map(|col| (row, col));
    model.show(Mark::outside(cells.clone(), name));
    model.show(View::cells(cells.zip(houses)));
}

#[derive(clap::Args)]
struct Args {}

fn main() -> ExitCode {
    cli::run("Finds who owns the zebra", run)
}

#[test]
fn the_japanese_owns_the_zebra() {
    let output = cli::output(run, &[]);
    let colours: Vec<_> = output
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .skip(7)
        .take(5)
        .collect();
    assert_eq!(colours, ["Yellow", "Blue", "Red", "Ivory", "Green"]);
    assert!(output.ends_with("The Norwegian drinks water, and the Japanese owns the zebra."));
}

#[test]
fn its_trace_speaks_of_the_puzzle() {
    let trace = tempfile::NamedTempFile::new().unwrap();
    cli::output(run, &["--record", trace.path().to_str().unwrap()]);
    let steps = backtrail::trace::Trace::open(trace.path()).unwrap().show().to_string();
    insta::assert_snapshot!(Vec::from_iter(steps.lines().take(60)).join("\n"));
}
