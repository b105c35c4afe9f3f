//! Sums that a search works out as it goes. They follow from the model, so this constraint always holds.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{AS_WRITTEN, Sum, times};
use crate::domain::{Changes, Conflict, Domains, Var};
use crate::propagation::{Constraint, Inference, Priority, Reason, Setup, Wake};

/// The way in to a [`GrowingSums`]. Its clones are the same one.
#[derive(Clone, Default)]
pub(crate) struct Inbox(Arc<Mutex<News>>);

#[derive(Default)]
pub(crate) struct News {
    /// Each is `≤`, with flags of positive weight.
    pub sums: Vec<Sum>,
    /// One that takes the place of the last that came this way.
    pub replacement: Option<Sum>,
    /// The variables that no sum has defined yet, the next last.
    pub spares: Vec<Var>,
}

impl Inbox {
    pub fn open(&self) -> MutexGuard<'_, News> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The hint of an inference is twice the number of its sum, and 1 more for a flag.
#[derive(Clone)]
pub(crate) struct GrowingSums {
    /// All that a sum may be over, by ascending index, and the sums that each is in.
    vars: Vec<Var>,
    sums_of: Vec<Vec<u32>>,
    changes: Changes,
    inbox: Inbox,
    /// A sum that was replaced stays here, to explain what it did.
    sums: Vec<Sum>,
    replaceable: Option<u32>,
}

impl GrowingSums {
    pub fn new(vars: Vec<Var>, inbox: Inbox) -> Self {
        let (changes, sums, replaceable) = Default::default();
        Self { sums_of: vec![Vec::new(); vars.len()], vars, changes, inbox, sums, replaceable }
    }

    /// Takes in the new sums, and gives their numbers.
    fn read_inbox(&mut self) -> Vec<u32> {
        let (mut news, mut numbers) = (self.inbox.open(), Vec::new());
        for sum in news.sums.drain(..) {
            let number = self.sums.len() as u32;
            for var in sum.vars() {
                let position = self.vars.partition_point(|own| own.index() < var.index());
                self.sums_of[position].push(number);
            }
            numbers.push(number);
            self.sums.push(sum);
        }
        if let Some(sum) = news.replacement.take() {
            self.replaceable = Some(self.sums.len() as u32);
            self.sums.push(sum);
        }
        numbers
    }

    fn narrow(&self, number: u32, domains: &mut Domains) -> Result<(), Conflict> {
        let Sum { linear, flags } = &self.sums[number as usize];
        let raised = flags.iter().filter(|flag| domains.is_true(flag.1));
        let slack = linear.slacks(domains).0 - raised.map(|flag| i128::from(flag.0)).sum::<i128>();
        domains.hint(2 * number);
        if slack < 0 {
            return domains.fail();
        }
        for &(coefficient, var) in &linear.terms {
            let (min, max) = (domains.min(var), domains.max(var));
            if times(coefficient.abs(), max - min) > slack {
                let room = (slack / i128::from(coefficient.abs())) as i64;
                match coefficient > 0 {
                    true => domains.set_max(var, min + room)?,
                    false => domains.set_min(var, max - room)?,
                }
            }
        }
        for &(_, flag) in flags.iter().filter(|flag| i128::from(flag.0) > slack) {
            if !domains.is_true(flag) {
                domains.hint(2 * number + 1).impose(!flag)?;
            }
        }
        Ok(())
    }
}

impl Constraint for GrowingSums {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn holds(&self, _: &[i64]) -> bool {
        true
    }

    fn setup(&mut self, setup: &mut Setup<'_>) {
        self.changes = setup.track(&self.vars, Wake::Any);
        setup.priority(Priority::Low).checks_itself().explains_itself();
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let mut due = self.read_inbox();
        while let Some(position) = domains.next_change(self.changes) {
            due.extend(&self.sums_of[position]);
        }
        due.sort_unstable();
        due.dedup();
        // The long one waits for the short ones to settle.
        let length = domains.trail().len();
        due.into_iter().try_for_each(|number| self.narrow(number, domains))?;
        let long = self.replaceable.filter(|_| domains.trail().len() == length);
        long.map_or(Ok(()), |number| self.narrow(number, domains))
    }

    fn explain(&self, inference: &Inference<'_>) -> Reason {
        let Sum { linear, flags } = &self.sums[inference.hint() as usize / 2];
        let is_flag = inference.hint() % 2 == 1;
        let mut excess =
            linear.excess(inference, AS_WRITTEN, inference.needed().filter(|_| !is_flag));
        excess.add_flags(
            flags.iter().map(|&(weight, atom)| (weight, atom.into())),
            inference.atom().filter(|_| is_flag),
        );
        excess.into_reason()
    }
}
