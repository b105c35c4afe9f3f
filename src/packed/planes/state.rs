//! The planes as the search sees them.

use super::layout::{Frame, Layout};
use super::plane::Plane;
use crate::domain::{Atom, Relation};
use crate::packed::vector::{Cpu, Vector};
use crate::packed::{Network, Packed, PackedOrder};

pub(super) struct State<V: Vector, const VALUES: usize, const BYTES: usize> {
    cpu: V::Cpu,
    layout: Layout<VALUES, BYTES>,
    /// The saved frames, then the current one at `depth`, then spare ones.
    frames: Vec<Frame<VALUES, BYTES>>,
    depth: usize,
    scratch: Scratch<VALUES, BYTES>,
}

/// What needs no undo, because it is written before it is read on every branch.
pub(super) struct Scratch<const VALUES: usize, const BYTES: usize> {
    /// The value of each closed variable.
    pub value_of: Vec<u8>,
    /// Where each value may go among the open variables, as of the last fixpoint of the singles.
    pub candidates: [Plane<BYTES>; VALUES],
}

/// The current frame with all that working on it takes.
pub(super) struct Work<'a, V: Vector, const VALUES: usize, const BYTES: usize> {
    pub cpu: V::Cpu,
    pub layout: &'a Layout<VALUES, BYTES>,
    pub frame: &'a mut Frame<VALUES, BYTES>,
    pub scratch: &'a mut Scratch<VALUES, BYTES>,
}

impl<V: Vector, const VALUES: usize, const BYTES: usize> State<V, VALUES, BYTES> {
    pub fn new(cpu: V::Cpu, network: &Network) -> Self {
        let layout = Layout::new(network, V::LANE_BITS);
        let scratch =
            Scratch { value_of: vec![0; layout.vars.len()], candidates: [Plane::EMPTY; VALUES] };
        Self { cpu, frames: vec![layout.declared], layout, depth: 0, scratch }
    }

    #[inline(always)]
    fn work(&mut self) -> Work<'_, V, VALUES, BYTES> {
        let frame = &mut self.frames[self.depth];
        Work { cpu: self.cpu, layout: &self.layout, frame, scratch: &mut self.scratch }
    }
}

impl<V: Vector, const VALUES: usize, const BYTES: usize> Packed for State<V, VALUES, BYTES> {
    fn reset(&mut self) {
        self.depth = 0;
        self.frames[0] = self.layout.declared;
    }

    fn save(&mut self) -> usize {
        let saved = self.depth;
        self.depth += 1;
        if self.depth == self.frames.len() {
            self.frames.extend_from_within(saved..);
        } else {
            self.frames.copy_within(saved..=saved, self.depth);
        }
        saved
    }

    fn restore(&mut self, saved: usize) {
        self.depth = saved;
    }

    fn impose(&mut self, atoms: &[Atom]) -> bool {
        self.cpu.run(
            #[inline(always)]
            || self.work().impose(atoms),
        )
    }

    fn propagate(&mut self) -> bool {
        self.cpu.run(
            #[inline(always)]
            || self.work().propagate(),
        )
    }

    fn choose(&mut self, order: PackedOrder) -> Option<Atom> {
        self.cpu.run(
            #[inline(always)]
            || self.work().choose(order),
        )
    }

    fn values(&self) -> Box<[i64]> {
        self.scratch.value_of.iter().map(|&value| self.layout.origin + i64::from(value)).collect()
    }
}

impl<V: Vector, const VALUES: usize, const BYTES: usize> Work<'_, V, VALUES, BYTES> {
    /// Most conflicts are left for the next sweep to find, as a variable or a lane that is empty.
    #[inline(always)]
    fn impose(&mut self, atoms: &[Atom]) -> bool {
        let (origin, mut open) = (self.layout.origin, self.frame.open);
        for atom in atoms {
            let (var, value) = (atom.var().index(), atom.value().wrapping_sub(origin) as u64);
            let own = &self.layout.footprints[var].own;
            match (atom.relation(), (value < VALUES as u64).then_some(value as usize)) {
                (Relation::Equal, Some(value)) if open.meets::<V::Bits>(self.cpu, own) => {
                    self.place(&mut open, var, value)
                }
                (Relation::Equal, Some(value))
                    if usize::from(self.scratch.value_of[var]) == value => {}
                (Relation::Equal, _) => return false,
                (Relation::NotEqual, Some(value)) => {
                    let home = usize::from(self.layout.home_of[var]);
                    let left = Plane::values_at::<V>(&self.frame.possible, home) & !(1 << value);
                    self.frame.possible[value].exclude::<V::Bits>(self.cpu, own);
                    // The usual case after a backtrack. Placing it now saves a sweep.
                    if left.is_power_of_two() && open.meets::<V::Bits>(self.cpu, own) {
                        self.place(&mut open, var, left.trailing_zeros() as usize);
                    }
                }
                _ => {
                    for value in (0..VALUES).filter(|&value| !atom.accepts(origin + value as i64)) {
                        self.frame.possible[value].exclude::<V::Bits>(self.cpu, own);
                    }
                }
            }
        }
        self.frame.open = open;
        true
    }

    #[inline(always)]
    pub fn is_open(&self, var: usize) -> bool {
        self.frame.open.has(self.layout.home_of[var].into())
    }

    /// `open` stands in for the frame's, so that a run of calls can keep it in a register.
    #[inline(always)]
    pub fn place(&mut self, open: &mut Plane<BYTES>, var: usize, value: usize) {
        let footprint = &self.layout.footprints[var];
        self.frame.possible[value].exclude::<V::Bits>(self.cpu, &footprint.peers);
        self.frame.placed[value].include::<V::Bits>(self.cpu, &footprint.own);
        open.exclude::<V::Bits>(self.cpu, &footprint.own);
        self.scratch.value_of[var] = value as u8;
    }
}
