//! Random changes to the layout of rooms.

use super::stock::Layout;
use crate::Direction;
use crate::puzzle::{Cell, Puzzle};
use crate::random::Random;

/// A room that is split off has at most this many cells.
const LARGEST_NEW_ROOM: usize = 8;

/// A number for each cell, which those of one room share.
struct Plan {
    size: Cell,
    numbers: Vec<usize>,
}

impl Plan {
    fn of(rooms: &[Vec<Cell>], size: Cell) -> Self {
        let mut plan = Self { size, numbers: vec![usize::MAX; size.0 * size.1] };
        for (number, room) in rooms.iter().enumerate() {
            room.iter().for_each(|&cell| plan.set(cell, number));
        }
        plan
    }

    fn get(&self, (row, col): Cell) -> usize {
        self.numbers[row * self.size.1 + col]
    }

    fn set(&mut self, (row, col): Cell, number: usize) {
        self.numbers[row * self.size.1 + col] = number;
    }

    fn beside(&self, cell: Cell, random: &mut Random) -> Option<Cell> {
        random.pick(&Direction::ALL).ray(cell, self.size).next()
    }
}

/// Divides the board into rooms that grow from as many random cells as it has rows.
pub(super) fn one_per_row(puzzle: &mut Puzzle, random: &mut Random) {
    let mut free = Vec::from_iter(puzzle.cells());
    let seeds = Vec::from_iter(
        (0..puzzle.height).map(|_| vec![free.swap_remove(random.index(free.len()))]),
    );
    let mut plan = Plan::of(&seeds, puzzle.size());
    while !free.is_empty() {
        let place = random.index(free.len());
        if let Some(number) = plan
            .beside(free[place], random)
            .map(|next| plan.get(next))
            .filter(|&own| own < seeds.len())
        {
            plan.set(free.swap_remove(place), number);
        }
    }
    puzzle.divide(|cell| plan.get(cell));
}

/// Moves, splits or merges at `cell`, and tells whether the result is a `layout`. A room that changes loses its clue,
/// if clues are `by_room`.
pub(super) fn reshape(
    puzzle: &mut Puzzle,
    cell: Cell,
    layout: Layout,
    by_room: bool,
    random: &mut Random,
) -> bool {
    let before = puzzle.rooms();
    let (mut plan, new) = (Plan::of(&before, puzzle.size()), before.len());
    let Some(next) = plan.beside(cell, random) else { return false };
    let (own, other) = (plan.get(cell), plan.get(next));
    match layout {
        Layout::Rectangles => {
            let joined = [&before[own][..], &before[other]].concat();
            let cut = (own == other || random.one_in(2))
                .then(|| (*random.pick(&joined), random.one_in(2)));
            let is_beyond = |(row, col): Cell| {
                cut.is_some_and(|(at, is_level)| if is_level { row >= at.0 } else { col >= at.1 })
            };
            joined.iter().for_each(|&cell| plan.set(cell, if is_beyond(cell) { new } else { own }));
        }
        Layout::Rooms if own == other => {
            let mut room = vec![cell];
            for _ in 0..2 * random.index(LARGEST_NEW_ROOM) {
                let grown = plan
                    .beside(*random.pick(&room), random)
                    .filter(|next| plan.get(*next) == own && !room.contains(next));
                room.extend(grown.filter(|_| room.len() < LARGEST_NEW_ROOM));
            }
            room.into_iter().for_each(|cell| plan.set(cell, new));
        }
        Layout::Rooms if random.one_in(6) => {
            before[own].iter().for_each(|&cell| plan.set(cell, other))
        }
        _ => plan.set(cell, other),
    }
    puzzle.divide(|cell| plan.get(cell));
    let after = puzzle.rooms();
    if by_room {
        puzzle
            .clues
            .retain(|first, _| after.iter().any(|room| room[0] == *first && before.contains(room)));
    }
    // A very small room gives its answer away.
    let is_small =
        |room: &&Vec<Cell>| room.len() < if layout == Layout::Rectangles { 2 } else { 3 };
    after != before
        && after.iter().filter(is_small).count() <= before.iter().filter(is_small).count()
        && (layout != Layout::RoomPerRow || after.len() == before.len())
        && (layout != Layout::Rectangles || after.iter().all(|room| is_a_rectangle(room)))
}

fn is_a_rectangle(room: &[Cell]) -> bool {
    let (first, last) = (room[0], room[room.len() - 1]);
    room.iter().all(|cell| (first.1..=last.1).contains(&cell.1))
        && room.len() == (last.0 - first.0 + 1) * (last.1 + 1 - first.1)
}
