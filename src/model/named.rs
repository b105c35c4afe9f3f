//! Grids of variables under a name of the author's.

use super::Model;
use super::grid::{Position, cell_name};

/// Declares one grid whose variables have names such as `sea.r1c1`. Get one from [`Model::named`].
#[derive(Debug)]
#[must_use = "it declares nothing until it is asked for a grid, edges or links"]
pub struct Named<'a> {
    pub(super) model: &'a mut Model,
    prefix: String,
}

impl Model {
    /// Gives a name to the grid, the edges or the links that are declared next, for traces and errors.
    ///
    /// ```
    /// let mut model = backtrail::Model::new();
    /// let sea = model.named("sea").bool_grid(9, 9);
    /// assert_eq!(model.name(sea[(0, 4)]), "sea.r1c5");
    /// ```
    pub fn named(&mut self, name: &str) -> Named<'_> {
        self.parts_mut().grids += 1;
        Named {
            model: self,
            prefix: if name.is_empty() { String::new() } else { format!("{name}.") },
        }
    }

    /// The first grid has no name, and the others have their numbers.
    pub(super) fn unnamed(&mut self) -> Named<'_> {
        match self.parts.grids {
            0 => self.named(""),
            before => self.named(&format!("grid{}", before + 1)),
        }
    }
}

impl Named<'_> {
    pub(super) fn cell(&self, position: Position) -> String {
        format!("{}{}", self.prefix, cell_name(position))
    }
}
