//! The rows of each constraint of the normal form. They rest only on its rules and the declared domains.

use std::collections::BTreeMap;

use super::columns::Builder;
use super::lines::Refiner;
use super::program::{Meaning, Program, Sum, Tour};
use crate::constraints::all_different::Term;
use crate::constraints::automaton::Unrolled;
use crate::constraints::linear::Comparison;
use crate::domain::{Atom, Var};
use crate::model::{Application, Form, Function, Global, Lookup, Model, Part, Posted, Valued};

/// A table or an automaton gets a column for each of its rows or steps, if there are at most this many.
const MOST_HIDDEN: usize = 3000;

/// The relaxation of `model`, if its objective fits, and the steps of arithmetic that it took.
pub(super) fn program_of(model: &Model, cost: Var, names_rules: bool) -> Option<(Program, usize)> {
    let mut builder = Builder::new(model, names_rules);
    // A lookup that stands in for its result needs no row.
    let others = Vec::from_iter(
        model.constraints().iter().filter(|posted| builder.stand_in(posted).is_none()),
    );
    builder.program.objective = builder.objective(cost)?.tidy()?;
    // An equation for the whole cost would only hide its parts behind the bound that is being sought.
    let is_whole = |posted: &Posted| {
        model.cost().is_some() && posted.scope().iter().any(|var| var.index() == cost.index())
    };
    let is_wanted = |posted: &&Posted| !is_whole(posted) && !posted.is_in_clique;
    for posted in others.into_iter().filter(is_wanted) {
        if !builder.is_full() {
            builder.constraint(posted);
        }
    }
    builder.tie_values(model.constraints().iter().filter(is_wanted).collect());
    let refining = builder.automata();
    let (program, work) = builder.finish();
    Some((program, work + refining))
}

impl Builder<'_> {
    fn objective(&mut self, cost: Var) -> Option<Sum> {
        let Some(parts) = self.model.cost() else { return self.var(cost) };
        let mut sum = Sum::number(parts.constant);
        if self.names_rules {
            sum.rules.extend(self.model.rules_in(parts.rules.iter().copied()));
        }
        for &(weight, part) in &parts.parts {
            match part {
                Part::Plus(var) => sum.add(weight, &self.var(var)?),
                Part::Minus(var) => sum.add(-weight, &self.var(var)?),
                Part::Flag(atom) => sum.add(weight, &self.atom(atom)?),
            }
        }
        Some(sum)
    }

    fn stand_in(&mut self, posted: &Posted) -> Option<()> {
        let Form::Lookup(lookup) = posted.required()? else { return None };
        let (min, max) = self.bounds(lookup.result);
        (self.sums[lookup.result.index()].is_none() && max - min > 1 && !self.is_full())
            .then_some(())?;
        let rules = self.turn_to(Some(posted));
        let entry = self.entry(lookup)?.plus(1, &rules).tidy()?;
        self.terms += entry.terms.len();
        self.sums[lookup.result.index()] = Some(entry);
        Some(())
    }

    fn entry(&mut self, Lookup { index, values, .. }: &Lookup) -> Option<Sum> {
        let entry = |value: i64| values.get(usize::try_from(value - index.first).ok()?).copied();
        Some(
            self.values(index.var)?.iter().fold(Sum::default(), |sum, (value, own)| {
                sum.plus(entry(*value).unwrap_or(0), own)
            }),
        )
    }

    /// `None` if it has left some rows out, which does no harm.
    fn constraint(&mut self, posted: &Posted) -> Option<()> {
        let rules = self.turn_to(Some(posted)).rules;
        match (&posted.form, posted.premise) {
            (Form::Linear(own), premise) if own.linear.comparison != Comparison::NotEqual => {
                let mut sum = Sum::number(-own.linear.constant);
                for &(factor, var) in &own.linear.terms {
                    sum.add(factor, &self.var(var)?);
                }
                for &(weight, atom) in &own.flags {
                    sum.add(weight, &self.atom(atom)?);
                }
                let premise = if let Some(atom) = premise { Some(self.atom(atom)?) } else { None };
                match own.linear.comparison {
                    Comparison::Equal => self.equal_zero(sum, premise.as_ref()),
                    _ => self.at_most_zero(sum, premise.as_ref()),
                }
            }
            (Form::Member(var, values), Some(premise)) => {
                let sum = self
                    .atom(premise)?
                    .plus(-1, &self.among(*var, &|value| values.contains(value))?);
                self.at_most_zero(sum, None);
            }
            (Form::Clause(atoms), _) if atoms.len() > 1 => {
                let sum = Sum::number(1).plus(-1, &self.count(atoms)?);
                self.at_most_zero(sum, None);
            }
            (Form::Parity(atoms), _) if atoms.len() == 2 => {
                let sum = Sum::number(1).plus(-1, &self.count(atoms)?);
                self.equal_zero(sum, None);
            }
            (Form::AllDifferent(rule), None) => self.all_different(&rule.terms)?,
            (Form::Lookup(lookup), None) => {
                let sum = self.entry(lookup)?.plus(-1, &self.var(lookup.result)?);
                self.equal_zero(sum, None);
            }
            (Form::Function(valued), None) => self.function(valued)?,
            (Form::Global(application), None) => self.global(application, rules)?,
            _ => {}
        }
        Some(())
    }

    fn count(&mut self, atoms: &[Atom]) -> Option<Sum> {
        atoms.iter().try_fold(Sum::default(), |sum, &atom| Some(sum.plus(1, &self.atom(atom)?)))
    }

    fn all_different(&mut self, terms: &[Term]) -> Option<()> {
        let mut takers = BTreeMap::new();
        for term in terms {
            for (value, own) in self.values(term.var)? {
                takers.entry(value + term.offset).or_insert(Sum::number(-1)).add(1, &own);
            }
        }
        let is_tight = takers.len() == terms.len();
        takers.into_values().for_each(|sum| {
            if is_tight { self.equal_zero(sum, None) } else { self.at_most_zero(sum, None) }
        });
        Some(())
    }

    fn function(&mut self, Valued { function, args, first, result }: &Valued) -> Option<()> {
        let (whole, first) = (self.var(*result)?, *first);
        match function {
            Function::Maximum | Function::Minimum | Function::Abs => {
                let way = if *function == Function::Minimum { -1 } else { 1 };
                let signs = if *function == Function::Abs { &[1, -1][..] } else { &[way] };
                for (&arg, &sign) in
                    args.iter().flat_map(|arg| signs.iter().map(move |sign| (arg, sign)))
                {
                    let sum = Sum::default().plus(sign, &self.var(arg)?).plus(-way, &whole);
                    self.at_most_zero(sum, None);
                }
            }
            // McCormick: the distances of the two factors from their bounds have a product of known sign.
            Function::Product => {
                let (x, y, (xs, ys)) = (
                    self.var(args[0])?,
                    self.var(args[1])?,
                    (self.bounds(args[0]), self.bounds(args[1])),
                );
                for (a, b, sign) in
                    [(xs.0, ys.0, -1), (xs.1, ys.1, -1), (xs.0, ys.1, 1), (xs.1, ys.0, 1)]
                {
                    let product = Sum::number(i128::from(a) * i128::from(b))
                        .plus(1, &whole)
                        .plus(-b, &x)
                        .plus(-a, &y);
                    self.at_most_zero(Sum::default().plus(sign, &product), None);
                }
            }
            Function::Element => {
                let (mut above, mut below) = (whole.clone(), Sum::default().plus(-1, &whole));
                for (value, is_chosen) in self.values(args[0])? {
                    let Some(&entry) =
                        usize::try_from(value - first).ok().and_then(|at| args[1..].get(at))
                    else {
                        continue;
                    };
                    let (min, max) = self.bounds(entry);
                    (above, below) = (above.plus(-max, &is_chosen), below.plus(min, &is_chosen));
                    let difference = self.var(entry)?.plus(-1, &whole);
                    self.equal_zero(difference, Some(&is_chosen));
                }
                [above, below].into_iter().for_each(|sum| self.at_most_zero(sum, None));
            }
            Function::Count => {
                let value = Some(self.bounds(args[0])).filter(|own| own.0 == own.1)?.0;
                self.occurrences(&args[1..], value, *result)?;
            }
            Function::Quotient | Function::Remainder | Function::Power => {}
        }
        Some(())
    }

    fn occurrences(&mut self, vars: &[Var], value: i64, count: Var) -> Option<()> {
        let atoms = Vec::from_iter(vars.iter().map(|&var| Atom::equal(var, value)));
        let sum = self.count(&atoms)?.plus(-1, &self.var(count)?);
        self.equal_zero(sum, None);
        Some(())
    }

    fn global(
        &mut self,
        Application { global, vars, .. }: &Application,
        rules: Vec<u32>,
    ) -> Option<()> {
        match global {
            Global::Cardinality(values) => {
                let (xs, counts) = vars.split_at(vars.len() - values.len());
                values
                    .iter()
                    .zip(counts)
                    .try_for_each(|(&value, &count)| self.occurrences(xs, value, count))?;
            }
            Global::Equation { coefficients, total } => {
                let mut sum = Sum::number(-i128::from(*total));
                for (&factor, &var) in coefficients.iter().zip(vars) {
                    sum.add(factor, &self.var(var)?);
                }
                self.equal_zero(sum, None);
            }
            Global::Inverse { firsts } => {
                let (f, g) = vars.split_at(vars.len() / 2);
                for (i, &from) in (firsts[1]..).zip(f) {
                    for (j, &to) in (firsts[0]..).zip(g) {
                        let sum = self
                            .atom(Atom::equal(from, j))?
                            .plus(-1, &self.atom(Atom::equal(to, i))?);
                        self.equal_zero(sum, None);
                    }
                }
            }
            Global::Table(rows) if rows.iter().len() <= MOST_HIDDEN => {
                let taken =
                    Vec::from_iter(rows.iter().map(|_| self.column(Meaning::Hidden, (0, 1))));
                for (place, &var) in vars.iter().enumerate() {
                    self.choice(
                        var,
                        rows.iter()
                            .map(|row| Some(row[place]))
                            .zip(taken.iter().copied().map(Sum::of)),
                    )?;
                }
            }
            &Global::Circuit { first } | &Global::Subcircuit { first } => {
                let mut arcs = Vec::new();
                for &var in vars {
                    let nodes = self
                        .model
                        .domain(var)
                        .values()
                        .map(|value| usize::try_from(value - first).unwrap_or(usize::MAX));
                    arcs.push(
                        nodes.zip(self.encoding(var)?).filter(|arc| arc.0 < vars.len()).collect(),
                    );
                }
                self.program.tours.push(Tour { arcs, rules });
            }
            _ => {}
        }
        Some(())
    }

    /// They come last, so that their states can take in the other rows. Gives the steps of arithmetic that this took.
    fn automata(&mut self) -> usize {
        let (model, mut refiner, mut graphs) = (self.model, None, Vec::new());
        let mut room = self.room();
        for posted in model.constraints() {
            let Some(Form::Global(own)) = posted.required() else { continue };
            let Global::Automaton(machine) = &own.global else { continue };
            let domains = Vec::from_iter(own.vars.iter().map(|&var| model.domain(var)));
            let Some(plain) = machine.unroll(&domains, 4 * MOST_HIDDEN as u64) else {
                // It takes room all the same, or many such would take long.
                let Some(rest) = room.checked_sub(MOST_HIDDEN) else { break };
                room = rest;
                continue;
            };
            let plain = Unrolled::merged(plain.layers);
            let refiner = refiner.get_or_insert_with(|| Refiner::new(model, &self.program));
            let refined = refiner.refined(&own.vars, &plain);
            let (graph, rules) =
                refined.filter(|own| own.0.size() <= MOST_HIDDEN).unwrap_or((plain, Vec::new()));
            let Some(rest) = room.checked_sub(3 * graph.size()) else { break };
            room = rest;
            graphs.extend(graph.accepts_any.then_some((posted, &own.vars, graph, rules)));
        }
        let work = refiner.map_or(0, |own| own.work);
        for (posted, line, graph, rules) in graphs {
            self.turn_to(Some(posted));
            self.rules.extend(rules.into_iter().filter(|_| self.names_rules));
            self.flow(line, &graph);
        }
        work
    }

    /// One unit flows through the states.
    fn flow(&mut self, line: &[Var], graph: &Unrolled) -> Option<()> {
        let mut balances = vec![Sum::number(1)];
        for (&var, steps) in line.iter().zip(&graph.layers) {
            let taken = Vec::from_iter(steps.iter().map(|_| self.column(Meaning::Hidden, (0, 1))));
            let mut next = vec![Sum::default(); graph.width];
            for (step, &column) in steps.iter().zip(&taken) {
                balances[step.from as usize].terms.push((column, -1));
                next[step.to as usize].terms.push((column, 1));
            }
            for sum in std::mem::replace(&mut balances, next) {
                self.equal_zero(sum, None);
            }
            self.choice(
                var,
                steps.iter().map(|step| Some(step.value)).zip(taken.into_iter().map(Sum::of)),
            )?;
        }
        Some(())
    }
}
