//! Shapes made of cells, and the ways to lay one on a grid.

use super::grid::{Position, positions};

/// Some cells, such as those of a pentomino, wherever they lie. Two are equal if one can slide onto the other.
///
/// ```
/// use backtrail::Shape;
///
/// let corner = Shape::drawn(["##", "#."]);
/// assert_eq!(corner.orientations().len(), 4);
/// assert_eq!(corner.placements(2, 3).len(), 8);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    cells: Vec<Position>,
}

impl Shape {
    /// The shape of these `(row, column)` positions.
    pub fn new(cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut cells: Vec<Position> = cells.into_iter().collect();
        let (top, left) =
            cells.iter().fold((usize::MAX, usize::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
        cells.iter_mut().for_each(|cell| *cell = (cell.0 - top, cell.1 - left));
        cells.sort_unstable();
        cells.dedup();
        Self { cells }
    }

    /// The shape that `rows` of text draw. Any character but a space or `.` is a cell.
    pub fn drawn(rows: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut cells = Vec::new();
        for (row, text) in rows.into_iter().enumerate() {
            let marks =
                text.as_ref().chars().enumerate().filter(|&(_, c)| c != '.' && !c.is_whitespace());
            cells.extend(marks.map(|(col, _)| (row, col)));
        }
        Self::new(cells)
    }

    /// Its cells in reading order, as near to the top left corner as they go.
    pub fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    /// The different shapes that quarter turns make of it, itself first.
    pub fn rotations(&self) -> Vec<Self> {
        let turned = |shape: &Self| Some(shape.transposed().mirrored()).filter(|next| next != self);
        std::iter::successors(Some(self.clone()), turned).collect()
    }

    /// Its [`rotations`](Self::rotations), and then those of its mirror image if they differ.
    pub fn orientations(&self) -> Vec<Self> {
        let (mut all, image) = (self.rotations(), self.mirrored());
        if !all.contains(&image) {
            all.extend(image.rotations());
        }
        all
    }

    /// The cells that it covers at each place in a grid of this size, as it is turned now.
    pub fn translations(&self, height: usize, width: usize) -> Vec<Vec<(usize, usize)>> {
        let (bottom, right) = self.far_corner();
        let corners = positions(height.saturating_sub(bottom), width.saturating_sub(right));
        let moved =
            |(top, left)| self.cells.iter().map(|&(row, col)| (top + row, left + col)).collect();
        corners.map(moved).collect()
    }

    /// The [`translations`](Self::translations) of all its [`orientations`](Self::orientations).
    pub fn placements(&self, height: usize, width: usize) -> Vec<Vec<(usize, usize)>> {
        self.orientations().iter().flat_map(|shape| shape.translations(height, width)).collect()
    }

    fn far_corner(&self) -> Position {
        self.cells.iter().fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)))
    }

    fn transposed(&self) -> Self {
        Self::new(self.cells.iter().map(|&(row, col)| (col, row)))
    }

    fn mirrored(&self) -> Self {
        let (_, right) = self.far_corner();
        Self::new(self.cells.iter().map(|&(row, col)| (row, right - col)))
    }
}
