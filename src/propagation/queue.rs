//! The constraints that are waiting to run: first in, first out, within each priority.

use super::Priority;

/// A ring with room for every constraint of its priority, since none is in it twice.
struct Ring {
    slots: Box<[u32]>,
    head: usize,
    tail: usize,
}

impl Ring {
    #[inline]
    fn slot(&mut self, count: usize) -> &mut u32 {
        &mut self.slots[count & (self.slots.len() - 1)]
    }
}

#[derive(Clone, Copy)]
struct Ticket {
    priority: Priority,
    /// It is waiting, running or entailed: waking it does nothing.
    held: bool,
}

pub(super) struct Queue {
    rings: [Ring; Priority::COUNT],
    tickets: Vec<Ticket>,
}

impl Queue {
    pub fn new(priorities: &[Priority]) -> Self {
        let rings = std::array::from_fn(|level| {
            let members = priorities.iter().filter(|&&priority| priority as usize == level).count();
            Ring { slots: vec![0; members.next_power_of_two()].into(), head: 0, tail: 0 }
        });
        let tickets = priorities.iter().map(|&priority| Ticket { priority, held: false }).collect();
        Self { rings, tickets }
    }

    #[inline(always)]
    pub fn wake(&mut self, constraint: u32) {
        let ticket = &mut self.tickets[constraint as usize];
        if !ticket.held {
            ticket.held = true;
            let ring = &mut self.rings[ticket.priority as usize];
            *ring.slot(ring.tail) = constraint;
            ring.tail += 1;
        }
    }

    #[inline(always)]
    pub fn wake_all(&mut self, constraints: &[u32]) {
        for &constraint in constraints {
            self.wake(constraint);
        }
    }

    /// The next constraint to run. It stays held until it is released.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        let ring = self.rings.iter_mut().find(|ring| ring.head != ring.tail)?;
        ring.head += 1;
        Some(*ring.slot(ring.head - 1))
    }

    #[inline]
    pub fn release(&mut self, constraint: u32) {
        self.tickets[constraint as usize].held = false;
    }

    pub fn clear(&mut self) {
        while let Some(constraint) = self.pop() {
            self.release(constraint);
        }
    }
}
