//! Each global in MiniZinc. One that must hold is the library's, with whatever else it takes to mean the same.

use super::minizinc::{MiniZinc, set};
use super::writer::{Level, Text, Writer};
use super::{joined, list, value_sets};
use crate::constraints::automaton::AnyMachine;
use crate::constraints::graph::Topology;
use crate::domain::{Domain, Var};
use crate::model::global::EdgeShape;
use crate::model::lower::Lowering;
use crate::model::rule::Applied;
use crate::model::{Expr, Global, Rule, all, any, max, sum};

/// The most assignments that are tried to make a table of the user's code.
const MOST_TABULATED: u64 = 1 << 16;

/// The most entries in a machine's table of steps.
const MOST_STEPS: u64 = 1 << 20;

/// Holds unless one of them divides by 0, or the like.
#[expect(clippy::erasing_op, reason = "the product has a value only where its factor does")]
fn have_values<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Rule {
    all(exprs.into_iter().map(|expr| (expr * 0).le(0)))
}

struct Exporter<'w, 'a> {
    writer: &'w mut Writer<'a, MiniZinc>,
    is_required: bool,
    /// What holds together.
    parts: Vec<Text>,
}

pub(super) fn write(
    writer: &mut Writer<'_, MiniZinc>,
    applied: &Applied,
    is_required: bool,
) -> Text {
    let mut exporter = Exporter { writer, is_required, parts: Vec::new() };
    let is_opaque = exporter.global(applied).is_none();
    exporter.writer.dialect.has_met_opaque |= is_opaque;
    Writer::<MiniZinc>::conjunction(exporter.parts)
}

/// Every `width`-th of `args`, from `first` on.
fn column(args: &[Expr], first: usize, width: usize) -> Vec<Expr> {
    args.iter().skip(first).step_by(width).cloned().collect()
}

/// A task that is left out takes no time.
fn if_present(flags: &[Rule], mut durations: Vec<Expr>) -> Vec<Expr> {
    for (duration, flag) in durations.iter_mut().zip(flags) {
        *duration = &*duration * Expr::from(flag);
    }
    durations
}

fn from_one(args: &[Expr]) -> Vec<Expr> {
    args.iter().map(|arg| arg + 1).collect()
}

impl Exporter<'_, '_> {
    /// `None` if it is opaque and too large.
    fn global(&mut self, Applied { global, flags, args, beside }: &Applied) -> Option<()> {
        let last = args.len().saturating_sub(1);
        let beside = || all(beside.clone());
        match global {
            Global::AllDifferent(_) | Global::AllDifferentExceptZero if args.len() < 2 => {
                self.rule(have_values(args))
            }
            // MiniZinc cannot tell the type of an empty array.
            _ if args.is_empty() && flags.is_empty() => {
                self.rule(beside() & global.propagator(&[], &[]).holds(&[]))
            }
            Global::AllDifferent(_) => self.over("all_different", [args]),
            Global::AllDifferentExceptZero => self.over("alldifferent_except_0", [args]),
            Global::DistinctSum => {
                self.rule(crate::all_different(&args[..last]) & sum(&args[..last]).eq(&args[last]))
            }
            Global::PermutationOf { origin, sets } => {
                let takes = |set: Domain| all(args.iter().map(|arg| arg.is_in(&set)));
                self.rule(crate::all_different(args) & any(value_sets(*origin, sets).map(takes)))
            }
            Global::Cardinality(values) => {
                let (xs, counts) = args.split_at(args.len() - values.len());
                if xs.is_empty() || counts.is_empty() {
                    self.rule(all(counts.iter().map(|count| count.eq(0))) & have_values(xs));
                } else {
                    let args = [self.list(xs), list(&values[..]), self.list(counts)];
                    self.call("global_cardinality", args);
                }
            }
            Global::BinPacking(weights) => {
                let (loads, bins) = args.split_at(args.len() - weights.len());
                if self.is_required
                    && !loads.is_empty()
                    && weights.iter().min().is_some_and(|&least| least >= 0)
                {
                    let args = [self.list(loads), self.list(&from_one(bins)), list(&weights[..])];
                    self.call("bin_packing_load", args);
                } else {
                    self.rule(beside());
                }
            }
            Global::Inverse { .. } => self.over(
                "inverse",
                [&from_one(&args[..args.len() / 2]), &from_one(&args[args.len() / 2..])],
            ),
            &Global::Lex { length, is_strict } => {
                let ((xs, ys), shorter) = (args.split_at(length), length.min(args.len() - length));
                let may_tie = xs.len() < ys.len() || xs.len() == ys.len() && !is_strict;
                match shorter {
                    0 => self.rule(may_tie.into()),
                    _ => self.over(
                        if may_tie { "lex_lesseq" } else { "lex_less" },
                        [&xs[..shorter], &ys[..shorter]],
                    ),
                }
                self.rule(have_values(xs[shorter..].iter().chain(&ys[shorter..])));
            }
            Global::Table(rows) => self.table(args, rows.iter().map(<[i64]>::to_vec).collect()),
            Global::Disjunctive => {
                let durations = if_present(flags, self.not_negative(column(args, 1, 2)));
                self.either(
                    ["disjunctive", "is_disjunctive"],
                    [&column(args, 0, 2), &durations],
                    None,
                );
            }
            Global::Cumulative => {
                let [durations, demands] =
                    [1, 2].map(|at| self.not_negative(column(&args[..last], at, 3)));
                let durations = if_present(flags, durations);
                let capacity = self.not_negative(vec![args[last].clone()]).pop();
                if last > 0 {
                    self.either(
                        ["cumulative", "is_cumulative"],
                        [&column(&args[..last], 0, 3), &durations, &demands],
                        capacity,
                    );
                }
            }
            Global::NoOverlap => {
                let [widths, heights] = [2, 3].map(|at| self.not_negative(column(args, at, 4)));
                self.either(
                    ["diffn", "is_diffn"],
                    [&column(args, 0, 4), &column(args, 1, 4), &widths, &heights],
                    None,
                );
            }
            Global::Circuit { .. } | Global::Subcircuit { .. } if args.len() == 1 => {
                self.rule(args[0].eq(0))
            }
            Global::Circuit { .. } | Global::Subcircuit { .. } => {
                let is_whole = matches!(global, Global::Circuit { .. });
                self.either(
                    [if is_whole { "circuit" } else { "subcircuit" }, "is_subcircuit"],
                    [&from_one(args)],
                    None,
                );
                if is_whole && !self.is_required {
                    self.rule(all(args.iter().zip(0..).map(|(next, node)| next.ne(node))));
                }
            }
            // Each round doubles the steps that are taken from every stop, until all must be at the depot.
            Global::Routes { .. } => {
                let mut reached = args.clone();
                for _ in 0..=args.len().ilog2() {
                    let places = [&[0.into()], &reached[..]].concat();
                    reached = reached.iter().map(|place| crate::element(&places, place)).collect();
                }
                let are_home = all(reached.iter().map(|place| place.eq(0)));
                self.rule(crate::all_different_except_zero(args) & are_home & beside())
            }
            // What is beside a loop says that each node has two edges or none, so one piece is enough.
            Global::Connected { graph, .. } => self.connected(graph, flags),
            Global::Region(graph) => {
                self.connected(graph, flags);
                self.rule(sum(&flags[..graph.node_count()]).eq(&args[0]));
            }
            Global::Regions(graph) => {
                let args = [ends(graph), list(self.writer.rules(flags)), self.list(args)];
                self.call("are_regions", args);
            }
            Global::Edges { graph, shape: EdgeShape::Forest } => {
                let args =
                    [graph.node_count().to_string(), ends(graph), list(self.writer.rules(flags))];
                self.call("is_acyclic", args);
            }
            Global::Edges { .. }
            | Global::Equation { .. }
            | Global::Shadow { .. }
            | Global::Stages { .. } => self.rule(beside()),
            Global::Automaton(machine) => self.regular(&**machine, args)?,
            Global::Predicate(_) | Global::Custom(_) => {
                let domains = self.domains(args);
                let count = domains.iter().map(Domain::size).fold(1, u64::saturating_mul);
                let mut rows = (count <= MOST_TABULATED).then(|| vec![Vec::new()])?;
                for domain in domains {
                    rows = rows
                        .iter()
                        .flat_map(|row| {
                            domain.values().map(move |value| [row, &[value][..]].concat())
                        })
                        .collect();
                }
                let stand_ins =
                    Vec::from_iter((0..args.len() as u32).map(|index| Var::stamped(index, 0)));
                let constraint = global.propagator(&[], &stand_ins);
                rows.retain(|row| constraint.holds(row));
                self.table(args, rows);
            }
        }
        Some(())
    }

    fn rule(&mut self, rule: Rule) {
        let texts = if self.is_required {
            self.writer.requirements(&rule)
        } else {
            vec![self.writer.rule(&rule)]
        };
        self.parts.extend(texts.into_iter().filter(|text| text.1 != "true"));
    }

    fn list(&mut self, exprs: &[Expr]) -> String {
        list(self.writer.exprs(exprs))
    }

    fn call(&mut self, name: &'static str, args: impl IntoIterator<Item = String>) {
        let others: &[&str] = match name {
            "is_subcircuit" => &["is_connected", "pieces"],
            "is_connected" | "is_acyclic" | "are_regions" => &["pieces"],
            "is_regular" => &["last_state"],
            _ => &[],
        };
        self.writer.dialect.needs.extend(others.iter().copied().chain([name]));
        self.parts.push(Text(Level::Whole, format!("{name}({})", joined(args, ", "))));
    }

    fn over<const N: usize>(&mut self, name: &'static str, lists: [&[Expr]; N]) {
        self.either([name; 2], lists, None);
    }

    /// By the first of `names` where it is required, and otherwise by the second.
    fn either<const N: usize>(
        &mut self,
        names: [&'static str; 2],
        lists: [&[Expr]; N],
        last: Option<Expr>,
    ) {
        let args =
            [lists.map(|exprs| self.list(exprs)).to_vec(), self.writer.exprs(&last)].concat();
        self.call(names[usize::from(!self.is_required)], args);
    }

    /// The values that each of `args` may have, or more.
    fn domains(&mut self, args: &[Expr]) -> Vec<Domain> {
        let parts = self.writer.dialect.scratch.parts_mut();
        let domain = |arg| match Lowering::new(parts, 0).define_guarded(arg) {
            Ok((var, _)) => parts.variables[var.index()].domain.clone(),
            Err(_) => (-Domain::LIMIT..=Domain::LIMIT).into(),
        };
        args.iter().map(domain).collect()
    }

    /// Requires that of `args`. MiniZinc refuses one whose bounds do not show it.
    fn not_negative(&mut self, mut args: Vec<Expr>) -> Vec<Expr> {
        for (domain, arg) in self.domains(&args).into_iter().zip(&mut args) {
            if domain.values().next() < Some(0) || arg.depth() > 0 {
                self.rule(arg.ge(0));
                *arg = max([&*arg, &0.into()]);
            }
        }
        args
    }

    fn table(&mut self, args: &[Expr], rows: Vec<Vec<i64>>) {
        if rows.is_empty() {
            return self.rule(false.into());
        }
        let args = [
            self.list(args),
            format!("[| {} |]", joined(rows.iter().map(|row| joined(row, ", ")), " | ")),
        ];
        self.call("table", args);
    }

    fn connected(&mut self, graph: &Topology, flags: &[Rule]) {
        let (nodes, edges) = flags.split_at(graph.node_count());
        let edges = if edges.is_empty() {
            vec!["true".to_owned(); graph.edge_count()]
        } else {
            self.writer.rules(edges)
        };
        let is_plain = edges.is_empty()
            || (0..edges.len()).any(|edge| graph.ends(edge)[0] == graph.ends(edge)[1]);
        let name =
            if self.is_required && !is_plain { "connected_or_empty" } else { "is_connected" };
        let args = [ends(graph), list(self.writer.rules(nodes)), list(edges)];
        self.call(name, args);
    }

    /// The states at each position get numbers of their own, and the values are counted from 1.
    fn regular(&mut self, machine: &dyn AnyMachine, line: &[Expr]) -> Option<()> {
        let domains = self.domains(line);
        let unrolled = machine.unroll(&Vec::from_iter(&domains), MOST_STEPS)?;
        let values = Domain::from_iter(unrolled.layers.iter().flatten().map(|step| step.value));
        let Some((least, most)) = values.bounds() else {
            self.rule(false.into());
            return Some(());
        };
        let (width, symbols) = (unrolled.width, usize::try_from(most.abs_diff(least) + 1).ok()?);
        let states = width * (line.len() + 1);
        let mut steps =
            vec![0; states.checked_mul(symbols).filter(|&size| size as u64 <= MOST_STEPS)?];
        for (position, layer) in unrolled.layers.iter().enumerate() {
            for step in layer {
                let from = position * width + step.from as usize;
                steps[from * symbols + (step.value - least) as usize] =
                    (position + 1) * width + step.to as usize + 1;
            }
        }
        let line = Vec::from_iter(line.iter().map(|arg| arg - (least - 1)));
        let accepted = set(&((states - width + 1) as i64..=states as i64).into());
        let table = format!("array2d(1..{states}, 1..{symbols}, {})", list(steps));
        let args = [
            self.list(&line),
            states.to_string(),
            symbols.to_string(),
            table,
            "1".to_owned(),
            accepted,
        ];
        self.call(if self.is_required { "regular" } else { "is_regular" }, args);
        Some(())
    }
}

/// The two arrays of the edges' ends, from 1.
fn ends(graph: &Topology) -> String {
    joined(
        [0, 1].map(|end| list((0..graph.edge_count()).map(|edge| graph.ends(edge)[end] + 1))),
        ", ",
    )
}
