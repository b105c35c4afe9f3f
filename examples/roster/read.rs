//! Reads the format of Tim Curtois's employee shift scheduling benchmark: sections of comma-separated
//! fields, with `|` between the items of a list and `#` before a comment.

use anyhow::{Context, Result, bail, ensure};

use crate::gallery::input::{self, number};

const MOST: i64 = 1_000_000;

#[derive(Default)]
pub struct Problem {
    /// Day 0 is a Monday.
    pub days: usize,
    pub shifts: Vec<Shift>,
    pub staff: Vec<Person>,
    pub wishes: Vec<Wish>,
    pub cover: Vec<Need>,
}

pub struct Shift {
    pub name: String,
    pub minutes: i64,
    pub not_followed_by: Vec<usize>,
}

pub struct Person {
    pub name: String,
    /// A shift, and how many of it they may work.
    pub most_of: Vec<(usize, i64)>,
    pub most_minutes: i64,
    pub least_minutes: i64,
    /// The least and the most.
    pub shifts_in_a_row: [i64; 2],
    pub least_days_off: i64,
    pub most_weekends: i64,
    pub days_off: Vec<usize>,
}

pub struct Wish {
    pub person: usize,
    pub day: usize,
    pub shift: usize,
    /// It asks for the shift, rather than to be spared it.
    pub is_for: bool,
    pub penalty: i64,
}

pub struct Need {
    pub day: usize,
    pub shift: usize,
    pub people: i64,
    pub for_each_missing: i64,
    pub for_each_extra: i64,
}

const SECTIONS: [&str; 7] =
    ["HORIZON", "SHIFTS", "STAFF", "DAYS_OFF", "SHIFT_ON_REQUESTS", "SHIFT_OFF_REQUESTS", "COVER"];

pub fn parse(text: &str) -> Result<Problem> {
    let (mut rows, mut section) = (Vec::new(), None);
    for (at, line) in input::lines(text).filter(|(_, line)| !line.starts_with('#')) {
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
                let days = days.iter().filter(|text| !text.is_empty()).map(|text| day(text));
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
                input::expect_count("fields", fields.len(), expected)?;
            }
        }
        Ok(())
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split('|').map(str::trim).filter(|item| !item.is_empty())
}
