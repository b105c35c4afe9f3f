//! Shows what a search did, and why.

mod text;
mod words;

pub use text::TextTrace;
