//! The constraints that our solver library declares, each as `backtrail_NAME`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::arguments::Arguments;
use super::builtins::global;
use crate::flatzinc::error::{Checked, fault};
use crate::flatzinc::program::{Global, LARGEST_VALUE, Magnitudes, Tasks};
use crate::{
    Domain, Expr, Graph, Rule, Strength, Subgraph, Task, all, all_different,
    all_different_except_zero, all_different_with, automaton, bin_packing, circuit, count,
    cumulative, disjunctive, global_cardinality, inverse, lex_less, lex_less_eq, no_overlap,
    subcircuit, sum, table,
};

impl Arguments<'_, '_> {
    pub fn global(&mut self, name: &str) -> Checked<Global> {
        let strength = self.strength;
        let name = name.strip_prefix("backtrail_").unwrap_or_default();
        let global = match name {
            "all_different" => global(self.are(1)?.vars(0)?, move |x| distinct(&x, strength)),
            "all_different_except_0" => global(self.are(1)?.vars(0)?, all_different_except_zero),
            "count" => {
                let args = [vec![self.are(3)?.var(1)?, self.var(2)?], self.vars(0)?].concat();
                global(args, |x| count(&x[2..], &x[0]).eq(&x[1]))
            }
            "global_cardinality" => self.are(3)?.cardinality()?,
            "circuit" => self.are(2)?.tour(circuit)?,
            "subcircuit" => self.are(2)?.tour(subcircuit)?,
            "connected" => self.are(5)?.subgraph(Subgraph::connected)?,
            "acyclic" => self.are(5)?.subgraph(Subgraph::acyclic)?,
            "inverse" => self.are(4)?.inverse()?,
            "lex_less" => self.are(2)?.two_lists(lex_less)?,
            "lex_lesseq" => self.are(2)?.two_lists(lex_less_eq)?,
            "table" => self.are(2)?.table()?,
            "regular" => self.are(6)?.regular()?,
            "bin_packing_load" => self.are(4)?.bin_packing()?,
            "disjunctive" => self.are(2)?.machine(false)?,
            "disjunctive_opt" => self.are(3)?.machine(true)?,
            "cumulative" => self.are(4)?.resource(false)?,
            "cumulative_opt" => self.are(5)?.resource(true)?,
            "diffn" => global(self.are(4)?.columns(0..4)?, |x| {
                no_overlap(rows(&x).map(|[x, y, width, height]| (x, y, width, height)))
            }),
            _ => {
                let advice = "compile the model with `minizinc --solver backtrail`";
                return fault(
                    self.offset,
                    format!("the constraint `{:.60}` is unknown: {advice}", self.name),
                );
            }
        };
        let adds = global.tasks.is_some() || matches!(name, "bin_packing_load" | "diffn");
        Ok(if adds { Global { magnitudes: Magnitudes::Added, ..global } } else { global })
    }

    /// The number at `place`, from which things are counted.
    fn first(&self, place: usize) -> Checked<i64> {
        let first = self.int(place)?;
        if first.abs() < LARGEST_VALUE {
            Ok(first)
        } else {
            self.refuse("counts from beyond ±2^60")
        }
    }

    fn two_lists(
        &mut self,
        rule: impl FnOnce(Vec<Expr>, Vec<Expr>) -> Rule + 'static,
    ) -> Checked<Global> {
        self.lists_at(0, 1, rule)
    }

    fn lists_at(
        &mut self,
        first: usize,
        second: usize,
        rule: impl FnOnce(Vec<Expr>, Vec<Expr>) -> Rule + 'static,
    ) -> Checked<Global> {
        let mut args = self.vars(first)?;
        let length = args.len();
        args.extend(self.vars(second)?);
        Ok(global(args, move |mut x| {
            let second = x.split_off(length);
            rule(x, second)
        }))
    }

    /// Starts and durations, and then whether each task occurs if they are optional.
    fn machine(&mut self, are_optional: bool) -> Checked<Global> {
        let tasks =
            Tasks { columns: 2 + usize::from(are_optional), is_exclusive: true, are_optional };
        let rule = move |x: Vec<Expr>| disjunctive(tasks.among(&x));
        Ok(Global { tasks: Some(tasks), ..global(self.columns(0..tasks.columns)?, rule) })
    }

    /// The same with demands after the durations, and a capacity at the end.
    fn resource(&mut self, are_optional: bool) -> Checked<Global> {
        let tasks =
            Tasks { columns: 3 + usize::from(are_optional), is_exclusive: false, are_optional };
        let args = [self.columns(0..tasks.columns)?, vec![self.var(tasks.columns)?]].concat();
        let rule = move |x: Vec<Expr>| cumulative(tasks.among(&x), &x[x.len() - 1]);
        Ok(Global { tasks: Some(tasks), ..global(args, rule) })
    }

    fn cardinality(&mut self) -> Checked<Global> {
        let (values, strength) = (self.ints(1)?, self.strength);
        let counts = self.vars(2)?.len();
        self.are_as_long([values.len(), counts])?;
        self.lists_at(0, 2, move |xs, counts| match strength {
            Some(Strength::Full) => global_cardinality(xs, values.into_iter().zip(counts)),
            _ => cardinality_by_counts(&xs, values.into_iter().zip(counts).collect()),
        })
    }

    fn tour(&mut self, rule: fn(Vec<Expr>) -> Rule) -> Checked<Global> {
        let (first, strength) = (self.first(1)?, self.strength);
        Ok(global(self.vars(0)?, move |x| {
            let stronger = strength.map(|strength| all_different_with(&x, strength));
            all(stronger) & rule(counted_from(first, x))
        }))
    }

    fn subgraph(&mut self, rule: fn(&Subgraph) -> Rule) -> Checked<Global> {
        let (from, to, first) = (self.ints(0)?, self.ints(1)?, self.first(2)?);
        let (nodes, edges) = (self.vars(3)?.len(), self.vars(4)?.len());
        self.are_as_long([from.len(), to.len(), edges])?;
        if !from.iter().chain(&to).all(|end| (first..first + nodes as i64).contains(end)) {
            return self.refuse("has an edge whose end is no node");
        }
        let node = |end: &i64| (end - first) as usize;
        let graph = Graph::new(0..nodes, from.iter().map(node).zip(to.iter().map(node)));
        let flags = |flags: Vec<Expr>| flags.into_iter().map(|flag| flag.eq(1));
        self.lists_at(3, 4, move |nodes, edges| rule(&graph.subgraph(flags(nodes), flags(edges))))
    }

    fn inverse(&mut self) -> Checked<Global> {
        // The values of each array are the indices of the other.
        let (firsts, strength) = ([self.first(3)?, self.first(1)?], self.strength);
        self.lists_at(0, 2, move |f, g| match strength {
            _ if f.len() != g.len() => false.into(),
            _ => {
                let stronger = matches!(strength, Some(Strength::Full | Strength::Bounds))
                    .then(|| distinct(&f, strength));
                all(stronger) & inverse(counted_from(firsts[0], f), counted_from(firsts[1], g))
            }
        })
    }

    fn table(&mut self) -> Checked<Global> {
        let (vars, cells) = (self.vars(0)?, self.ints(1)?);
        if vars.is_empty() || cells.len() % vars.len() != 0 {
            return self.refuse("needs some variables, and whole rows of values for them");
        }
        Ok(global(vars, move |x| table(&x, cells.chunks(x.len()))))
    }

    fn regular(&mut self) -> Checked<Global> {
        let (states, symbols, steps) = (self.int(1)?, self.int(2)?, self.ints(3)?);
        let (start, accepted) = (self.int(4)?, Domain::clone(&*self.set(5)?));
        if !(1..=states).contains(&start)
            || states.checked_mul(symbols) != Some(steps.len() as i64)
            || steps.iter().any(|state| !(0..=states).contains(state))
        {
            return self.refuse(
                "needs a start and a step for each state and symbol, all within its states",
            );
        }
        let steps: Arc<[i64]> = steps.into();
        let step = move |state: i64, symbol: i64| {
            let next = (1..=symbols)
                .contains(&symbol)
                .then(|| steps[((state - 1) * symbols + symbol - 1) as usize]);
            next.filter(|&next| next != 0)
        };
        Ok(global(self.vars(0)?, move |x| {
            automaton(x, start, step, move |state| accepted.contains(state))
        }))
    }

    fn bin_packing(&mut self) -> Checked<Global> {
        let (weights, first, items) = (self.ints(2)?, self.first(3)?, self.vars(1)?.len());
        self.are_as_long([items, weights.len()])?;
        self.lists_at(0, 1, move |loads, bins| {
            bin_packing(loads, counted_from(first, bins).into_iter().zip(weights))
        })
    }
}

impl Tasks {
    fn among(self, args: &[Expr]) -> impl Iterator<Item = Task> {
        let count = args.len() / self.columns;
        (0..count).map(move |row| {
            let column = |column: usize| &args[column * count + row];
            let task = Task::new(column(0), column(1));
            let task = if self.is_exclusive { task } else { task.demanding(column(2)) };
            if self.are_optional { task.only_if(column(self.columns - 1).eq(1)) } else { task }
        })
    }
}

fn counted_from(first: i64, items: Vec<Expr>) -> Vec<Expr> {
    items.into_iter().map(|item| item - first).collect()
}

fn distinct(items: &[Expr], strength: Option<Strength>) -> Rule {
    strength.map_or_else(|| all_different(items), |strength| all_different_with(items, strength))
}

/// The rows of `N` equally long columns that lie end to end.
fn rows<const N: usize>(columns: &[Expr]) -> impl Iterator<Item = [&Expr; N]> {
    let length = columns.len() / N;
    (0..length).map(move |row| std::array::from_fn(|column| &columns[column * length + row]))
}

/// [`global_cardinality`] as a count for each value, and their total. It removes less, but a change
/// costs constant time.
fn cardinality_by_counts(xs: &[Expr], counts: Vec<(i64, Expr)>) -> Rule {
    let each = all(counts.iter().map(|(value, total)| count(xs, *value).eq(total)));
    let by_value: BTreeMap<i64, Expr> = counts.into_iter().collect();
    let values = Domain::from_iter(by_value.keys().copied());
    each & sum(by_value.into_values()).eq(sum(xs.iter().map(|x| x.is_in(&values))))
}
