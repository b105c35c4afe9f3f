//! Who works which shift? The hard rules are each person's contract, and the soft ones their wishes.
//!
//!     cargo run --release --example roster -- examples/puzzles/roster.txt

use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, bail, ensure};
use backtrail::cli::{self, Solver};
use backtrail::puzzle::text::{expect_count, number};
use backtrail::{
    Expr, Grid, Mark, Model, NotUnique, Solution, Var, View, any, automaton, count, max, sum,
};

/// The value of a day off. Shift `s` is `s + 1`.
const OFF: i64 = 0;

/// A row of the grid is a person, and a column a day. The expression is the cost.
fn roster(problem: &Problem) -> (Model, Grid, Expr) {
    let mut model = Model::new();
    let names = (problem.staff.iter())
        .flat_map(|person| (0..problem.days).map(|day| format!("{} {}", person.name, on(day))));
    let cells = names.map(|name| model.int(name, OFF..=problem.shifts.len() as i64));
    let works = Grid::new(problem.staff.len(), problem.days, cells.collect());
    let duties = problem.shifts.iter().map(|shift| format!("on {}", shift.name));
    model.words(&works, (OFF..).zip(["off".to_owned()].into_iter().chain(duties)));
    model.lay_out(works.clone());
    for (person, days) in problem.staff.iter().zip(works.rows()) {
        add_contract(&mut model, problem, person, &days);
        model.show(Mark::outside(days.positions(), &person.name));
    }
    for wish in &problem.wishes {
        let (who, shift) = (&problem.staff[wish.person].name, &problem.shifts[wish.shift].name);
        let has_it = works[(wish.person, wish.day)].eq(wish.shift as i64 + 1);
        let (verb, granted) =
            if wish.is_for { ("wants", has_it) } else { ("does not want", !has_it) };
        model.soft(format!("{who} {verb} {shift} {}", on(wish.day)), wish.penalty, granted);
    }
    let cover = problem.cover.iter().map(|need| {
        let surplus = count(works.col(need.day), need.shift as i64 + 1) - need.people;
        let surplus = model.define(
            format!("the surplus of {} {}", problem.shifts[need.shift].name, on(need.day)),
            surplus,
        );
        let (extra, missing) =
            (max([surplus.into(), Expr::from(0)]), max([-surplus, Expr::from(0)]));
        extra * need.for_each_extra + missing * need.for_each_missing
    });
    let cost = sum(cover.collect::<Vec<_>>()) + model.penalty();
    model.title("Roster");
    let shifts = problem.shifts.iter().map(|shift| &*shift.name);
    model.show(View::symbols(&works, (OFF..).zip(["–"].into_iter().chain(shifts))));
    (model, works, cost)
}

/// The file counts days from 0, and the board from 1.
fn on(day: usize) -> String {
    format!("on day {}", day + 1)
}

fn add_contract(model: &mut Model, problem: &Problem, person: &Person, days: &[Var]) {
    let name = &person.name;
    for &day in &person.days_off {
        model.rule(format!("{name} is off {}", on(day)), days[day].eq(OFF));
    }
    for &(shift, most) in &person.most_of {
        let rule = count(days, shift as i64 + 1).le(most);
        model.rule(format!("{name} has at most {most} of {}", problem.shifts[shift].name), rule);
    }
    let minutes =
        sum((1..).zip(&problem.shifts).map(|(value, shift)| count(days, value) * shift.minutes));
    model.rule(
        format!("{name} works their hours"),
        minutes.ge(person.least_minutes) & minutes.le(person.most_minutes),
    );
    let weekends =
        days.chunks(7).map(|week| Expr::from(any(week.iter().skip(5).map(|day| day.ne(OFF)))));
    model.rule(format!("{name} has weekends off"), sum(weekends).le(person.most_weekends));

    // The state is yesterday's value, the length of its run, and whether that run began the horizon.
    let ([least, most], least_off) = (person.shifts_in_a_row, person.least_days_off);
    let barred: Vec<Vec<usize>> =
        problem.shifts.iter().map(|shift| shift.not_followed_by.clone()).collect();
    let step = move |(last, run, is_first): (i64, i64, bool), value: i64| match (
        last == OFF,
        value == OFF,
    ) {
        _ if run == 0 => Some((value, 1, true)).filter(|_| value == OFF || most > 0),
        (true, true) => Some((OFF, least_off.min(run + 1).max(1), is_first)),
        (true, false) => (most > 0 && (is_first || run >= least_off)).then_some((value, 1, false)),
        (false, true) => (is_first || run >= least).then_some((OFF, 1, false)),
        (false, false) => {
            let may_follow = !barred[last as usize - 1].contains(&(value as usize - 1));
            (may_follow && run < most).then_some((value, run + 1, is_first))
        }
    };
    model.rule(
        format!("{name} works and rests in proper runs"),
        automaton(days, (OFF, 0, true), step, |_| true),
    );
}

#[derive(clap::Args)]
struct Args {
    /// A problem in the format of Tim Curtois's shift scheduling benchmark [default: a small ward]
    file: Option<PathBuf>,
    /// Print just the cost of the best roster
    #[arg(long)]
    line: bool,
}

const BUNDLED: &str = include_str!("puzzles/roster.txt");

const MOST: i64 = 1_000_000;

#[derive(Default)]
struct Problem {
    /// Day 0 is a Monday.
    days: usize,
    shifts: Vec<Shift>,
    staff: Vec<Person>,
    wishes: Vec<Wish>,
    cover: Vec<Need>,
}

struct Shift {
    name: String,
    minutes: i64,
    not_followed_by: Vec<usize>,
}

struct Person {
    name: String,
    /// A shift, and how many of it they may work.
    most_of: Vec<(usize, i64)>,
    most_minutes: i64,
    least_minutes: i64,
    /// The least and the most.
    shifts_in_a_row: [i64; 2],
    least_days_off: i64,
    most_weekends: i64,
    days_off: Vec<usize>,
}

struct Wish {
    person: usize,
    day: usize,
    shift: usize,
    /// It asks for the shift, rather than to be spared it.
    is_for: bool,
    penalty: i64,
}

struct Need {
    day: usize,
    shift: usize,
    people: i64,
    for_each_missing: i64,
    for_each_extra: i64,
}

const SECTIONS: [&str; 7] =
    ["HORIZON", "SHIFTS", "STAFF", "DAYS_OFF", "SHIFT_ON_REQUESTS", "SHIFT_OFF_REQUESTS", "COVER"];

/// Reads sections of comma-separated fields, with `|` between the items of a list and `#` before a comment.
fn parse(text: &str) -> Result<Problem> {
    let (mut rows, mut section) = (Vec::new(), None);
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    for (at, line) in lines {
        if let Some(name) = line.strip_prefix("SECTION_") {
            let known = SECTIONS.into_iter().find(|&known| known == name);
            section =
                Some(known.with_context(|| format!("line {at}: there is no section {name:?}"))?);
        } else {
            let section =
                section.with_context(|| format!("line {at}: expected SECTION_HORIZON"))?;
            rows.push((at, section, line.split(',').map(str::trim).collect::<Vec<_>>()));
        }
    }
    // A shift may name one that comes after it.
    let shifts: Vec<&str> =
        rows.iter().filter(|row| row.1 == "SHIFTS").map(|row| row.2[0]).collect();
    let mut problem = Problem::default();
    for wanted in SECTIONS {
        for (at, section, fields) in rows.iter().filter(|row| row.1 == wanted) {
            problem.add(section, fields, &shifts).with_context(|| format!("line {at}"))?;
        }
        ensure!(problem.days > 0, "it has no horizon");
    }
    ensure!(!problem.shifts.is_empty() && !problem.staff.is_empty(), "it needs shifts and staff");
    Ok(problem)
}

impl Problem {
    fn add(&mut self, section: &str, fields: &[&str], shifts: &[&str]) -> Result<()> {
        let shift = |name: &str| {
            shifts
                .iter()
                .position(|&known| known == name)
                .with_context(|| format!("there is no shift {name:?}"))
        };
        let person = |name: &str| {
            self.staff
                .iter()
                .position(|known| known.name == name)
                .with_context(|| format!("there is no person {name:?}"))
        };
        let day = |text: &str| number("a day", text, 0..=self.days - 1);
        let amount = |text: &str| number("a number", text, 0..=MOST);
        match (section, fields) {
            ("HORIZON", [days]) if self.days == 0 => {
                self.days = number("the horizon", days, 1..=1000)?
            }
            ("HORIZON", _) => bail!("the horizon is one number"),
            ("SHIFTS", &[name, minutes, barred]) => {
                ensure!(shift(name)? == self.shifts.len(), "the shift {name:?} comes twice");
                let not_followed_by = items(barred).map(shift).collect::<Result<_>>()?;
                self.shifts.push(Shift {
                    name: name.into(),
                    minutes: amount(minutes)?,
                    not_followed_by,
                });
            }
            (
                "STAFF",
                &[name, most_of, most_minutes, least_minutes, most, least, least_off, weekends],
            ) => {
                ensure!(person(name).is_err(), "the person {name:?} comes twice");
                let limit = |item: &str| {
                    let (name, most) = item.split_once('=').context("expected SHIFT=NUMBER")?;
                    Ok((shift(name.trim())?, amount(most.trim())?))
                };
                self.staff.push(Person {
                    name: name.into(),
                    most_of: items(most_of).map(limit).collect::<Result<_>>()?,
                    most_minutes: amount(most_minutes)?,
                    least_minutes: amount(least_minutes)?,
                    shifts_in_a_row: [amount(least)?, amount(most)?],
                    least_days_off: amount(least_off)?,
                    most_weekends: amount(weekends)?,
                    days_off: Vec::new(),
                });
            }
            ("DAYS_OFF", [name, days @ ..]) => {
                let days = days.iter().filter(|text| !text.is_empty()).map(|text| Ok(day(text)?));
                let (person, days) = (person(name)?, days.collect::<Result<Vec<_>>>()?);
                self.staff[person].days_off.extend(days);
            }
            ("SHIFT_ON_REQUESTS" | "SHIFT_OFF_REQUESTS", [name, when, which, penalty]) => {
                let (person, day, shift, penalty) =
                    (person(name)?, day(when)?, shift(which)?, amount(penalty)?);
                self.wishes.push(Wish {
                    person,
                    day,
                    shift,
                    is_for: section == "SHIFT_ON_REQUESTS",
                    penalty,
                });
            }
            ("COVER", [when, which, people, missing, extra]) => self.cover.push(Need {
                day: day(when)?,
                shift: shift(which)?,
                people: amount(people)?,
                for_each_missing: amount(missing)?,
                for_each_extra: amount(extra)?,
            }),
            _ => {
                let expected = match section {
                    "SHIFTS" => 3,
                    "STAFF" => 8,
                    "COVER" => 5,
                    _ => 4,
                };
                expect_count("fields", fields.len(), expected)?;
            }
        }
        Ok(())
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split('|').map(str::trim).filter(|item| !item.is_empty())
}

fn run(args: Args, solver: &mut Solver, out: &mut dyn Write) -> Result<()> {
    let problem = parse(&args.file.map_or(Ok(BUNDLED.to_owned()), cli::read_text)?)?;
    let (model, works, cost) = roster(&problem);
    let cost_of = |solution: &Solution| solution.evaluate(&cost).expect("the cost has a value");
    let mut optimisation = solver.search(&model)?.minimise(&cost);
    if args.line {
        let (best, limit) = optimisation
            .best()
            .map_or_else(|stop| (stop.best, Some(stop.limit)), |best| (best, None));
        best.iter().try_for_each(|best| writeln!(out, "{}", cost_of(best)))?;
        limit.map_or(Ok(()), Err)?;
        return Ok(best.map(drop).ok_or(NotUnique::None)?);
    }
    let chart = |solution: &Solution| {
        let longest = |names: &mut dyn Iterator<Item = &String>| {
            names.map(|name| name.chars().count()).max().unwrap_or(1)
        };
        let name_width = longest(&mut problem.staff.iter().map(|person| &person.name));
        let width = longest(&mut problem.shifts.iter().map(|shift| &shift.name));
        let rows = problem.staff.iter().zip(solution.grid(&works)).map(|(person, days)| {
            let shift = |value: &i64| {
                if *value == OFF { "·" } else { &problem.shifts[*value as usize - 1].name }
            };
            let days: String =
                days.iter().map(|value| format!(" {:width$}", shift(value))).collect();
            format!("{:name_width$} {}", person.name, days.trim_end())
        });
        let broken = solution
            .broken_soft_rules()
            .map(|(wish, penalty)| format!("not granted, for {penalty}: {wish}"));
        Vec::from_iter(rows.chain(broken)).join("\n")
    };
    cli::optimise(optimisation, out, |solution| format!("cost {}", cost_of(solution)), chart)
}

fn main() -> ExitCode {
    cli::run("Finds the cheapest roster for some staff", run)
}

#[test]
fn the_cost_is_that_of_the_best_of_all_rosters() {
    // Each of three days wants one person. Ann can work two, in a row, and would like the last off.
    let text = "SECTION_HORIZON\n3\nSECTION_SHIFTS\nD,60,\nSECTION_STAFF\nAnn,D=3,120,0,3,2,2,1\n\
        SECTION_DAYS_OFF\nAnn,0\nSECTION_SHIFT_OFF_REQUESTS\nAnn,2,D,3\n\
        SECTION_COVER\n0,D,1,10,1\n1,D,1,10,1\n2,D,1,10,1";
    let (model, works, cost) = roster(&parse(text).unwrap());
    let mut all: Vec<_> = model
        .search()
        .solutions()
        .map(|s| s.map(|s| (s.evaluate(&cost), s.values(&works))).unwrap())
        .collect();
    all.sort();
    assert_eq!(
        all,
        [(Some(13), vec![0, 1, 1]), (Some(23), vec![0, 0, 1]), (Some(30), vec![0, 0, 0])]
    );
}

#[test]
fn the_ward_is_proved_and_says_which_wishes_it_refuses() {
    let (output, cost) = (cli::output(run, &[]), cli::output(run, &["--line", "--learn", "off"]));
    assert!(output.ends_with(&format!("cost {cost}: proved optimal")), "{output}");
    assert!(output.contains("not granted, for "), "{output}");
}

#[test]
fn refuses_a_bad_file() {
    let error = |from, to| format!("{:#}", parse(&BUNDLED.replacen(from, to, 1)).err().unwrap());
    assert_eq!(error("Ada,2,L", "Eve,2,L"), "line 20: there is no person \"Eve\"");
    assert_eq!(error("Ada,2,L", "Ada,7,L"), "line 20: a day must be from 0 to 6, not \"7\"");
    assert_eq!(error("SECTION_COVER", "SECTION_COVERS"), "line 26: there is no section \"COVERS\"");
    assert_eq!(error("E,480,", "E,480,,4"), "line 6: expected 3 fields, but found 4");
}
