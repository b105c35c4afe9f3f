//! How decisions are chosen.

mod activity;
mod brancher;
mod busiest_pair;
mod chooser;
mod fewest_options;
mod furthest;
mod greedy;
mod impact;
mod orders;
mod two_places;
mod weights;

pub use brancher::{Brancher, BrancherSetup, Choice};
pub use orders::{Branching, Order, ValueOrder};

pub(super) use activity::Activity;
pub(super) use busiest_pair::BusiestPair;
pub(super) use chooser::{Branchers, Chooser, Guide};
pub(super) use fewest_options::FewestOptions;
pub(super) use two_places::{Permutation, TwoPlaces};
