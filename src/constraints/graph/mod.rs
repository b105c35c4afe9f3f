//! Constraints on the shape of a graph. None of them recurses, since a graph may be large.

mod blocks;
mod chains;
mod connected;
mod degree;
mod lattice;
mod pieces;
mod single_loop;
mod stages;
mod subcircuit;
mod successors;

pub(crate) use chains::Chains;
pub(crate) use connected::Connected;
pub(crate) use degree::NoneOrTwo;
pub(crate) use lattice::Lattice;
pub(crate) use single_loop::SingleLoop;
pub(crate) use stages::Stages;
pub(crate) use subcircuit::Subcircuit;
