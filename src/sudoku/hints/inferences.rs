//! The inferences of one node of the engine, and which of them rest on which.

use std::collections::BTreeSet;

use super::words::{self, Words};
use crate::sudoku::{Cell, Digits, Shape, cell_name};
use crate::{Atom, Cause, Failure, Node, Relation};

/// One narrowing of one cell.
struct Link {
    cell: Cell,
    removed: Digits,
    left: Digits,
    /// The rule or rules that made it, unless it was supposed.
    rule: Option<String>,
    kind: Kind,
    /// The earlier links that it rests on.
    premises: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A peer has the digit, which goes without saying.
    Seen,
    OnlyPlace,
    Other,
}

pub(super) struct Inferences {
    shape: Shape,
    links: Vec<Link>,
}

/// How a supposition fails.
pub(super) struct Refutation {
    /// What follows from it, a phrase each.
    pub consequences: Vec<String>,
    pub contradiction: String,
}

impl Inferences {
    /// What the rules inferred at `node` from the cells' `domains`.
    pub fn new(node: &Node, shape: Shape, mut domains: Vec<Digits>) -> Self {
        let mut inferences = Self { shape, links: Vec::new() };
        for change in node.changes().filter(|change| change.cause() != Cause::Assumption) {
            let atom = change.atom();
            let Some(cell) = inferences.cell_of(atom) else { continue };
            let before = domains[shape.place(cell)];
            let left = accepted(atom, before);
            if left == before {
                continue;
            }
            domains[shape.place(cell)] = left;
            let reason = change.reason();
            let kind = match (atom.relation(), &reason[..]) {
                (Relation::NotEqual, [peer]) if is_about(*peer, Relation::Equal, atom) => {
                    Kind::Seen
                }
                (Relation::Equal, others) if lacks_digit(others) == Some(atom.value()) => {
                    Kind::OnlyPlace
                }
                _ => Kind::Other,
            };
            let (rule, premises) = (rule_name(change.cause()), inferences.premises(&reason));
            inferences.links.push(Link {
                cell,
                removed: before - left,
                left,
                rule,
                kind,
                premises,
            });
        }
        inferences
    }

    /// The first rule to act, and all that it removed without the help of another.
    pub fn first_rule(&self) -> Option<(String, Vec<(Cell, u8)>)> {
        let rule = self.links.first()?.rule.as_ref()?;
        let (mut own, mut removed) = (BTreeSet::new(), Vec::new());
        for (index, link) in self.links.iter().enumerate() {
            if link.rule.as_ref() == Some(rule) && link.premises.iter().all(|at| own.contains(at)) {
                own.insert(index);
                removed.extend(link.removed.iter().map(|digit| (link.cell, digit)));
            }
        }
        Some((rule.clone(), removed))
    }

    /// The way to `failure`, without the inferences that played no part in it.
    pub fn refutation(&self, failure: Failure, words: &Words) -> Refutation {
        let mut reason = failure.reason().to_vec();
        let contradiction = self.contradiction(failure, &reason, words);
        reason.extend(failure.refused().map(|atom| !atom));
        let (mut waiting, mut needed) = (self.premises(&reason), BTreeSet::new());
        while let Some(index) = waiting.pop() {
            if needed.insert(index) {
                waiting.extend(&self.links[index].premises);
            }
        }
        let links: Vec<&Link> = needed.into_iter().map(|index| &self.links[index]).collect();
        let runs = links.chunk_by(|a, b| (a.cell, &a.rule, a.kind) == (b.cell, &b.rule, b.kind));
        Refutation {
            consequences: runs.filter_map(|run| phrase(run, words)).collect(),
            contradiction,
        }
    }

    fn contradiction(&self, failure: Failure, reason: &[Atom], words: &Words) -> String {
        let rule = rule_name(failure.cause()).unwrap_or_else(|| "the puzzle".into());
        let emptied = failure.refused().and_then(|atom| self.cell_of(atom));
        match (emptied, reason, lacks_digit(reason)) {
            (Some(cell), ..) => format!("{rule} leaves no digit for {}", cell_name(cell)),
            (None, &[a, b], _)
                if a.relation() == Relation::Equal && is_about(b, a.relation(), a) =>
            {
                let cells = words::cells([a, b].into_iter().filter_map(|atom| self.cell_of(atom)));
                format!("{cells} are both {} in {rule}", words.digit(a.value() as u8))
            }
            (None, _, Some(digit)) if reason.len() == self.shape.size() => {
                format!("{rule} has no place for {}", words.digit(digit as u8))
            }
            _ => format!("{rule} cannot be met"),
        }
    }

    /// The links that helped to make `atoms` true.
    fn premises(&self, atoms: &[Atom]) -> Vec<usize> {
        let atoms: Vec<_> = atoms.iter().map(|&atom| (self.cell_of(atom), atom)).collect();
        let helps = |link: &Link| {
            let mut own = atoms.iter().filter(|(cell, _)| *cell == Some(link.cell));
            own.any(|&(_, atom)| accepted(atom, link.removed) != link.removed)
        };
        (0..self.links.len()).filter(|&index| helps(&self.links[index])).collect()
    }

    /// The cells are the model's first variables.
    fn cell_of(&self, atom: Atom) -> Option<Cell> {
        let (place, size) = (atom.var().index(), self.shape.size());
        (place < size * size).then_some((place / size, place % size))
    }
}

/// What a `run` of like links says, unless it goes without saying.
fn phrase(run: &[&Link], words: &Words) -> Option<String> {
    let last = run.last()?;
    let (cell, rule) = (cell_name(last.cell), last.rule.as_ref()?);
    let only =
        last.left.smallest().filter(|_| last.left.len() == 1).map(|digit| words.digit(digit));
    Some(match (last.kind, only) {
        (Kind::Seen, _) => format!("{cell} is {}", only?),
        (Kind::OnlyPlace, _) => format!("{cell} is {} (only place in {rule})", only?),
        (Kind::Other, Some(digit)) => format!("{cell} is {digit} (by {rule})"),
        (Kind::Other, None) => {
            let removed = run.iter().fold(Digits::default(), |all, link| all | link.removed);
            format!("{cell} is not {} (by {rule})", words.digits(removed, "or"))
        }
    })
}

fn accepted(atom: Atom, digits: Digits) -> Digits {
    digits.iter().filter(|&digit| atom.accepts(digit.into())).collect()
}

/// Whether `atom` has this relation to the value of `other`.
fn is_about(atom: Atom, relation: Relation, other: Atom) -> bool {
    (atom.relation(), atom.value()) == (relation, other.value())
}

/// The digit that `atoms` deny to several cells, if that is all that they say.
fn lacks_digit(atoms: &[Atom]) -> Option<i64> {
    let &first = atoms.get(1)?;
    atoms.iter().all(|&atom| is_about(atom, Relation::NotEqual, first)).then_some(first.value())
}

fn rule_name(cause: Cause) -> Option<String> {
    match cause {
        Cause::Rule(rule) => Some(rule.to_string()),
        Cause::Rules(rule, other) => Some(format!("the overlap of {rule} with {other}")),
        _ => None,
    }
}
