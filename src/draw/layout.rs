//! What stands where on a board, whichever way it is then drawn.

use std::collections::{BTreeMap, BTreeSet};

use super::geometry::{DOWN, LEFT, Point, RIGHT, UP, outline};
use super::{Content, Drawing, Stroke};

use crate::model::{Mark, MarkKind};
use crate::printable::printable;

pub const MOST_CELLS: usize = 250_000;

/// All its text is printable.
pub struct Layout {
    /// The top left corner, and the bottom right one.
    pub start: Point,
    pub end: Point,
    /// The cells of the board, by their centres. A board that has only some cells filled has only those.
    pub squares: BTreeMap<Point, Square>,
    /// The middles of the sides that have a thick line from the start.
    pub walls: BTreeSet<Point>,
    /// The same for those between the answer's colours.
    pub partitions: BTreeSet<Point>,
    pub strokes: Vec<Stroke>,
    pub open_strokes: Vec<Stroke>,
    /// The marks that are areas, cages and lines.
    pub shapes: Vec<Shape>,
    /// The marks that stand where cells meet.
    pub signs: Vec<(Point, Sign)>,
    pub captions: Vec<Caption>,
    pub ruling: Ruling,
}

#[derive(Default)]
pub struct Square {
    pub is_block: bool,
    pub is_shaded: bool,
    pub is_open: bool,
    pub colour: Option<(i64, Option<usize>)>,
    pub disc: Option<Disc>,
    /// The side of its disc that has a pip.
    pub pip: Option<Point>,
    pub text: Option<(String, Role)>,
    /// Small text in its top left corner.
    pub note: String,
    /// The clues of a block for the cells to its right, and for those below.
    pub across: Option<String>,
    pub down: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Clue,
    Value,
    Symbol,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disc {
    White,
    Black,
}

pub struct Shape {
    pub kind: MarkKind,
    pub centres: Vec<Point>,
    pub hue: Option<u16>,
}

pub enum Sign {
    Dot(Disc, String),
    Text(String),
    /// It points this way, at the smaller.
    Less(Point),
}

/// Text that stands one cell from `centre`, this `way`.
pub struct Caption {
    pub centre: Point,
    pub way: Point,
    pub text: String,
}

/// What the answer's lines run along, which decides how the empty board looks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    /// There are none.
    Cells,
    /// From centre to centre.
    Links,
    /// The sides within the board's frame.
    Sides,
    /// Any side, so there is no frame.
    Corners,
}

impl Layout {
    /// Nothing if the board is too large.
    pub fn of(drawing: &Drawing) -> Option<Self> {
        let &Drawing { height, width, .. } = drawing;
        if height.max(1).saturating_mul(width.max(1)) > MOST_CELLS {
            return None;
        }
        let end = Point::corner((height, width));
        let (open_strokes, mut strokes): (Vec<Stroke>, Vec<Stroke>) =
            drawing.strokes.iter().partition(|stroke| drawing.doubted.contains(&stroke.var));
        strokes.retain(|stroke| stroke.count > 0);
        let (squares, walls, partitions, shapes, signs, captions) = Default::default();
        let ruling = ruling(&drawing.strokes, end);
        let mut layout = Self {
            start: Point { y: 0, x: 0 },
            end,
            squares,
            walls,
            partitions,
            strokes,
            open_strokes,
            shapes,
            signs,
            captions,
            ruling,
        };
        if !drawing.strokes.is_empty() || drawing.entries.is_empty() {
            let cells = (0..height).flat_map(|row| (0..width).map(move |col| (row, col)));
            layout.squares.extend(cells.map(|cell| (Point::centre(cell), Square::default())));
        }
        layout.enter_values(drawing);
        drawing.marks.iter().for_each(|mark| layout.add_mark(mark));
        layout.clear_the_way();
        layout.place_captions(drawing);
        layout.finish_walls();
        Some(layout)
    }

    fn square(&mut self, centre: Point) -> &mut Square {
        self.squares.entry(centre).or_default()
    }

    fn enter_values(&mut self, drawing: &Drawing) {
        for entry in &drawing.entries {
            let square = self.square(Point::centre(entry.cell));
            match &entry.content {
                _ if drawing.doubted.contains(&entry.var) => square.is_open = true,
                Content::Nothing => {}
                Content::Shading => square.is_shaded = true,
                Content::Value(name) => square.text = Some((tidy(name), Role::Value)),
                Content::Symbol(symbol) => square.text = Some((tidy(symbol), Role::Symbol)),
                Content::Colour { number, name, piece } => {
                    square.colour = Some((*number, *piece));
                    square.text = Some((tidy(name), Role::Value));
                }
            }
            square.text.take_if(|(text, _)| text.is_empty());
        }
    }

    fn add_mark(&mut self, mark: &Mark) {
        let centres = Vec::from_iter(mark.cells.iter().map(|&cell| Point::centre(cell)));
        centres.iter().for_each(|&centre| _ = self.square(centre));
        let (first, middle, text) = (centres[0], Point::amid(&centres), tidy(&mark.text));
        let disc = if mark.kind == MarkKind::BlackDot { Disc::Black } else { Disc::White };
        match mark.kind {
            MarkKind::WhiteDot | MarkKind::BlackDot if middle.is_centre() => {
                self.square(middle).put_disc(disc);
                self.square(middle).pip = facing(mark);
                self.square(middle).write_clue(text);
            }
            MarkKind::WhiteDot | MarkKind::BlackDot => {
                self.signs.push((middle, Sign::Dot(disc, text)))
            }
            MarkKind::Clue if middle.is_centre() => self.square(middle).write_clue(text),
            MarkKind::Clue => self.signs.push((middle, Sign::Text(text))),
            MarkKind::Less => self.signs.push((middle, Sign::Less(middle.towards(first)))),
            MarkKind::Wall => {
                self.walls.extend(Some(middle).filter(|at| !at.is_centre() && !at.is_corner()))
            }
            MarkKind::Outside => {}
            MarkKind::Line | MarkKind::Thermometer | MarkKind::Arrow => {
                self.square(first).add_note(&text);
                self.shapes.push(Shape { kind: mark.kind, centres, hue: mark.hue });
            }
            kind => {
                self.square(centres.iter().copied().fold(first, Point::min)).add_note(&text);
                match kind {
                    MarkKind::Region => self.walls.extend(outline(&centres)),
                    MarkKind::Block => {
                        centres.into_iter().for_each(|at| self.square(at).is_block = true)
                    }
                    _ => self.shapes.push(Shape { kind, centres, hue: mark.hue }),
                }
            }
        }
    }

    /// A bare clue moves to the corner of a cell that a line runs through.
    fn clear_the_way(&mut self) {
        let mut reached = BTreeSet::new();
        for end in self.strokes.iter().flat_map(|stroke| [stroke.from, stroke.to]) {
            if !reached.insert(end)
                && let Some(square) = self.squares.get_mut(&end).filter(|own| own.disc.is_none())
                && let Some((clue, _)) = square.text.take_if(|text| text.1 == Role::Clue)
            {
                square.add_note(&clue);
            }
        }
    }

    /// A clue for a single cell may have no direction. Then it takes the first side that the others leave free.
    fn place_captions(&mut self, drawing: &Drawing) {
        let filled =
            BTreeSet::from_iter(drawing.entries.iter().map(|entry| Point::centre(entry.cell)));
        let mut marks =
            Vec::from_iter(drawing.marks.iter().filter(|mark| mark.kind == MarkKind::Outside));
        marks.sort_by_key(|mark| facing(mark).is_none() && mark.cells.len() == 1);
        let mut taken = BTreeSet::new();
        for mark in marks {
            let (centre, text) = (Point::centre(mark.cells[0]), tidy(&mark.text));
            let is_free = |&way: &Point| {
                !filled.contains(&(centre + way + way)) && !taken.contains(&(centre, way))
            };
            let way = match (facing(mark), mark.cells.get(1)) {
                (Some(onward), _) => -onward,
                (None, Some(&second)) => Point::centre(second).towards(centre),
                (None, None) => [LEFT, UP, RIGHT, DOWN].into_iter().find(is_free).unwrap_or(LEFT),
            };
            taken.insert((centre, way));
            let place = centre + way + way;
            let is_within =
                (0..self.end.y).contains(&place.y) && (0..self.end.x).contains(&place.x);
            match way {
                LEFT | UP if is_within && !filled.contains(&place) => {
                    self.square(place).split(way, text)
                }
                _ if is_within => {
                    self.square(place).add_note(&format!("{text}{}", arrow(place.towards(centre))))
                }
                _ => self.captions.push(Caption { centre, way, text }),
            }
        }
        self.add_margin();
        self.squares.values_mut().for_each(|square| square.is_block |= square.is_split());
    }

    /// Where blocks hold clues, those above the board and to its left get blocks too.
    fn add_margin(&mut self) {
        let is_before = |caption: &Caption| matches!(caption.way, UP | LEFT);
        if self.captions.is_empty()
            || !self.captions.iter().all(is_before)
            || !self.squares.values().any(Square::is_split)
        {
            return;
        }
        let board = Vec::from_iter(self.squares.keys().copied());
        outline(&board).for_each(|side| _ = self.walls.remove(&side));
        self.start = Point { y: -2, x: -2 };
        let top = (-1..self.end.x).step_by(2).map(|x| Point { y: -1, x });
        let left = (-1..self.end.y).step_by(2).map(|y| Point { y, x: -1 });
        top.chain(left).for_each(|centre| self.square(centre).is_block = true);
        for Caption { centre, way, text } in std::mem::take(&mut self.captions) {
            self.square(centre + way + way).split(way, text);
        }
    }

    fn finish_walls(&mut self) {
        self.walls.extend(outline(&Vec::from_iter(self.squares.keys().copied())));
        if self.ruling == Ruling::Corners {
            self.walls.retain(|&side| !is_on_rim(side, self.end));
        }
        for (&centre, square) in &self.squares {
            for way in [RIGHT, DOWN] {
                let other = self.squares.get(&(centre + way + way)).and_then(|other| other.colour);
                if square.colour.zip(other).is_some_and(|(own, other)| own != other) {
                    self.partitions.insert(centre + way);
                }
            }
        }
    }
}

impl Disc {
    pub fn glyph(self) -> &'static str {
        match self {
            Self::White => "○",
            Self::Black => "●",
        }
    }
}

impl Square {
    pub fn is_split(&self) -> bool {
        self.across.is_some() || self.down.is_some()
    }

    /// A symbol that shows the same disc is a given.
    fn put_disc(&mut self, disc: Disc) {
        self.disc = Some(disc);
        self.text.take_if(|(text, _)| text == disc.glyph());
    }

    /// It lies this `way` from the cells that `clue` is for.
    fn split(&mut self, way: Point, clue: String) {
        *if way == LEFT { &mut self.across } else { &mut self.down } = Some(clue);
    }

    /// A clue that reads as the cell's value is a given. Beside anything else, it moves to the corner.
    fn write_clue(&mut self, clue: String) {
        match &self.text {
            _ if clue.is_empty() => {}
            Some((text, _)) if *text != clue => self.add_note(&clue),
            _ => self.text = Some((clue, Role::Clue)),
        }
    }

    fn add_note(&mut self, note: &str) {
        self.note = format!("{} {note}", self.note).trim().to_owned();
    }
}

fn facing(mark: &Mark) -> Option<Point> {
    mark.facing.map(|(down, across)| Point { y: down.signum().into(), x: across.signum().into() })
}

fn tidy(text: &str) -> String {
    printable(text).trim().to_owned()
}

fn is_on_rim(point: Point, end: Point) -> bool {
    [0, end.y].contains(&point.y) || [0, end.x].contains(&point.x)
}

fn ruling(strokes: &[Stroke], end: Point) -> Ruling {
    let sides = strokes.iter().filter(|stroke| stroke.from.is_corner());
    match sides.map(|side| is_on_rim(Point::amid(&[side.from, side.to]), end)).max() {
        None if strokes.is_empty() => Ruling::Cells,
        None => Ruling::Links,
        Some(true) => Ruling::Corners,
        Some(false) => Ruling::Sides,
    }
}

/// The arrow for one of the eight steps.
pub fn arrow(way: Point) -> char {
    [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][(way.y + 1) as usize][(way.x + 1) as usize]
}
