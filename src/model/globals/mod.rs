//! The rules over many variables that have propagators of their own.

mod all_different;

pub use all_different::{Distinguishable, all_different, all_different_with};
