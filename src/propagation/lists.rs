//! Many short lists that never change, end to end in memory.

use std::ops::Range;

pub(super) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// A counting sort of `(list, item)`, which keeps each list in the order given.
    pub fn new(lists: usize, entries: &[(usize, T)]) -> Self {
        let mut starts = vec![0; lists + 1];
        for &(list, _) in entries {
            starts[list] += 1;
        }
        for list in 1..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut items: Vec<T> = entries.iter().map(|&(_, item)| item).collect();
        for &(list, item) in entries.iter().rev() {
            starts[list] -= 1;
            items[starts[list] as usize] = item;
        }
        Self { starts, items }
    }

    #[inline(always)]
    pub fn get(&self, list: usize) -> &[T] {
        self.run(list..list + 1)
    }

    /// Several lists in a row, as one.
    #[inline(always)]
    pub fn run(&self, lists: Range<usize>) -> &[T] {
        &self.items[self.starts[lists.start] as usize..self.starts[lists.end] as usize]
    }
}
