//! Which of a model's constraints can have a lane in [`Batches`].

use std::collections::BTreeMap;

use super::origins::{Credit, Lots};
use crate::constraints::linear::{Comparison, Linear};
use crate::domain::{Domains, Relation, Var, ones};
use crate::model::{Form, Global, Model, Posted};
use crate::packed::Kernel;
use crate::packed::batches::{
    Batches, MOST_RULES, MOST_SETS, MOST_TERMS, Peers, Rule, Term, VALUES, sets_with_sum,
};

pub(in crate::search) struct Batched {
    pub(super) batches: Batches,
    /// By rule, the constraint that it stands for.
    pub(super) credits: Vec<Credit>,
    /// The places of the constraints that need no propagator of their own, in order.
    pub(super) taken: Vec<usize>,
    pub(super) lots: Lots,
}

/// The variables of `posted` that must all differ, unless it names how that is to be propagated.
fn group_of(posted: &Posted) -> Option<Vec<Var>> {
    let cells = match posted.required()? {
        Form::AllDifferent(rule) if rule.is_plain() && rule.strength.is_none() => rule.scope(),
        Form::Global(own) => match own.global {
            Global::PermutationOf { .. } => own.vars.clone(),
            Global::DistinctSum => own.vars[..own.vars.len() - 1].to_vec(),
            _ => return None,
        },
        _ => return None,
    };
    ((2..=VALUES as usize).contains(&cells.len()) && are_distinct(&cells)).then_some(cells)
}

fn are_distinct(vars: &[Var]) -> bool {
    (0..vars.len()).all(|at| vars[..at].iter().all(|other| other.index() != vars[at].index()))
}

fn are_same(vars: &[Var], others: &[Var]) -> bool {
    vars.iter().map(|var| var.index()).eq(others.iter().map(|var| var.index()))
}

struct Reader<'a> {
    declared: &'a Domains,
    origin: i64,
    peers: Peers,
}

impl Reader<'_> {
    fn fits(&self, var: Var) -> bool {
        self.origin <= self.declared.min(var) && self.declared.max(var) < self.origin + VALUES
    }

    fn values(&self, cells: &[Var]) -> u16 {
        cells
            .iter()
            .fold(0, |values, &cell| values | self.declared.window(cell, self.origin) as u16)
    }

    fn sets_with_sum(&self, cells: &[Var], total: i128) -> Option<Vec<u16>> {
        sets_with_sum(
            self.values(cells),
            cells.len(),
            total - i128::from(self.origin) * cells.len() as i128,
        )
    }

    /// The rule for the `cells` of `posted`, and whether it says all that `posted` does.
    fn group(&self, posted: &Posted, cells: Vec<Var>) -> (Rule, bool) {
        let values = self.values(&cells);
        let Form::Global(own) = &posted.form else {
            let sets = (values.count_ones() as usize == cells.len()).then(|| vec![values]);
            return (Rule::Group { cells, sets }, true);
        };
        let sets = match &own.global {
            Global::PermutationOf { origin, sets } => {
                let moved = |&set: &u64| {
                    let mut bits = ones(set).map(|bit| origin + bit as i64 - self.origin);
                    bits.try_fold(0, |set, bit| (0..VALUES).contains(&bit).then(|| set | 1 << bit))
                };
                Some(Vec::from_iter(sets.iter().filter_map(moved)))
                    .filter(|sets| sets.len() <= MOST_SETS)
            }
            _ => self
                .declared
                .value(own.vars[cells.len()])
                .and_then(|total| self.sets_with_sum(&cells, total.into())),
        };
        let is_whole = sets.is_some();
        (Rule::Group { cells, sets }, is_whole)
    }

    /// The cells and the class of a clause which says that one of those has a value in that.
    fn cover(&self, posted: &Posted) -> Option<(Vec<Var>, u16)> {
        let Form::Clause(atoms) = posted.required()? else { return None };
        let mut classes = BTreeMap::new();
        for atom in &**atoms {
            let (var, bit) = (atom.var(), atom.value().checked_sub(self.origin)?);
            if atom.relation() != Relation::Equal
                || !self.peers.has(var)
                || !(0..VALUES).contains(&bit)
            {
                return None;
            }
            classes.entry(var.index()).or_insert((var, 0)).1 |= 1 << bit;
        }
        let (cells, classes): (Vec<Var>, Vec<u16>) = classes.into_values().unzip();
        let is_alike =
            (2..=MOST_TERMS).contains(&cells.len()) && classes.iter().all(|&own| own == classes[0]);
        is_alike.then(|| (cells, classes[0]))
    }

    fn sum(&self, posted: &Posted) -> Option<Rule> {
        let Form::Linear(sum) = posted.required()? else { return None };
        let Linear { ref terms, comparison, constant: total } = sum.linear;
        let fits = |&(factor, var): &(i64, Var)| factor.abs() == 1 && self.peers.has(var);
        let is_plain = sum.flags.is_empty()
            && comparison != Comparison::NotEqual
            && (2..=MOST_TERMS).contains(&terms.len());
        if !is_plain || !terms.iter().all(fits) || !are_distinct(&Vec::from_iter(sum.vars())) {
            return None;
        }
        let (groups, is_equation) = (self.peers.groups(terms), comparison == Comparison::Equal);
        if let ([(sign, cells)], true) = (&groups[..], is_equation)
            && let sets @ Some(_) = self.sets_with_sum(cells, i128::from(*sign) * total)
        {
            return Some(Rule::Group { cells: cells.clone(), sets });
        }
        Some(Rule::Sum { terms: Term::grouped(&groups), total, is_equation })
    }
}

impl Batched {
    pub fn has_groups(model: &Model) -> bool {
        model.constraints().iter().any(|posted| group_of(posted).is_some())
    }

    /// `None` unless the model has groups of variables with a few values, and not too many rules about them.
    pub fn of(model: &Model, kernel: Kernel) -> Option<Self> {
        let (declared, posted) = (&model.declared_domains(), model.constraints());
        let origin_of = |cells: Vec<Var>| {
            let origin = cells.iter().map(|&cell| declared.min(cell)).min()?;
            cells.iter().all(|&cell| declared.max(cell) - origin < VALUES).then_some(origin)
        };
        let origin = posted.iter().filter_map(group_of).filter_map(origin_of).min()?;
        let mut reader = Reader { declared, origin, peers: Peers::default() };
        let (mut rules, mut credits, mut lot_credits, mut taken) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (place, posted) in posted.iter().enumerate() {
            if let Some(cells) =
                group_of(posted).filter(|cells| cells.iter().all(|&cell| reader.fits(cell)))
            {
                reader.peers.add(cells.clone());
                lot_credits.push(Credit::of(posted));
                // This says all that a plain all-different rule of the same cells does.
                if rules.pop_if(|last| matches!(last, Rule::Group { cells: own, sets: None } if are_same(own, &cells))).is_some() {
                    credits.pop();
                }
                let (rule, is_whole) = reader.group(posted, cells);
                rules.push(rule);
                credits.push(Credit::of(posted));
                taken.extend(is_whole.then_some(place));
            }
        }
        if rules.len() > MOST_RULES {
            return None;
        }
        for (place, posted) in posted.iter().enumerate() {
            let is_of_the_last = credits.last().is_some_and(|last| last.rules == posted.rules);
            let rule = match (reader.cover(posted), rules.last_mut()) {
                (Some((own, class)), Some(Rule::Cover { cells, classes }))
                    if is_of_the_last && are_same(&own, cells) && classes.len() < MOST_SETS =>
                {
                    classes.push(class);
                    taken.push(place);
                    continue;
                }
                (Some((cells, class)), _) => Some(Rule::Cover { cells, classes: vec![class] }),
                _ => reader.sum(posted),
            };
            if let Some(rule) = rule.filter(|_| rules.len() < MOST_RULES) {
                rules.push(rule);
                credits.push(Credit::of(posted));
                taken.push(place);
            }
        }
        taken.sort_unstable();
        let lots = Lots { peers: reader.peers, credits: lot_credits, groups: Vec::new() };
        Some(Self { batches: Batches::new(rules, origin, kernel, declared), credits, taken, lots })
    }

    /// Each variable, once for each rule that it is in.
    pub fn memberships(&self) -> Vec<Var> {
        self.batches.rules().iter().flat_map(Rule::cells).collect()
    }
}
