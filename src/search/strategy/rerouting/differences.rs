//! Reads from the normal form what it costs to take a leg, and which differences between variables that bounds.

use std::collections::HashMap;

use super::network::Span;
use crate::constraints::element::Index;
use crate::constraints::linear::{Comparison, Linear};
use crate::domain::{Atom, Domain, Past, Relation, Var};
use crate::model::{Form, Function, Model, Part, Valued};

/// No two values are so far apart, and adding it to one does not overflow.
const FAR: i64 = 2 * Domain::LIMIT;

/// The second of `vars` exceeds the first by an amount within `rise`. One that is missing counts as 0.
#[derive(Clone, Copy)]
pub(super) struct Difference {
    pub vars: [Option<Var>; 2],
    pub rise: Span,
}

#[derive(Clone, Copy)]
enum Entries<'a> {
    Numbers(&'a [i64]),
    Vars(&'a [Var]),
}

pub(super) struct Reader<'a> {
    root: Past<'a>,
    /// By the index of a variable that is picked from an array.
    picks: HashMap<usize, (Index, Entries<'a>)>,
    /// By the index of a variable: the parts of the objective that it settles, and the short sums with something that it picks.
    parts: HashMap<usize, Vec<(i64, Part)>>,
    picked_sums: HashMap<usize, Vec<&'a Linear>>,
    /// And the arrays that it picks from, where what is picked is a number or one of the user's variables.
    picked_ends: HashMap<usize, Vec<&'a Valued>>,
    /// By the key of an atom, what it implies.
    sums: HashMap<i128, Vec<&'a Linear>>,
    atoms: HashMap<i128, Vec<Atom>>,
}

impl<'a> Reader<'a> {
    /// `None` unless the objective is a sum.
    pub fn new(model: &'a Model, root: Past<'a>) -> Option<Self> {
        let (parts, picked_sums, picked_ends, sums, atoms) = Default::default();
        let picks = model.constraints().iter().filter_map(|posted| match posted.required()? {
            Form::Lookup(own) => {
                Some((own.result.index(), (own.index, Entries::Numbers(&own.values))))
            }
            Form::Function(own) if own.function == Function::Element => {
                let index = Index { var: own.args[0], first: own.first };
                Some((own.result.index(), (index, Entries::Vars(&own.args[1..]))))
            }
            _ => None,
        });
        let mut reader =
            Self { root, picks: picks.collect(), parts, picked_sums, picked_ends, sums, atoms };
        for &(weight, part) in &model.cost()?.parts {
            let settler = reader.picks.get(&part.var().index()).map_or(part.var(), |own| own.0.var);
            reader.parts.entry(settler.index()).or_default().push((weight, part));
        }
        for posted in model.constraints() {
            match (&posted.form, posted.premise) {
                (Form::Linear(sum), _) if !sum.flags.is_empty() || sum.linear.terms.len() > 6 => {}
                (Form::Linear(sum), Some(premise)) => {
                    reader.sums.entry(premise.key()).or_default().push(&sum.linear)
                }
                (Form::Linear(sum), None) => {
                    let picks = sum.vars().filter_map(|var| reader.picks.get(&var.index()));
                    for (index, _) in picks.filter(|own| matches!(own.1, Entries::Vars(_))) {
                        reader.picked_sums.entry(index.var.index()).or_default().push(&sum.linear);
                    }
                }
                (Form::Function(own), None)
                    if own.function == Function::Element
                        && (root.value(own.result).is_some() || !model.is_helper(own.result)) =>
                {
                    reader.picked_ends.entry(own.args[0].index()).or_default().push(own)
                }
                (Form::Clause(atoms), _) if atoms.len() == 2 => {
                    for (a, b) in [(atoms[0], atoms[1]), (atoms[1], atoms[0])] {
                        reader.atoms.entry((!a).key()).or_default().push(b);
                    }
                }
                _ => {}
            }
        }
        Some(reader)
    }

    /// The value of `var` where `given` has this value, or else a variable that it then equals.
    fn resolved(&self, var: Var, (given, value): (Var, i64)) -> Result<i64, Var> {
        let var =
            match self.picks.get(&var.index()).filter(|own| own.0.var.index() == given.index()) {
                Some((index, Entries::Numbers(numbers))) => {
                    return numbers.get(index.position(value)).copied().ok_or(var);
                }
                Some((index, Entries::Vars(vars))) => {
                    vars.get(index.position(value)).copied().unwrap_or(var)
                }
                None => var,
            };
        if var.index() == given.index() { Ok(value) } else { self.root.value(var).ok_or(var) }
    }

    /// What the objective is charged for `leg`, which gives a variable a value. If that `is_flag`, it is charged only for
    /// not being 0.
    pub fn cost(&self, leg: Atom, is_flag: bool) -> i128 {
        let parts = self.parts.get(&leg.var().index()).map_or(&[][..], Vec::as_slice);
        let at = |value: i64| {
            let costs = parts.iter().filter_map(|&(weight, part)| {
                let own = self.resolved(part.var(), (leg.var(), value)).ok()?;
                Some(
                    i128::from(weight)
                        * match part {
                            Part::Plus(_) => i128::from(own),
                            Part::Minus(_) => -i128::from(own),
                            Part::Flag(atom) => atom.accepts(own).into(),
                        },
                )
            });
            costs.sum::<i128>()
        };
        at(leg.value()) - if is_flag { at(0) } else { 0 }
    }

    pub fn differences(&self, leg: Atom) -> Vec<Difference> {
        let sums =
            self.sums.get(&leg.key()).into_iter().chain(self.picked_sums.get(&leg.var().index()));
        let of_sums = sums.flatten().filter_map(|sum| self.difference(sum, leg));
        let of_atoms = self.atoms.get(&leg.key()).into_iter().flatten().filter_map(|atom| {
            let rise = match atom.relation() {
                _ if self.root.max(atom.var()) - self.root.min(atom.var()) < 2 => return None,
                Relation::Equal => (atom.value(), atom.value()),
                Relation::AtLeast => (atom.value(), FAR),
                Relation::AtMost => (-FAR, atom.value()),
                Relation::NotEqual => return None,
            };
            Some(Difference { vars: [None, Some(atom.var())], rise })
        });
        let of_ends =
            self.picked_ends.get(&leg.var().index()).into_iter().flatten().filter_map(|own| {
                let entry = *own.args[1..]
                    .get(Index { var: own.args[0], first: own.first }.position(leg.value()))?;
                let value = self.root.value(own.result);
                let rise = value.unwrap_or(0);
                Some(Difference {
                    vars: [value.is_none().then_some(own.result), Some(entry)],
                    rise: (rise, rise),
                })
            });
        of_sums.chain(of_atoms).chain(of_ends).collect()
    }

    fn difference(&self, sum: &Linear, leg: Atom) -> Option<Difference> {
        let (mut vars, mut constant) = ([None; 2], sum.constant);
        for &(factor, var) in &sum.terms {
            match self.resolved(var, (leg.var(), leg.value())) {
                Ok(value) => {
                    constant = constant.checked_sub(i128::from(factor) * i128::from(value))?
                }
                Err(var) if factor.abs() == 1 && vars[usize::from(factor > 0)].is_none() => {
                    vars[usize::from(factor > 0)] = Some(var)
                }
                Err(_) => return None,
            }
        }
        let most = constant.clamp((-FAR).into(), FAR.into()) as i64;
        match sum.comparison {
            Comparison::AtMost => Some(Difference { vars, rise: (-FAR, most) }),
            Comparison::Equal => Some(Difference { vars, rise: (most, most) }),
            Comparison::NotEqual => None,
        }
    }
}
