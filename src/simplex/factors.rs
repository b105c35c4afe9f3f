//! A sparse LU factorisation of a basis, by Markowitz's rule, with an eta vector for each later change.
//!
//! The matrix is square. Its columns are called *positions*.

/// Smaller numbers are taken for 0.
const TINY: f64 = 1e-11;
const LEAST_PIVOT: f64 = 1e-8;

/// A pivot must be at least this share of the largest entry of its column.
const THRESHOLD: f64 = 0.1;

pub(super) type Entry = (u32, f64);

/// Lists of entries, end to end.
#[derive(Clone, Default)]
pub(super) struct Lists {
    ends: Vec<u32>,
    entries: Vec<Entry>,
}

impl Lists {
    #[inline]
    pub fn get(&self, list: usize) -> &[Entry] {
        let start = list.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[list] as usize]
    }

    fn push(&mut self, entries: impl IntoIterator<Item = Entry>) {
        self.entries.extend(entries);
        self.ends.push(self.entries.len() as u32);
    }

    fn truncate(&mut self, lists: usize) {
        self.ends.truncate(lists);
        self.entries.truncate(self.ends.last().map_or(0, |&end| end as usize));
    }

    /// Becomes `count` lists, of the items that `all` gives as a list's number and an entry.
    pub fn gather(&mut self, count: usize, all: impl Iterator<Item = (u32, Entry)> + Clone) {
        self.ends.clear();
        self.ends.resize(count, 0);
        all.clone().for_each(|(list, _)| self.ends[list as usize] += 1);
        let mut total = 0;
        self.ends.iter_mut().for_each(|end| (*end, total) = (total, total + *end));
        self.entries.resize(total as usize, (0, 0.0));
        all.for_each(|(list, entry)| {
            self.entries[self.ends[list as usize] as usize] = entry;
            self.ends[list as usize] += 1;
        });
    }

    pub fn size(&self) -> usize {
        self.entries.len()
    }
}

#[derive(Clone, Copy)]
struct Pivot {
    row: u32,
    position: u32,
    inverse: f64,
}

#[derive(Default)]
pub(super) struct Factors {
    pivots: Vec<Pivot>,
    /// The pivot rows that were subtracted from others, and from which.
    subtracted: Vec<u32>,
    lower: Lists,
    /// The rest of each pivot's row, and the same by position.
    upper: Lists,
    upper_columns: Lists,
    /// For each change, its position and pivot, and the rest of its column.
    changes: Vec<Entry>,
    etas: Lists,
    left: Remainder,
}

/// The part of the matrix that has no pivot yet.
#[derive(Default)]
struct Remainder {
    rows: Vec<Vec<Entry>>,
    columns: Vec<Vec<u32>>,
    open: Vec<u32>,
    /// Those that have had one entry.
    lone_rows: Vec<u32>,
    lone_columns: Vec<u32>,
    /// By position, for the row that is being changed: 1 more than the place of its entry.
    places: Vec<u32>,
    work: usize,
}

impl Factors {
    /// Starts afresh with a matrix of this `size`, from its entries by position. Gives the work that it took, or
    /// `None` if the matrix is singular.
    pub fn factorise(
        &mut self,
        size: usize,
        entries: impl Iterator<Item = (u32, Entry)>,
    ) -> Option<usize> {
        self.left.load(size, entries);
        self.pivots.clear();
        self.subtracted.clear();
        self.lower.truncate(0);
        self.upper.truncate(0);
        self.undo_to(0);
        let mut multiples = Vec::new();
        while self.pivots.len() < size {
            let (row, position) = self.left.choose()?;
            let value = self.left.eliminate(row, position, &mut multiples);
            if value.abs() < LEAST_PIVOT {
                return None;
            } else if !multiples.is_empty() {
                self.subtracted.push(row);
                self.lower.push(multiples.drain(..));
            }
            self.upper.push(self.left.rows[row as usize].drain(..));
            self.pivots.push(Pivot { row, position, inverse: 1.0 / value });
        }
        let of_pivot = |(number, pivot): (usize, &Pivot)| {
            let row = pivot.row;
            self.upper.get(number).iter().map(move |&(position, value)| (position, (row, value)))
        };
        self.upper_columns.gather(size, self.pivots.iter().enumerate().flat_map(of_pivot));
        Some(self.left.work + 20 * size + 10 * self.upper.size())
    }

    pub fn changes(&self) -> usize {
        self.changes.len()
    }

    /// Roughly how many steps a solve takes.
    pub fn size(&self) -> usize {
        self.pivots.len() + (self.lower.size() + self.upper.size() + self.etas.size()) / 2
    }

    /// The column at `position` becomes one for which [`solve`](Self::solve) gave `column`.
    pub fn change(&mut self, position: usize, column: &[f64]) {
        self.changes.push((position as u32, column[position]));
        let entries = (0..).zip(column.iter().copied());
        self.etas.push(
            entries.filter(|&(at, value): &Entry| value.abs() > TINY && at as usize != position),
        );
    }

    pub fn undo_to(&mut self, changes: usize) {
        self.changes.truncate(changes);
        self.etas.truncate(changes);
    }

    /// Solves `B x = b`. It leaves `b` all 0.
    pub fn solve(&self, b: &mut [f64], x: &mut [f64]) {
        for (number, &row) in self.subtracted.iter().enumerate() {
            subtract(b[row as usize], self.lower.get(number), b);
        }
        for &Pivot { row, position, inverse } in self.pivots.iter().rev() {
            let value = std::mem::take(&mut b[row as usize]) * inverse;
            x[position as usize] = value;
            if value != 0.0 {
                subtract(value, self.upper_columns.get(position as usize), b);
            }
        }
        for (number, &(position, pivot)) in self.changes.iter().enumerate() {
            x[position as usize] /= pivot;
            subtract(x[position as usize], self.etas.get(number), x);
        }
    }

    /// Solves `y B = c`. It leaves `c` all 0.
    pub fn solve_transposed(&self, c: &mut [f64], y: &mut [f64]) {
        for (number, &(position, pivot)) in self.changes.iter().enumerate().rev() {
            c[position as usize] = (c[position as usize] - dot(self.etas.get(number), c)) / pivot;
        }
        for (number, &Pivot { row, position, inverse }) in self.pivots.iter().enumerate() {
            let value = std::mem::take(&mut c[position as usize]) * inverse;
            y[row as usize] = value;
            if value != 0.0 {
                subtract(value, self.upper.get(number), c);
            }
        }
        for (number, &row) in self.subtracted.iter().enumerate().rev() {
            y[row as usize] -= dot(self.lower.get(number), y);
        }
    }
}

#[inline]
pub(super) fn subtract(factor: f64, entries: &[Entry], from: &mut [f64]) {
    if factor.abs() > TINY {
        entries.iter().for_each(|&(at, value)| from[at as usize] -= factor * value);
    }
}

#[inline]
fn dot(entries: &[Entry], with: &[f64]) -> f64 {
    entries.iter().fold(0.0, |sum, &(at, value)| sum + value * with[at as usize])
}

impl Remainder {
    fn load(&mut self, size: usize, entries: impl Iterator<Item = (u32, Entry)>) {
        self.rows.resize(size, Vec::new());
        self.columns.resize(size, Vec::new());
        self.rows.iter_mut().for_each(Vec::clear);
        self.columns.iter_mut().for_each(Vec::clear);
        for (position, (row, value)) in entries {
            self.rows[row as usize].push((position, value));
            self.columns[position as usize].push(row);
        }
        let all = 0..size as u32;
        self.lone_rows = all.clone().filter(|&row| self.rows[row as usize].len() == 1).collect();
        self.lone_columns =
            all.clone().filter(|&at| self.columns[at as usize].len() == 1).collect();
        (self.open, self.places, self.work) = (all.collect(), vec![0; size], 0);
    }

    /// A row and a position.
    fn choose(&mut self) -> Option<(u32, u32)> {
        while let Some(position) = self.lone_columns.pop() {
            if let [row] = self.columns[position as usize][..] {
                return Some((row, position));
            }
        }
        while let Some(row) = self.lone_rows.pop() {
            if let [(position, _)] = self.rows[row as usize][..] {
                return Some((row, position));
            }
        }
        self.open.retain(|&at| !self.columns[at as usize].is_empty());
        self.work += self.open.len();
        let position = *self.open.iter().min_by_key(|&&at| self.columns[at as usize].len())?;
        let size = |row: u32| {
            self.rows[row as usize]
                .iter()
                .find(|own| own.0 == position)
                .map_or(0.0, |own| own.1.abs())
        };
        let rows = self.columns[position as usize].iter().copied();
        let least = THRESHOLD * rows.clone().map(size).fold(0.0, f64::max);
        let row = rows
            .filter(|&row| size(row) >= least)
            .min_by_key(|&row| self.rows[row as usize].len())?;
        Some((row, position))
    }

    /// Takes the pivot out of its row, and multiples of that row from the others in its column. Gives the pivot.
    fn eliminate(&mut self, row: u32, position: u32, multiples: &mut Vec<Entry>) -> f64 {
        let take = |entries: &mut Vec<Entry>| {
            let place =
                entries.iter().position(|own| own.0 == position).expect("it is in the column");
            entries.swap_remove(place).1
        };
        let mut own = std::mem::take(&mut self.rows[row as usize]);
        let pivot = take(&mut own);
        while let Some(other) = self.columns[position as usize].pop() {
            let entries = &mut self.rows[other as usize];
            if other == row {
                continue;
            }
            let multiple = take(entries) / pivot;
            multiples.push((other, multiple));
            self.work += own.len() + 2 * entries.len();
            if !own.is_empty() {
                (1..)
                    .zip(&*entries)
                    .for_each(|(place, entry)| self.places[entry.0 as usize] = place);
                for &(at, value) in &own {
                    match self.places[at as usize].checked_sub(1) {
                        Some(place) => entries[place as usize].1 -= multiple * value,
                        None => {
                            entries.push((at, -multiple * value));
                            self.columns[at as usize].push(other);
                        }
                    }
                }
                entries.iter().for_each(|entry| self.places[entry.0 as usize] = 0);
            }
            self.lone_rows.extend((entries.len() == 1).then_some(other));
        }
        for &(at, _) in &own {
            let column = &mut self.columns[at as usize];
            column
                .swap_remove(column.iter().position(|&own| own == row).expect("it is in the row"));
            self.lone_columns.extend((column.len() == 1).then_some(at));
        }
        self.rows[row as usize] = own;
        pivot
    }
}
