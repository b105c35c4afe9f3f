//! Which rules share a batch.

use std::ops::Range;

use super::Rule;
use super::covers::Covers;
use super::groups::Groups;
use super::row::LANES;
use super::sums::Sums;

#[derive(Clone)]
pub(super) enum Filter {
    Groups(Groups),
    Covers(Covers),
    Sums(Sums),
}

#[derive(Clone)]
pub(super) struct Batch {
    pub filter: Filter,
    /// By lane, its place among the rules.
    pub rules: Vec<usize>,
    /// One for each position. Row 0 is no batch's.
    pub rows: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    GroupOfOneSet,
    Group,
    Cover,
    Sum,
}

/// Puts rules that take about as long together, the quickest first.
pub(super) fn seated(rules: &[Rule], origin: i64) -> Vec<Batch> {
    let kind = |rule: &Rule| match rule {
        Rule::Group { sets: Some(sets), .. } if sets.len() > 1 => Kind::Group,
        Rule::Group { .. } => Kind::GroupOfOneSet,
        Rule::Cover { .. } => Kind::Cover,
        Rule::Sum { .. } => Kind::Sum,
    };
    let mut order = Vec::from_iter(
        rules.iter().zip(0..).map(|(rule, place)| (kind(rule), rule.cells().len(), place)),
    );
    order.sort_unstable();
    let mut batches = Vec::<Batch>::new();
    for members in order.chunk_by(|a, b| a.0 == b.0).flat_map(|alike| alike.rchunks(LANES).rev()) {
        let (kind, positions, _) = members[members.len() - 1];
        let (mut groups, mut covers, mut sums) =
            (Groups::default(), Covers::default(), Sums::new(positions));
        let members = Vec::from_iter(members.iter().map(|member| member.2));
        for (lane, &rule) in members.iter().enumerate() {
            match &rules[rule] {
                Rule::Group { sets, .. } => groups.add(lane, sets.as_deref()),
                Rule::Cover { classes, .. } => covers.add(lane, classes),
                Rule::Sum { terms, total, is_equation } => {
                    let signs: i128 =
                        terms.iter().map(|term| if term.is_subtracted { -1 } else { 1 }).sum();
                    sums.add(lane, terms, total - signs * i128::from(origin), *is_equation);
                }
            }
        }
        let filter = match kind {
            Kind::GroupOfOneSet | Kind::Group => Filter::Groups(groups),
            Kind::Cover => Filter::Covers(covers),
            Kind::Sum => Filter::Sums(sums),
        };
        let start = batches.last().map_or(1, |last| last.rows.end);
        batches.push(Batch { filter, rules: members, rows: start..start + positions });
    }
    batches
}
