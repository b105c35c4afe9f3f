//! The order for an exact cover: try an option of the item that has the fewest left.

use super::{Brancher, Choice};
use crate::constraints::exact_cover::ExactCover;
use crate::domain::Atom;

#[derive(Clone)]
pub(in crate::search) struct FewestOptions(pub ExactCover);

impl Brancher for FewestOptions {
    fn decide(&mut self, choice: &mut Choice<'_>) -> Option<Atom> {
        self.0.most_urgent(choice).map(|option| Atom::equal(option, 1))
    }
}
