//! The lines that an automaton accepts and that also keep to the rows about its variables alone, as a layered graph.
//!
//! A flow through the automaton's own states may mix a line that breaks a sum with one that has room to spare. A flow
//! through states that also hold what is left of each sum cannot.

use std::collections::{BTreeSet, HashMap};

use super::columns::MOST_ENCODED;
use super::program::{Column, Program, Row};
use crate::constraints::automaton::{Transition, Unrolled};
use crate::domain::Var;
use crate::model::{Form, Model, Posted};

/// The steps of arithmetic that one line may take, and all lines.
const MOST_WORK: usize = 1 << 21;
const MOST_WORK_IN_ALL: usize = 1 << 24;

/// For each row, what the variables still to come may add up to.
type Slacks = Vec<i128>;

/// Giving a variable its value.
struct Stage {
    /// Each value, with what it adds to each row that has the variable.
    choices: Vec<(i64, Vec<i128>)>,
    /// Those rows: the number, whether it is an equation, and the least and the most that the later stages add.
    rows: Vec<(usize, bool, i128, i128)>,
}

impl Stage {
    /// `None` if a row is sure to be broken.
    fn after(&self, slacks: &Slacks, shares: &[i128]) -> Option<Slacks> {
        let mut slacks = slacks.clone();
        for (&(row, is_equation, least, most), share) in self.rows.iter().zip(shares) {
            let slack = slacks[row] - share;
            (least <= slack && (slack <= most || !is_equation)).then_some(())?;
            slacks[row] = slack.min(most);
        }
        Some(slacks)
    }
}

pub(super) struct Refiner<'a> {
    model: &'a Model,
    program: &'a Program,
    /// By variable: the rows that have it, and the constraints on it alone.
    rows: Vec<Vec<usize>>,
    facts: Vec<Vec<&'a Posted>>,
    /// All its work, and that at which it gives up on the line at hand.
    pub work: usize,
    end: usize,
}

impl<'a> Refiner<'a> {
    pub fn new(model: &'a Model, program: &'a Program) -> Self {
        let count = model.all_vars().len();
        let (rows, facts) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let mut own = Self { model, program, rows, facts, work: 0, end: 0 };
        for (number, row) in program.rows.iter().enumerate() {
            let vars = row.terms.iter().map(|term| program.columns[term.0 as usize].var());
            for var in vars.collect::<Option<BTreeSet<usize>>>().unwrap_or_default() {
                own.rows[var].push(number);
            }
        }
        for posted in model.constraints() {
            match posted.required() {
                Some(Form::Clause(atoms)) if atoms.len() == 1 => {
                    own.facts[atoms[0].var().index()].push(posted);
                }
                Some(Form::Member(var, _)) => own.facts[var.index()].push(posted),
                _ => {}
            }
        }
        own
    }

    /// The paths of `plain` that the rows allow, and the rules that this rests on. `None` if there is nothing to gain, or
    /// too much to do.
    pub fn refined(&mut self, line: &[Var], plain: &Unrolled) -> Option<(Unrolled, Vec<u32>)> {
        self.end = (self.work + MOST_WORK).min(MOST_WORK_IN_ALL);
        let (groups, rows) =
            self.surroundings(&Vec::from_iter(line.iter().map(|var| var.index())))?;
        (!rows.is_empty()).then_some(())?;
        let (vars, terms) =
            (groups.concat(), rows.iter().map(|row| row.terms.len()).sum::<usize>());
        self.spend(vars.len() * (vars.len() + terms))?;
        let mut rests = vec![(0, 0); rows.len()];
        let stage = |(at, &var)| self.stage(var, &rows, !vars[..at].contains(&var), &mut rests);
        let mut stages = Vec::from_iter(vars.iter().enumerate().rev().map(stage));

        let mut states = vec![(0, Slacks::from_iter(rows.iter().map(|row| row.most)))];
        let mut layers = Vec::new();
        for (steps, group) in plain.layers.iter().zip(&groups) {
            let stages = Vec::from_iter(stages.drain(stages.len() - group.len()..).rev());
            let (mut layer, mut numbers) = (Vec::new(), HashMap::new());
            for (from, (state, slacks)) in (0..).zip(std::mem::take(&mut states)) {
                let start = steps.partition_point(|step| step.from < state);
                for step in steps[start..].iter().take_while(|step| step.from == state) {
                    for slacks in self.outcomes(&slacks, step.value, &stages)? {
                        let to = *numbers.entry((step.to, slacks)).or_insert_with_key(|next| {
                            states.push(next.clone());
                            states.len() as u32 - 1
                        });
                        layer.push(Transition { from, value: step.value, to });
                    }
                }
            }
            layers.push(layer);
        }
        let facts = vars.iter().flat_map(|&var| &self.facts[var]).map(|own| own.rules);
        let rules = rows.iter().flat_map(|row| row.rules.iter().copied());
        Some((Unrolled::merged(layers), rules.chain(self.model.rules_in(facts)).collect()))
    }

    /// `None` if that is too much for the line at hand.
    fn spend(&mut self, work: usize) -> Option<()> {
        self.work = (self.work + work).min(self.end);
        (self.work < self.end).then_some(())
    }

    /// What can become of `slacks` if the first of the `stages` has `value`, and the others have any.
    fn outcomes(&mut self, slacks: &Slacks, value: i64, stages: &[Stage]) -> Option<Vec<Slacks>> {
        let (first, helpers) = stages.split_first()?;
        self.spend(4 * slacks.len() + first.choices.len() + 40)?;
        let choice = first.choices.iter().find(|own| own.0 == value);
        let mut all = Vec::from_iter(choice.and_then(|own| first.after(slacks, &own.1)));
        for stage in helpers {
            self.spend(all.len() * stage.choices.len() * slacks.len())?;
            let pairs = all.iter().flat_map(|a| stage.choices.iter().map(move |b| (a, b)));
            all = pairs.filter_map(|(slacks, own)| stage.after(slacks, &own.1)).collect();
        }
        Some(all)
    }

    /// Each variable of `line`, followed by the helpers that then are all that some row lacks; and the rows that have no
    /// other variables.
    fn surroundings(&mut self, line: &[usize]) -> Option<(Vec<Vec<usize>>, Vec<&'a Row>)> {
        let (model, Program { columns, rows, .. }) = (self.model, self.program);
        let (mut placed, mut groups, mut whole) = (BTreeSet::new(), Vec::new(), BTreeSet::new());
        let is_followed = |index: &usize| {
            let var = model.all_vars()[*index];
            model.is_helper(var)
                && model.domain(var).size() <= MOST_ENCODED
                && !line.contains(index)
        };
        for &var in line {
            let (mut group, mut next) = (vec![var], 0);
            placed.insert(var);
            while let Some(&var) = group.get(next) {
                self.spend(self.rows[var].iter().map(|&own| 40 + rows[own].terms.len()).sum())?;
                for &number in &self.rows[var] {
                    let vars = rows[number].terms.iter().rev();
                    let vars = vars.filter_map(|term| columns[term.0 as usize].var());
                    let mut lacking = vars.filter(|var| !placed.contains(var));
                    let last = lacking.next();
                    if lacking.all(|var| Some(var) == last) && last.as_ref().is_none_or(is_followed)
                    {
                        whole.insert(number);
                        group.extend(last);
                        placed.extend(last);
                    }
                }
                next += 1;
            }
            groups.push(group);
        }
        Some((groups, whole.into_iter().map(|number| &rows[number]).collect()))
    }

    /// The stage before those that add `rests`, which it joins. A variable `counts` only where it first occurs.
    fn stage(&self, var: usize, rows: &[&Row], counts: bool, rests: &mut [(i128, i128)]) -> Stage {
        let is_allowed = |&value: &i64| {
            self.facts[var].iter().all(|posted| match &posted.form {
                Form::Clause(atoms) => atoms[0].accepts(value),
                Form::Member(_, values) => values.contains(value),
                _ => true,
            })
        };
        let values = self.model.domain(self.model.all_vars()[var]).values().filter(is_allowed);
        let mut stage =
            Stage { choices: values.map(|own| (own, Vec::new())).collect(), rows: Vec::new() };
        for (number, row) in rows.iter().enumerate().filter(|_| counts) {
            let terms =
                row.terms.iter().map(|term| (self.program.columns[term.0 as usize], term.1));
            let terms = Vec::from_iter(terms.filter(|term| term.0.var() == Some(var)));
            if terms.is_empty() {
                continue;
            }
            for (value, shares) in &mut stage.choices {
                let share = |&(column, factor): &(Column, i64)| {
                    i128::from(column.at(*value)) * i128::from(factor)
                };
                shares.push(terms.iter().map(share).sum());
            }
            let shares = || stage.choices.iter().map(|own| own.1[stage.rows.len()]);
            let (least, most) = rests[number];
            rests[number] =
                (least + shares().min().unwrap_or(0), most + shares().max().unwrap_or(0));
            stage.rows.push((number, row.is_equation, least, most));
        }
        stage
    }
}
