//! The constraints that are waiting to run: first in, first out, within each priority.
//!
//! A long queue is served in laps of alternating direction (Yen's improvement of Bellman-Ford). In one
//! direction only, a bound would travel back along a chain `x₁ < x₂ < …` at one link a lap.

use super::Priority;

/// A lap with fewer constraints than this keeps its order.
const SHORTEST_REVERSED_LAP: usize = 256;

/// Waking a constraint that is waiting, running or entailed must do nothing. Whether it is cannot be
/// predicted, so such a constraint goes into one more ring, of one slot, which nobody reads.
const HELD: u8 = Priority::COUNT as u8;

/// A part of `Queue::slots` with room for every constraint of its priority, since none is in it twice.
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
    /// The ring that it joins if it is woken now.
    ring: u8,
}

pub(super) struct Queue {
    rings: [Ring; Priority::COUNT + 1],
    slots: Box<[u32]>,
    tickets: Box<[Ticket]>,
}

impl Queue {
    pub fn new(priorities: &[Priority]) -> Self {
        let mut end = 0;
        let rings = std::array::from_fn(|level| {
            let members = priorities.iter().filter(|&&priority| priority as usize == level).count();
            let (start, size) = (end, members.next_power_of_two());
            end += size;
            Ring { start, mask: size - 1, head: 0, tail: 0, lap_end: 0 }
        });
        let tickets = priorities.iter().map(|&priority| Ticket { priority, ring: priority as u8 });
        Self { rings, slots: vec![0; end].into(), tickets: tickets.collect() }
    }

    #[inline(always)]
    pub fn wake(&mut self, constraint: u32) {
        let ring = std::mem::replace(&mut self.tickets[constraint as usize].ring, HELD);
        let ring = &mut self.rings[usize::from(ring)];
        self.slots[ring.slot(ring.tail)] = constraint;
        ring.tail = ring.tail.wrapping_add(1);
    }

    #[inline(always)]
    pub fn wake_all(&mut self, constraints: &[u32]) {
        for &constraint in constraints {
            self.wake(constraint);
        }
    }

    /// The next constraint to run. It stays held until it is released.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        let ring = self.rings[..Priority::COUNT].iter_mut().find(|ring| ring.head != ring.tail)?;
        if ring.tail - ring.head >= SHORTEST_REVERSED_LAP && ring.head >= ring.lap_end {
            ring.begin_lap(&mut self.slots);
        }
        ring.head += 1;
        Some(self.slots[ring.slot(ring.head - 1)])
    }

    #[inline(always)]
    pub fn release(&mut self, constraint: u32) {
        let ticket = &mut self.tickets[constraint as usize];
        ticket.ring = ticket.priority as u8;
    }

    /// Wakes `constraints`, to run in this order however many they are.
    pub fn wake_in_order(&mut self, constraints: &[u32]) {
        self.wake_all(constraints);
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
