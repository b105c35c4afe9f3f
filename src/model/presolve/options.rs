//! Gives an optional task the start that it has whenever it runs.
//!
//! One way to do a job often has a start of its own, which equals the job's if that way is taken. Until then only the
//! job's start has bounds that can show that there is no room.

use std::collections::HashMap;
use std::sync::Arc;

use super::Draft;
use crate::constraints::linear::Comparison;
use crate::domain::{Atom, Var};
use crate::model::{Application, Form, Global, Posted};

/// By the constraint at `place`, a variable equals `other` where the `premise` holds.
struct Twin {
    premise: Atom,
    other: Var,
    place: usize,
}

pub(super) fn share_starts(draft: &mut Draft<'_>) {
    let places = 0..draft.constraints.len();
    let with_options: Vec<usize> =
        places.filter(|&place| optional_tasks(&draft.constraints[place]).is_some()).collect();
    if with_options.is_empty() {
        return;
    }
    let twins = twins(&draft.constraints);
    let twins_of = |var: Var| twins.get(&var.index()).map_or(&[][..], Vec::as_slice);
    for place in with_options {
        let (old, width) = optional_tasks(&draft.constraints[place]).expect("it has been seen");
        let (mut vars, mut used) = (old.vars.clone(), vec![place]);
        for (task, &flag) in vars.chunks_exact_mut(width).zip(&old.flags) {
            let own = twins_of(task[0]);
            // The job's start is the one that more ways share.
            let is_shared = |twin: &&Twin| twins_of(twin.other).len() > own.len();
            if let Some(twin) = own.iter().filter(is_shared).find(|twin| flag == twin.premise) {
                task[0] = twin.other;
                used.push(twin.place);
            }
        }
        if used.len() > 1 {
            let new = Application { global: old.global.clone(), flags: old.flags.clone(), vars };
            let parts = draft.to_mut();
            let shared = parts.implied(used, Form::Global(Arc::new(new)));
            parts.set_aside.push(std::mem::replace(&mut parts.constraints[place], shared));
        }
    }
}

/// Its tasks, if some are optional, and how many variables each has.
fn optional_tasks(posted: &Posted) -> Option<(&Application, usize)> {
    let Form::Global(own) = posted.required()? else { return None };
    match own.global {
        Global::Disjunctive if !own.flags.is_empty() => Some((own, 2)),
        Global::Cumulative if !own.flags.is_empty() => Some((own, 3)),
        _ => None,
    }
}

/// By the index of each variable.
fn twins(constraints: &[Posted]) -> HashMap<usize, Vec<Twin>> {
    let mut twins = HashMap::<_, Vec<_>>::new();
    for (place, posted) in constraints.iter().enumerate() {
        if let (Some(premise), Form::Linear(sum)) = (posted.premise, &posted.form)
            && let [(1, x), (-1, y)] | [(-1, x), (1, y)] = *sum.linear.terms
            && (sum.linear.comparison, sum.linear.constant) == (Comparison::Equal, 0)
            && sum.flags.is_empty()
        {
            for (var, other) in [(x, y), (y, x)] {
                twins.entry(var.index()).or_default().push(Twin { premise, other, place });
            }
        }
    }
    twins
}
