//! A recorded search as a graph for Graphviz.

use std::fmt;

use super::Show;
use super::branch::Teller;
use super::show::{Shown, outcome};
use crate::printable::printable;
use crate::trace::outline::Line;
use crate::trace::words;

/// Where a line of a label is cut, since a failure's reason can fill pages.
const LONGEST_LINE: usize = 80;

impl Show<'_> {
    /// The same nodes in Graphviz's DOT language, with their decisions and how they ended.
    pub fn dot(&self) -> impl fmt::Display + '_ {
        Dot(self)
    }
}

struct Dot<'a>(&'a Show<'a>);

impl fmt::Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (trace, header) = (self.0.trace, self.0.trace.header());
        writeln!(f, "digraph search {{\n  ordering=out;")?;
        let mut teller = Teller::new(trace, trace.is_raw);
        for shown @ Shown { id, node, depth, .. } in self.0.shown() {
            let folded = shown.folded(trace);
            let style = match (&node.failure, &node.solution, &folded) {
                (Some(_), ..) => ", shape=box, color=firebrick",
                (_, Some(_), _) => ", peripheries=2, color=darkgreen",
                (.., Some(_)) => ", shape=box, style=dashed",
                _ => "",
            };
            let lines = [
                Some(format!("#{id}")),
                node.follows_restart.then(|| "after a restart".to_owned()),
                words::pass(node.pass).filter(|_| node.begins_pass).map(str::to_owned),
                (node.size == 1)
                    .then(|| Some(outcome(node, &teller.tell(id))?.words(header)))
                    .flatten(),
                node.learnt.as_deref().map(|clause| Line::Learnt(clause).words(header)),
                folded,
            ];
            let lines: Vec<String> = lines.iter().flatten().map(|line| escaped(line)).collect();
            writeln!(f, "  n{id} [label=\"{}\"{style}];", lines.join("\\n"))?;
            if let (Some(parent), Some(decision), 1..) = (node.parent, node.decision, depth) {
                let style = match (node.is_refutation, node.is_assertion) {
                    (true, _) => ", style=dashed",
                    (_, true) => ", style=dotted",
                    _ => "",
                };
                let label = escaped(&header.describe(decision));
                writeln!(f, "  n{parent} -> n{id} [label=\"{label}\"{style}];")?;
            }
        }
        writeln!(f, "}}")
    }
}

/// Graphviz reads both backslash escapes and HTML entities in a quoted label.
fn escaped(text: &str) -> String {
    let mut text = printable(text);
    if let Some((end, _)) = text.char_indices().nth(LONGEST_LINE) {
        text.replace_range(end.., "…");
    }
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
