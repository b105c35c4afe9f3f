//! Constraints on tasks in time, and on rectangles in the plane.
//!
//! They reason about each task at its least duration: whatever fits still fits when shortened.

mod apart;
mod bounds;
mod capacity;
mod cumulative;
mod disjunctive;
mod energy;
mod kept_order;
mod presence;
mod profile;
mod sequencer;
mod theta;
mod witness;

pub(crate) use apart::Apart;
pub(crate) use cumulative::Cumulative;
pub(crate) use disjunctive::Disjunctive;
pub(crate) use kept_order::{KeptOrder, Orders, Precedence};
