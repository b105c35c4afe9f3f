//! A batch of covers. Each needs one of its cells to take a value of each of its classes.

use super::row::{LANES, Row, all_if, blend, single};

#[derive(Clone, Default)]
pub(super) struct Covers {
    /// Each cover's first class, its second, and so on. One that has run out has the empty set.
    classes: Vec<Row>,
    /// As of the latest run: the values that are the last of their class.
    pub required: Row,
}

impl Covers {
    pub fn add(&mut self, lane: usize, classes: &[u16]) {
        self.classes.resize(self.classes.len().max(classes.len()), Row::default());
        self.classes.iter_mut().zip(classes).for_each(|(row, &class)| row[lane] = class);
    }

    /// Finds what is `kept` of the `cells`, of which a vacant one has no values. Gives the lanes that can hold.
    #[inline(always)]
    pub fn filter(&mut self, cells: &[Row], kept: &mut [Row]) -> Row {
        let (mut holds, mut required) = (Row([u16::MAX; LANES]), Row::default());
        kept.copy_from_slice(cells);
        for class in &self.classes {
            let [mut left, mut has_several] = [Row::default(); 2];
            for cell in cells {
                for lane in 0..LANES {
                    let values = cell[lane] & class[lane];
                    has_several[lane] |= all_if(left[lane] != 0) & values;
                    left[lane] |= values;
                }
            }
            for lane in 0..LANES {
                holds[lane] &= all_if(left[lane] != 0) | all_if(class[lane] == 0);
                required[lane] |= single(left[lane]);
            }
            for (cell, kept) in cells.iter().zip(&mut *kept) {
                for lane in 0..LANES {
                    let is_alone =
                        all_if(has_several[lane] == 0) & all_if(cell[lane] & class[lane] != 0);
                    kept[lane] &= blend(is_alone, class[lane], u16::MAX);
                }
            }
        }
        self.required = required;
        holds
    }
}
