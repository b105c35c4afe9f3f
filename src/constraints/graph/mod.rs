//! Constraints on the shape of a graph. None of them recurses, since a graph may be large.

mod chains;
mod connected;
mod cycles;
mod regions;
mod selection;
mod sized_region;
mod stages;
mod subcircuit;
mod successors;
mod survey;
mod topology;

pub(crate) use chains::Chains;
pub(crate) use connected::Connected;
pub(crate) use cycles::Cycles;
pub(crate) use regions::Regions;
pub(crate) use selection::Selection;
pub(crate) use sized_region::SizedRegion;
pub(crate) use stages::Stages;
pub(crate) use subcircuit::Subcircuit;
pub(crate) use topology::Topology;
