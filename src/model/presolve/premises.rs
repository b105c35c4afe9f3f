//! Turns `p → b` and `b ↔ sum` into `p → sum`, where nothing else needs the auxiliary Boolean `b`.

use smallvec::SmallVec;

use crate::domain::Atom;
use crate::model::lower::Meaning;
use crate::model::{Form, Parts, Posted};

/// Gives the indices of the variables that are then in no constraint.
pub(super) fn skip_booleans(parts: &mut Parts) -> Vec<usize> {
    // One that is in more than three constraints cannot go.
    let mut places = vec![SmallVec::<[u32; 4]>::new(); parts.vars.len()];
    for (place, posted) in (0..).zip(&parts.constraints) {
        posted.each_var(|var, _| {
            let own = &mut places[var.index()];
            own.extend((own.len() < 4).then_some(place));
        });
    }
    let (mut gone, mut is_dropped) = (Vec::new(), vec![false; parts.constraints.len()]);
    for (index, places) in places.iter().enumerate() {
        let Ok(mut places) = <[u32; 3]>::try_from(&places[..]).map(|own| own.map(|at| at as usize))
        else {
            continue;
        };
        if !parts.variables[index].is_removable()
            || parts.bounds(parts.vars[index]) != (0, 1)
            || places.iter().any(|&place| is_dropped[place])
        {
            continue;
        }
        let turn = places.iter().position(|&place| parts.constraints[place].premise.is_none());
        places.rotate_left(turn.unwrap_or(0));
        let [clause, a, b] = places.map(|place| &parts.constraints[place]);
        let Some((premise, keeps_first)) = skipped(index, clause, [a, b]) else { continue };
        let (rule, rules) = (clause.rule, clause.rules);
        let (kept, other) =
            if keeps_first { (places[1], places[2]) } else { (places[2], places[1]) };
        let Posted { form, rules: own, .. } = parts.constraints[kept].clone();
        let rules = parts.rule_sets.union(rules, own);
        parts.constraints[kept] =
            Posted { premise: Some(premise), ..Posted::new(rule, rules, form) };
        (is_dropped[places[0]], is_dropped[other]) = (true, true);
        gone.push(index);
    }
    let mut is_dropped = is_dropped.into_iter();
    parts.constraints.retain(|_| is_dropped.next() == Some(false));
    gone
}

/// If the `halves` define the Boolean at `index`, and `clause` says that some atom implies one of them: that atom, and
/// whether it is the first.
fn skipped(index: usize, clause: &Posted, halves: [&Posted; 2]) -> Option<(Atom, bool)> {
    let is_own = |atom: &Atom| atom.var().index() == index;
    let Form::Clause(atoms) = &clause.form else { return None };
    let (own, other) = match **atoms {
        [a, b] if is_own(&a) => (a, b),
        [a, b] => (b, a),
        _ => return None,
    };
    let [first, second] = halves.map(|half| half.premise.filter(is_own).map(|own| own.accepts(1)));
    let meaning = Meaning::of_form(&halves[0].form.negated())?;
    (first? != second? && Meaning::of_form(&halves[1].form)? == meaning)
        .then_some((!other, first? == own.accepts(1)))
}
