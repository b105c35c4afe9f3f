//! The questions that a search answers.

mod broken;
mod common;
mod conflict;
mod listing;
mod optimise;
mod smallest;
mod trial;

pub use broken::OutsideDomain;
pub use conflict::Contradiction;
pub use listing::{NotUnique, Solutions, Step};
pub use optimise::{Optimisation, Unproved};

/// How far a question has got that takes several searches.
pub(super) enum Progress {
    Smallest(smallest::Descent),
    Common(common::Shared),
    Conflict(Box<conflict::Suspects>),
}
