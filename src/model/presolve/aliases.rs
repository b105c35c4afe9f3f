//! Variables that are `±x + c` of one another.

use super::Draft;
use crate::constraints::equality::Link;
use crate::constraints::linear::Comparison;
use crate::domain::{Atom, Var};
use crate::model::lower::{Lowering, Substitute, View};
use crate::model::normal::RuleSets;
use crate::model::{Form, Parts, Posted, Role, RuleSet};
use crate::ranking::SortByRank;

/// No alias is further from its root than this, so that no sum of offsets overflows.
const LARGEST_OFFSET: i64 = 1 << 40;

/// What stands for a variable, and the rules that say so.
pub(super) type Substitutes = Vec<Option<(Substitute, RuleSet)>>;

/// `var` equals `view`, by these rules.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    var: Var,
    view: View,
    rules: RuleSet,
}

/// Two atoms that are true together or false together, if the constraint at `place` and the next say so.
pub(super) fn equivalence(constraints: &[Posted], place: usize) -> Option<[Atom; 2]> {
    let [first, second] = constraints.get(place..place + 2)? else { return None };
    let (Form::Clause(first_atoms), Form::Clause(second_atoms)) = (&first.form, &second.form)
    else {
        return None;
    };
    let (&[a, b], &[c, d]) = (&**first_atoms, &**second_atoms) else { return None };
    (a == !c && b == !d && a.var().index() != b.var().index() && first.rules == second.rules)
        .then_some([a, !b])
}

/// Each link both ways, in the order of the variables that they lead from.
pub(super) fn edges(parts: &Parts) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (place, posted) in parts.constraints.iter().enumerate() {
        let link = match posted.required() {
            Some(Form::Linear(sum))
                if sum.linear.comparison == Comparison::Equal && sum.flags.is_empty() =>
            {
                Link::of(&sum.linear)
            }
            _ => equivalence(&parts.constraints, place).and_then(|atoms| link_of(atoms, parts)),
        };
        if let Some(Link { vars: [x, y], mirrored, offset }) =
            link.filter(|own| own.offset.abs() <= LARGEST_OFFSET)
        {
            let (sign, rules) = (if mirrored { -1 } else { 1 }, posted.rules);
            edges.push(Edge { var: x, view: View { root: y, sign, offset }, rules });
            edges.push(Edge {
                var: y,
                view: View { root: x, sign, offset: -sign * offset },
                rules,
            });
        }
    }
    edges.sort_by_rank(|edge| edge.view.root.index() as u64);
    edges
}

/// The link between two variables of two values each, whose atoms are equivalent.
fn link_of(atoms: [Atom; 2], parts: &Parts) -> Option<Link> {
    let [Some((x_true, x_false)), Some((y_true, y_false))] = atoms.map(|atom| {
        let (min, max) = parts.bounds(atom.var());
        (max - min == 1).then_some(if atom.accepts(max) { (max, min) } else { (min, max) })
    }) else {
        return None;
    };
    let sign = (x_true - x_false) * (y_true - y_false);
    Some(Link { vars: atoms.map(Atom::var), mirrored: sign < 0, offset: x_true - sign * y_true })
}

/// A spanning forest of `edges`, as each variable's view of its root. Those of lower `rank` become roots
/// first, and a variable joins a tree only as a view that it `may_be`.
pub(super) fn forest(
    edges: &[Edge],
    vars: usize,
    rule_sets: &mut RuleSets,
    rank: impl Fn(Var) -> u64,
    may_be: impl Fn(Var, View) -> bool,
) -> Substitutes {
    let mut roots: Vec<Var> = edges.iter().map(|edge| edge.view.root).collect();
    roots.sort_by_rank(|&var| rank(var));
    let (mut substitutes, mut is_reached) = (vec![None; vars], vec![false; vars]);
    let mut waiting = Vec::new();
    for root in roots {
        if !std::mem::replace(&mut is_reached[root.index()], true) {
            waiting.push((root, View::of(root), None));
        }
        while let Some((parent, inner, rules)) = waiting.pop() {
            let from =
                &edges[edges.partition_point(|edge| edge.view.root.index() < parent.index())..];
            for &Edge { var, view, rules: own } in
                from.iter().take_while(|edge| edge.view.root.index() == parent.index())
            {
                let view = View {
                    root,
                    sign: view.sign * inner.sign,
                    offset: view.sign * inner.offset + view.offset,
                };
                if !is_reached[var.index()]
                    && view.offset.abs() <= LARGEST_OFFSET
                    && may_be(var, view)
                {
                    let rules = rules.map_or(own, |rules| rule_sets.union(rules, own));
                    (is_reached[var.index()], substitutes[var.index()]) =
                        (true, Some((Substitute::View(view), rules)));
                    waiting.push((var, view, Some(rules)));
                }
            }
        }
    }
    substitutes
}

/// Adds `posted` with `substitutes` in the place of its variables.
pub(super) fn restate(parts: &mut Parts, posted: &Posted, substitutes: &Substitutes) {
    let (substitute, mut rules) = (|var: Var| *substitutes.get(var.index())?, posted.rules);
    posted.each_var(|var, _| {
        rules = substitute(var).map_or(rules, |(_, own)| parts.rule_sets.union(rules, own))
    });
    let mut lowering = Lowering::new(parts, posted.rule);
    lowering.rules = rules;
    lowering
        .restate(posted, &|var| {
            substitute(var).map_or(Substitute::View(View::of(var)), |own| own.0)
        })
        .expect("a sum that has room does not overflow");
}

/// The user's variables stay, so that traces speak of them. But where a sum has two aliases of one variable,
/// which propagation would take for strangers, this adds the sum with their terms merged.
pub(super) fn merge_terms(draft: &mut Draft<'_>) {
    let edges = edges(draft);
    if edges.is_empty() {
        return;
    }
    let mut rule_sets = draft.rule_sets.clone();
    let substitutes = forest(&edges, draft.vars.len(), &mut rule_sets, |_| 0, |_, _| true);
    let root = |var: Var| match substitutes[var.index()] {
        Some((Substitute::View(view), _)) => view.root.index(),
        _ => var.index(),
    };
    let has_two_aliases = |posted: &&Posted| {
        let Form::Linear(sum) = &posted.form else { return false };
        let terms = &sum.linear.terms;
        let is_repeated =
            |at: usize| terms[..at].iter().any(|own| root(own.1) == root(terms[at].1));
        // A long sum gains little, and might need helpers.
        terms.len() <= 8
            && sum.flags.is_empty()
            && sum.has_room()
            && (1..terms.len()).any(is_repeated)
    };
    let sums = Vec::from_iter(draft.constraints.iter().filter(has_two_aliases).cloned());
    if sums.is_empty() {
        return;
    }
    let parts = draft.to_mut();
    parts.rule_sets = rule_sets;
    for sum in sums {
        restate(parts, &Posted { role: Role::Implied, ..sum }, &substitutes);
    }
}
