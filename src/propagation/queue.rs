//! The constraints that are waiting to run: first in, first out, within each priority.
//!
//! A long queue is served in laps of alternating direction (Yen's improvement of Bellman-Ford). In one
//! direction only, a bound would travel back along a chain `x₁ < x₂ < …` at one link a lap.

use super::Priority;

/// A lap with fewer constraints than this keeps its order.
const SHORTEST_REVERSED_LAP: usize = 256;

/// A ring with room for every constraint of its priority, since none is in it twice.
struct Ring {
    slots: Box<[u32]>,
    head: usize,
    tail: usize,
    /// Where the constraints begin that were woken during the current lap.
    lap_end: usize,
}

impl Ring {
    #[inline]
    fn slot(&mut self, count: usize) -> &mut u32 {
        &mut self.slots[count & (self.slots.len() - 1)]
    }

    #[cold]
    fn begin_lap(&mut self) {
        self.lap_end = self.tail;
        let mask = self.slots.len() - 1;
        for step in 0..(self.tail - self.head) / 2 {
            self.slots.swap((self.head + step) & mask, (self.tail - 1 - step) & mask);
        }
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
            Ring {
                slots: vec![0; members.next_power_of_two()].into(),
                head: 0,
                tail: 0,
                lap_end: 0,
            }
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
        if ring.tail - ring.head >= SHORTEST_REVERSED_LAP && ring.head >= ring.lap_end {
            ring.begin_lap();
        }
        ring.head += 1;
        Some(*ring.slot(ring.head - 1))
    }

    #[inline]
    pub fn release(&mut self, constraint: u32) {
        self.tickets[constraint as usize].held = false;
    }

    /// Wakes every constraint, to run in the order in which they were added.
    pub fn wake_everything(&mut self) {
        (0..self.tickets.len() as u32).for_each(|constraint| self.wake(constraint));
        self.rings.iter_mut().for_each(|ring| ring.lap_end = ring.tail);
    }

    pub fn clear(&mut self) {
        while let Some(constraint) = self.pop() {
            self.release(constraint);
        }
    }
}
