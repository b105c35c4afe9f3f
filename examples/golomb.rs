//! The shortest ruler on which no two pairs of marks are the same distance apart.
//!
//!     cargo run --release --example golomb -- 10

use std::{io::Write, process::ExitCode};

use backtrail::cli::{self, Solver};
use backtrail::{Model, Order, Solution, Strength, Var, View, all_different_with};

fn golomb(n: usize) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    model.title("Golomb ruler");
    let mark =
        Vec::from_iter((1..=n).map(|at| model.int(format!("mark {at}"), 0..=(n * n) as i64)));
    model.rule("the ruler starts at 0", mark[0].eq(0));
    for pair in mark.windows(2) {
        model.rule("the marks are in order", pair[0].lt(pair[1]));
    }
    let pairs = (0..n).flat_map(|right| (0..right).map(move |left| (left, right)));
    let distances = pairs.map(|(left, right)| mark[right] - mark[left]);
    model.rule("no distance comes twice", all_different_with(distances, Strength::Bounds));
    model.rule("not its mirror image", (mark[1] - mark[0]).le(mark[n - 1] - mark[n - 2]));
    model.show(View::machine("the ruler", (1..).zip(&mark).map(|(place, at)| (place, at, 0))));
    (model, mark)
}

#[derive(clap::Args)]
struct Args {
    /// The number of marks
    #[arg(default_value_t = 8, value_parser = clap::value_parser!(u8).range(2..=30))]
    marks: u8,
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> anyhow::Result<()> {
    let (model, marks) = golomb(args.marks.into());
    let length = marks[marks.len() - 1];
    let shortest = solver.search(&model)?.order(Order::Input).minimise(length);

    let picture = |solution: &Solution| {
        let marks: Vec<i64> = solution.values(&marks);
        let ticks =
            (0..=solution.get(length)).map(|at| if marks.contains(&at) { '┃' } else { '─' });
        format!("{}\nmarks at {marks:?}", ticks.collect::<String>())
    };
    cli::optimise(shortest, out, |solution| format!("length {}", solution.get(length)), picture)
}

fn main() -> ExitCode {
    cli::run("Finds the shortest Golomb ruler, and proves it so", run)
}

#[test]
fn proves_the_known_rulers() {
    assert!(cli::output(run, &["2"]).ends_with("length 1: proved optimal"));
    assert!(cli::output(run, &["4"]).contains("\n┃┃──┃─┃\n"));
    let eight = cli::output(run, &[]);
    assert!(eight.ends_with("[0, 1, 4, 9, 15, 22, 32, 34]\nlength 34: proved optimal"), "{eight}");
}

#[test]
fn keeps_its_best_at_a_limit() {
    let stopped = |_: Args, solver: &mut Solver, out: &mut dyn Write| -> anyhow::Result<()> {
        let (model, marks) = golomb(5);
        let search = solver.search(&model)?.order(Order::Input).solution_limit(1);
        let length = |solution: &Solution| solution.get(marks[4]).to_string();
        cli::optimise(search.minimise(marks[4]), out, length, |_| "picture".to_owned())
    };
    let expected = "12\n\npicture\n12: the best so far\nexit 3: the solution limit was reached";
    assert_eq!(cli::output(stopped, &[]), expected);
}

#[test]
fn its_trace_speaks_of_the_puzzle() {
    let trace = tempfile::NamedTempFile::new().unwrap();
    cli::output(run, &["5", "--record", trace.path().to_str().unwrap()]);
    let steps = backtrail::trace::Trace::open(trace.path()).unwrap().show().to_string();
    insta::assert_snapshot!(Vec::from_iter(steps.lines().take(60)).join("\n"));
}
