//! The constraints that are waiting to run: first in, first out, within each priority.
//!
//! A long queue is served in laps of alternating direction (Yen's improvement of Bellman-Ford). In one
//! direction only, a bound would travel back along a chain `x₁ < x₂ < …` at one link a lap.

use super::Priority;

/// A lap with fewer constraints than this keeps its order.
const SHORTEST_REVERSED_LAP: usize = 256;

/// A part of `Queue::slots` with room for every constraint that can join it, since none is in it twice.
#[derive(Clone, Copy)]
struct Ring {
    start: usize,
    mask: usize,
    head: usize,
    tail: usize,
    /// Where the constraints begin that were woken during the current lap.
    lap_end: usize,
}

impl Ring {
    #[inline(always)]
    fn slot(&self, count: usize) -> usize {
        self.start + (count & self.mask)
    }

    #[inline(always)]
    fn push(&mut self, constraint: u32, slots: &mut [u32]) {
        slots[self.slot(self.tail)] = constraint;
        self.tail += 1;
    }

    #[inline(always)]
    fn pop(&mut self, slots: &mut [u32]) -> Option<u32> {
        if self.head == self.tail {
            return None;
        } else if self.tail - self.head >= SHORTEST_REVERSED_LAP && self.head >= self.lap_end {
            self.begin_lap(slots);
        }
        self.head += 1;
        Some(slots[self.slot(self.head - 1)])
    }

    #[cold]
    fn begin_lap(&mut self, slots: &mut [u32]) {
        self.lap_end = self.tail;
        for step in 0..(self.tail - self.head) / 2 {
            slots.swap(self.slot(self.head + step), self.slot(self.tail - 1 - step));
        }
    }
}

#[derive(Clone, Copy)]
struct Ticket {
    priority: Priority,
    /// It is not waiting, running or entailed, and so can be woken.
    is_idle: bool,
}

/// Every constraint that is woken joins the first ring, which keeps waking cheap. One of a lower
/// priority moves on to its own when it gets to the front.
pub(super) struct Queue {
    rings: [Ring; Priority::COUNT],
    slots: Box<[u32]>,
    tickets: Box<[Ticket]>,
}

impl Queue {
    pub fn new(priorities: &[Priority]) -> Self {
        let mut end = 0;
        let rings = std::array::from_fn(|level| {
            let members = priorities.iter().filter(|&&own| level == 0 || own as usize == level);
            let (start, size) = (end, (members.count() + 1).next_power_of_two());
            end += size;
            Ring { start, mask: size - 1, head: 0, tail: 0, lap_end: 0 }
        });
        let tickets = priorities.iter().map(|&priority| Ticket { priority, is_idle: true });
        Self { rings, slots: vec![0; end].into(), tickets: tickets.collect() }
    }

    /// Whether a constraint is idle cannot be predicted, so each is written to a spare slot, which
    /// only an idle one keeps.
    #[inline(always)]
    pub fn wake(&mut self, constraints: &[u32]) {
        let Ring { mask, mut tail, .. } = self.rings[0];
        let (slots, tickets) = (&mut self.slots[..=mask], &mut *self.tickets);
        for &constraint in constraints {
            slots[tail & mask] = constraint;
            tail += usize::from(std::mem::take(&mut tickets[constraint as usize].is_idle));
        }
        self.rings[0].tail = tail;
    }

    /// The next constraint to run. It cannot be woken until it is released.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        while let Some(constraint) = self.rings[0].pop(&mut self.slots) {
            match self.tickets[constraint as usize].priority as usize {
                0 => return Some(constraint),
                level => self.rings[level].push(constraint, &mut self.slots),
            }
        }
        self.rings[1..].iter_mut().find_map(|ring| ring.pop(&mut self.slots))
    }

    #[inline(always)]
    pub fn release(&mut self, constraint: u32) {
        self.tickets[constraint as usize].is_idle = true;
    }

    /// Wakes idle `constraints`, to run in this order however many they are.
    pub fn wake_in_order(&mut self, constraints: &[u32]) {
        for &constraint in constraints {
            let ticket = &mut self.tickets[constraint as usize];
            ticket.is_idle = false;
            self.rings[ticket.priority as usize].push(constraint, &mut self.slots);
        }
        self.rings.iter_mut().for_each(|ring| ring.lap_end = ring.tail);
    }

    pub fn clear(&mut self) {
        for level in 0..Priority::COUNT {
            let ring = self.rings[level];
            (ring.head..ring.tail).for_each(|count| self.release(self.slots[ring.slot(count)]));
            self.rings[level] = Ring { head: 0, tail: 0, lap_end: 0, ..ring };
        }
    }
}
