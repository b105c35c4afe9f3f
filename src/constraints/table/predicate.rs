//! A user's closure as a constraint. Over small declared domains it becomes a table. Otherwise it
//! waits until few assignments are left, tries them all, and keeps the values of those that pass.

use std::sync::Arc;

use super::filter::Filter;
use super::{Rows, first_occurrences};
use crate::domain::{Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup};

/// The most assignments that are tried once, to make a table.
const TABULATED: u64 = 1 << 16;
/// The most assignments that are tried in one run.
const ENUMERATED: u64 = 1 << 12;

pub(crate) type Test = Arc<dyn Fn(&[i64]) -> bool + Send + Sync>;

/// An odometer over the assignments of some variables.
#[derive(Clone, Default)]
struct Assignments {
    /// The distinct variables.
    wheels: Vec<Wheel>,
    /// For each position of the scope, its wheel.
    wheel_at: Vec<usize>,
    row: Vec<i64>,
}

#[derive(Clone)]
struct Wheel {
    var: Var,
    /// Each value, and whether an assignment with it has passed.
    values: Vec<(i64, bool)>,
    turn: usize,
}

impl Assignments {
    fn new(vars: &[Var]) -> Self {
        let (mut wheels, mut wheel_at) = (Vec::new(), Vec::new());
        for (position, first) in first_occurrences(vars).into_iter().enumerate() {
            if first == position {
                wheel_at.push(wheels.len());
                wheels.push(Wheel { var: vars[position], values: Vec::new(), turn: 0 });
            } else {
                wheel_at.push(wheel_at[first]);
            }
        }
        Self { wheels, wheel_at, row: Vec::new() }
    }

    fn count(&self, domains: &Domains) -> u64 {
        self.wheels.iter().map(|wheel| domains.size(wheel.var)).fold(1, u64::saturating_mul)
    }

    /// Notes in the wheels which values are in an assignment that `passes`, and counts those.
    fn try_all(&mut self, domains: &Domains, mut passes: impl FnMut(&[i64]) -> bool) -> u64 {
        for wheel in &mut self.wheels {
            wheel.values.clear();
            wheel.values.extend(domains.values(wheel.var).map(|value| (value, false)));
        }
        let mut passed = 0;
        for _ in 0..self.count(domains) {
            let wheels = self.wheel_at.iter().map(|&wheel| &self.wheels[wheel]);
            self.row.clear();
            self.row.extend(wheels.map(|wheel| wheel.values[wheel.turn].0));
            if passes(&self.row) {
                passed += 1;
                self.wheels.iter_mut().for_each(|wheel| wheel.values[wheel.turn].1 = true);
            }
            for wheel in self.wheels.iter_mut().rev() {
                wheel.turn += 1;
                if wheel.turn < wheel.values.len() {
                    break;
                }
                wheel.turn = 0;
            }
        }
        passed
    }
}

#[derive(Clone)]
pub(crate) struct Predicate {
    vars: Vec<Var>,
    test: Test,
    most_tabulated: u64,
    table: Option<Filter>,
    assignments: Assignments,
}

impl Predicate {
    pub fn new(vars: &[Var], test: Test) -> Self {
        let (vars, assignments) = (vars.to_vec(), Assignments::default());
        Self { vars, test, most_tabulated: TABULATED, table: None, assignments }
    }

    fn enumerate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let count = self.assignments.count(domains);
        if count > ENUMERATED {
            return Ok(());
        }
        match self.assignments.try_all(domains, &*self.test) {
            0 => return domains.fail(),
            passed if passed == count => domains.entailed(),
            _ => domains.at_fixpoint(),
        }
        for wheel in &self.assignments.wheels {
            for &(value, _) in wheel.values.iter().filter(|(_, passed)| !passed) {
                domains.remove(wheel.var, value)?;
            }
        }
        Ok(())
    }
}

impl Constraint for Predicate {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn holds(&self, values: &[i64]) -> bool {
        (self.test)(values)
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        setup.checks_itself().explains_itself();
        self.assignments = Assignments::new(&self.vars);
        if self.assignments.count(setup.domains()) > self.most_tabulated {
            setup.priority(Priority::Low);
            return;
        }
        let mut rows = Rows::new(self.vars.len());
        self.assignments
            .try_all(setup.domains(), |row| (self.test)(row).then(|| rows.push(row)).is_some());
        self.table = Some(Filter::new(&self.vars, Arc::new(rows), setup));
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        match &mut self.table {
            Some(table) => table.propagate(domains),
            None => self.enumerate(domains),
        }
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        match &self.table {
            Some(table) => table.explain(inference),
            None => inference.domains_of(&self.vars),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Consistency, check_constraint};

    #[test]
    fn without_a_table_it_filters_few_assignments_fully() {
        check_constraint(Consistency::Domain, |case| {
            let (vars, modulus) = (case.vars(0..=4), case.number(2..=9));
            let weigh = |values: &[i64]| values.iter().fold(0, |sum, value| 3 * sum + value);
            let test = Arc::new(move |values: &[i64]| weigh(values) % modulus == 0);
            Predicate { most_tabulated: 0, ..Predicate::new(&vars, test) }
        })
        .unwrap();
    }
}
