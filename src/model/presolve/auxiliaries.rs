//! Takes out each auxiliary variable that only stands for another variable, an atom, or a sum under one premise.

use super::aliases::{self, Substitutes, equivalence, restate};
use super::{Draft, premises};
use crate::domain::Var;
use crate::model::lower::{Lowering, Substitute, View};
use crate::model::normal::Takes;
use crate::model::{Kind, Parts};

pub(super) fn eliminate(draft: &mut Draft<'_>) {
    if !draft.has_auxiliaries() {
        return;
    }
    let parts = draft.to_mut();
    parts.shared.clear();
    let mut gone = Vec::new();
    for find in [views, truths] {
        let mut takes = vec![Takes::Anything; parts.vars.len()];
        for posted in &parts.constraints {
            posted.each_var(|var, own| takes[var.index()] = takes[var.index()].max(own));
        }
        let substitutes = find(parts, &takes);
        substitute(parts, &substitutes);
        gone.extend((0..substitutes.len()).filter(|&index| substitutes[index].is_some()));
    }
    gone.extend(premises::skip_booleans(parts));
    drop_vars(parts, &gone);
}

fn views(parts: &mut Parts, takes: &[Takes]) -> Substitutes {
    let stays = |var: Var| !parts.variables[var.index()].is_removable();
    let rank = |var: Var| {
        if stays(var) { 0 } else { 1 + Takes::Nothing as u64 - takes[var.index()] as u64 }
    };
    let may_be = |var: Var, View { sign, offset, .. }| match takes[var.index()] {
        _ if stays(var) => false,
        Takes::Anything => true,
        Takes::Offset => sign == 1,
        Takes::Variable => (sign, offset) == (1, 0),
        Takes::Nothing => false,
    };
    aliases::forest(&aliases::edges(parts), parts.vars.len(), &mut parts.rule_sets, rank, may_be)
}

/// The atoms are about variables of more than two values, so none of them goes in turn.
fn truths(parts: &mut Parts, takes: &[Takes]) -> Substitutes {
    let (mut substitutes, is_boolean) =
        (vec![None; parts.vars.len()], |var| parts.bounds(var) == (0, 1));
    for (place, posted) in parts.constraints.iter().enumerate() {
        let Some([a, b]) = equivalence(&parts.constraints, place) else { continue };
        let (own, other) = if is_boolean(a.var()) { (a, b) } else { (b, a) };
        let index = own.var().index();
        let can_go = parts.variables[index].is_removable() && takes[index] == Takes::Anything;
        if can_go && is_boolean(own.var()) && !is_boolean(other.var()) {
            let truth = Substitute::Truth(if own.accepts(1) { other } else { !other });
            substitutes[index].get_or_insert((truth, posted.rules));
        }
    }
    substitutes
}

/// The constraints that defined the variables come to nothing. What their domains ruled out stays so.
fn substitute(parts: &mut Parts, substitutes: &Substitutes) {
    if substitutes.iter().all(Option::is_none) {
        return;
    }
    for posted in std::mem::take(&mut parts.constraints) {
        let mut changes = false;
        posted.each_var(|var, _| changes |= substitutes[var.index()].is_some());
        if changes { restate(parts, &posted, substitutes) } else { parts.constraints.push(posted) }
    }
    for (index, substitute) in substitutes.iter().enumerate() {
        if let Some((Substitute::View(view), rules)) = *substitute {
            let values = view.preimage(&parts.variables[index].domain);
            let rule = parts.rule_sets.some_member(rules);
            let mut lowering = Lowering::new(parts, rule);
            lowering.rules = rules;
            lowering.confine(view.root, &values);
        }
    }
}

/// Numbers the variables anew, as far as nobody holds them. One that is gone from before that is fixed.
fn drop_vars(parts: &mut Parts, gone: &[usize]) {
    let held = parts.variables.iter().rposition(|own| own.is_held).map_or(0, |last| last + 1);
    let mut stays = vec![true; parts.vars.len()];
    for &index in gone {
        stays[index] = index < held;
        (parts.variables[index].domain, parts.variables[index].kind) = ([0].into(), Kind::Helper);
    }
    let mut count = 0;
    let renumbered = parts.vars.iter().zip(&stays).map(|(var, &stays)| {
        count += u32::from(stays);
        var.moved(count.saturating_sub(1))
    });
    let renumbered: Vec<Var> = renumbered.collect();
    let moved = |var: Var| renumbered[var.index()];
    for posted in &mut parts.constraints {
        let mut changes = false;
        posted.each_var(|var, _| changes |= moved(var).index() != var.index());
        if changes {
            posted.premise = posted.premise.map(|atom| atom.about(moved(atom.var())));
            posted.form = posted.form.renumbered(moved);
        }
    }
    let mut staying = stays.iter();
    parts.variables.retain(|_| staying.next() == Some(&true));
    parts.vars = renumbered.iter().zip(stays).filter(|own| own.1).map(|own| *own.0).collect();
    (parts.constants, parts.shared) = Default::default();
}
