//! Where two searches part, and where the larger one spent its nodes.

use std::fmt;
use std::ops::Range;

use super::branch::Teller;
use super::pairing::{Pairing, Parting};
use super::show::{census, outcome};
use super::{QueryError, counted};
use crate::printable::printable;
use crate::ranking::SortByRank;
use crate::trace::Trace;
use crate::trace::outline::Line;

const SIDES: [&str; 2] = ["A", "B"];

/// How many partings are listed, and how many dead ends on each side of one.
const PARTINGS: usize = 8;
const DEAD_ENDS: usize = 3;

/// A place where two searches part, for a page to link to.
#[cfg(feature = "html")]
#[derive(serde::Serialize)]
pub(in crate::trace) struct Divergence {
    place: String,
    /// The last node of each that the two share, or else the first that one has to itself.
    pub nodes: [Option<usize>; 2],
    /// How many nodes each has to itself there.
    sizes: [usize; 2],
}

impl Trace {
    /// A report on where this search (A) and `other` (B) first part, and on the subtrees that account
    /// for the difference in their sizes. Variables are matched by name.
    ///
    /// # Errors
    /// If the two were not declared with the same variables.
    pub fn diff<'a>(&'a self, other: &'a Self) -> Result<impl fmt::Display + 'a, QueryError> {
        Pairing::new([self, other]).map(Diff)
    }

    /// Where the two first part, and then the other places that the report lists.
    #[cfg(feature = "html")]
    pub(in crate::trace) fn divergences(
        &self,
        other: &Self,
    ) -> Result<Vec<Divergence>, QueryError> {
        let diff = Diff(Pairing::new([self, other])?);
        let Some(first) = diff.0.partings.first() else { return Ok(Vec::new()) };
        let largest = diff.largest_first().into_iter().take(PARTINGS);
        let later = largest.filter(|&parting| !std::ptr::eq(parting, first));
        let divergence = |parting @ Parting { shared, own }: &Parting| Divergence {
            place: diff.place(parting),
            nodes: [0, 1].map(|side| shared.map(|pair| pair[side]).or(own[side].clone().next())),
            sizes: own.each_ref().map(Range::len),
        };
        Ok([first].into_iter().chain(later).map(divergence).collect())
    }

    fn heading(&self, node: usize) -> String {
        printable(&Line::Node(node as u64, self.nodes()[node].decision).words(self.header()))
    }

    /// The subtrees among `nodes` that hold no solution, the largest first. If none has a solution,
    /// each decision that was refuted at the top counts as one.
    fn dead_ends(&self, nodes: Range<usize>) -> Vec<usize> {
        let all = self.nodes();
        let solutions = Vec::from_iter(nodes.clone().filter(|&node| all[node].solution.is_some()));
        let (mut node, mut dead_ends) = (nodes.start, Vec::new());
        while node < nodes.end {
            let end = node + all[node].size;
            let is_passed_through = match solutions.get(solutions.partition_point(|&at| at < node))
            {
                Some(&solution) => solution < end,
                None if solutions.is_empty() => {
                    end > node + 1 && (all[node].is_refutation || all[node].choice().is_none())
                }
                None => false,
            };
            dead_ends.extend((!is_passed_through).then_some(node));
            node = if is_passed_through { node + 1 } else { end };
        }
        dead_ends.sort_by_rank(|&node| -(all[node].size as i64));
        dead_ends
    }
}

struct Diff<'a>(Pairing<'a>);

impl fmt::Display for Diff<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (side, trace) in SIDES.iter().zip(self.0.traces) {
            let options = trace.header().options.iter();
            let options: String =
                options.map(|(name, value)| format!("; {name} {value}")).collect();
            writeln!(
                f,
                "{side}: {}{}",
                census(trace.header(), trace.nodes()),
                printable(&options)
            )?;
        }
        self.write_first_inference(f)?;
        let Some(first) = self.0.partings.first() else {
            return writeln!(f, "\nThe trees are the same.");
        };
        self.write_first_parting(f, first)?;
        self.write_sizes(f)
    }
}

impl Diff<'_> {
    /// The first change that one run makes and the other does not, before their trees part.
    fn write_first_inference(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let traces = self.0.traces;
        let [Some(a), Some(b)] = traces.map(Trace::cursor) else {
            return writeln!(f, "\nInferences are not compared, as a trace holds only decisions.");
        };
        let (mut cursors, mut tellers) = ([a, b], traces.map(|own| Teller::new(own, own.is_raw)));
        let parted = self.0.partings.first().map_or(usize::MAX, |parting| parting.own[0].start);
        for pair in self.0.pairs.iter().take_while(|pair| pair[0] < parted) {
            for (side, other) in [(0, 1), (1, 0)] {
                // A node that failed had no time to infer the rest.
                if traces[other].nodes()[pair[other]].failure.is_some() {
                    continue;
                }
                let domains = cursors[other].go_to(pair[other]).domains();
                let own = tellers[side].tell(pair[side]).changes.into_iter().find(|change| {
                    let atom = change.atom.and_then(|atom| self.0.translate(side, atom));
                    atom.is_some_and(|atom| !domains.is_true(atom))
                });
                if let Some(change) = own {
                    let (place, only) = (traces[side].heading(pair[side]), SIDES[side]);
                    writeln!(f, "\nThe inferences first differ at {place}, where only {only} has")?;
                    return f.write_str(&Line::Change(&change).text(traces[side].header(), 0));
                }
            }
        }
        Ok(())
    }

    fn write_first_parting(&self, f: &mut fmt::Formatter<'_>, parting: &Parting) -> fmt::Result {
        writeln!(f, "\nThe trees first part {}:", self.place(parting))?;
        let is_solved = |pair: [usize; 2]| {
            [0, 1]
                .into_iter()
                .all(|side| self.0.traces[side].nodes()[pair[side]].solution.is_some())
        };
        if parting.shared.is_some_and(is_solved) {
            return writeln!(f, "  both are solved, with different values");
        }
        for (side, trace) in self.0.traces.into_iter().enumerate() {
            let own = &parting.own[side];
            let ending = parting.shared.and_then(|pair| {
                let told = Teller::new(trace, trace.is_raw).tell(pair[side]);
                Some(outcome(&trace.nodes()[pair[side]], &told)?.words(trace.header()))
            });
            let next = match ending {
                Some(words) => printable(&words),
                None if own.is_empty() => "goes no further".to_owned(),
                None if trace.nodes()[own.start].is_assertion => {
                    format!("jumps back for {}", trace.heading(own.start))
                }
                None => format!("goes on to {}", trace.heading(own.start)),
            };
            writeln!(f, "  {} {next}", SIDES[side])?;
        }
        Ok(())
    }

    fn largest_first(&self) -> Vec<&Parting> {
        let mut partings = Vec::from_iter(&self.0.partings);
        partings.sort_by_rank(|parting| -(parting.growth().abs() as i64));
        partings
    }

    fn write_sizes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let partings = self.largest_first();
        let (listed, rest) = partings.split_at(PARTINGS.min(partings.len()));
        let growth = |partings: &[&Parting]| partings.iter().map(|p| p.growth()).sum::<isize>();
        let shared = counted(self.0.pairs.len(), "node");
        writeln!(f, "\nThey share {shared}. From A to B, the rest make {:+}:", growth(&partings))?;
        for parting in listed {
            let [a, b] = parting.own.each_ref().map(Range::len);
            writeln!(f, "  {:+} {}: {a} in A, {b} in B", parting.growth(), self.place(parting))?;
            for side in [0, 1] {
                self.write_dead_ends(f, side, parting.own[side].clone())?;
            }
        }
        if !rest.is_empty() {
            writeln!(f, "  {:+} in {}", growth(rest), counted(rest.len(), "other place"))?;
        }
        Ok(())
    }

    fn write_dead_ends(
        &self,
        f: &mut fmt::Formatter<'_>,
        side: usize,
        nodes: Range<usize>,
    ) -> fmt::Result {
        let trace = self.0.traces[side];
        let (dead_ends, size) = (trace.dead_ends(nodes), |node: usize| trace.nodes()[node].size);
        // Single failures are not worth a line each.
        if dead_ends.first().is_none_or(|&largest| size(largest) == 1) {
            return Ok(());
        }
        let spent = counted(dead_ends.iter().map(|&node| size(node)).sum(), "node");
        let subtrees = counted(dead_ends.len(), "subtree");
        writeln!(
            f,
            "    {} has {spent} in {subtrees} without a solution; the largest:",
            SIDES[side]
        )?;
        for &node in dead_ends.iter().take(DEAD_ENDS).filter(|&&node| size(node) > 1) {
            writeln!(f, "      {}: {}", trace.heading(node), counted(size(node), "node"))?;
        }
        Ok(())
    }

    fn place(&self, parting: &Parting) -> String {
        let traces = self.0.traces;
        match parting.shared {
            Some([x, y]) if x == y => format!("after {}", traces[0].heading(x)),
            Some([x, y]) => format!("after {} (#{y} in B)", traces[0].heading(x)),
            None => {
                let side = usize::from(parting.own[0].is_empty());
                let root = traces[side].heading(parting.own[side].start);
                format!("at {root}, which only {} has", SIDES[side])
            }
        }
    }
}
