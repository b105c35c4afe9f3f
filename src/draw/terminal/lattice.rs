//! Gives each point of a board its lines and its text.

use std::collections::{BTreeMap, BTreeSet};

use super::slot::{Alignment, Slot, Weight, width};
use crate::draw::geometry::{DOWN, LEFT, Point, RIGHT, UP, WAYS, outline};
use crate::draw::layout::{Disc, Layout, Ruling, Shape, Sign, Square, arrow};
use crate::model::MarkKind;

const BLACK: char = '█';
const GREY: char = '▓';
const TINT: char = '░';

#[derive(Default)]
pub struct Lattice(pub BTreeMap<Point, Slot>);

impl Lattice {
    pub fn of(layout: &Layout) -> Self {
        let mut lattice = Self::default();
        lattice.add_walls(layout);
        layout.shapes.iter().for_each(|shape| lattice.add_shape(shape));
        lattice.add_strokes(layout);
        let has_blocks = layout.squares.values().any(|square| square.is_block);
        for (&centre, square) in &layout.squares {
            lattice.add_square(centre, square, if has_blocks { GREY } else { BLACK });
        }
        for (point, sign) in &layout.signs {
            lattice.at(*point).text += &spelt(sign);
        }
        lattice.add_dots(layout);
        lattice
    }

    fn at(&mut self, point: Point) -> &mut Slot {
        self.0.entry(point).or_default()
    }

    fn join(&mut self, from: Point, to: Point, weight: Weight) {
        let way = from.towards(to);
        let path = from.path_to(to);
        let Some(arm) = WAYS.iter().position(|&own| own == way) else {
            let slash = if way.x == way.y { "╲" } else { "╱" };
            for &point in path.iter().skip(1).step_by(2) {
                let text = &mut self.at(point).text;
                *text = if text.is_empty() || text == slash { slash } else { "╳" }.to_owned();
            }
            return;
        };
        for step in path.windows(2) {
            for (point, arm) in [(step[0], arm), (step[1], (arm + 2) % 4)] {
                let own = &mut self.at(point).arms[arm];
                *own = weight.max(*own);
            }
        }
    }

    fn add_side(&mut self, side: Point, weight: Weight) {
        let [from, to] = side.ends();
        self.join(from, to, weight);
    }

    /// A wall hides a cage's edge, so it is dashed where a cage goes on through it.
    fn add_walls(&mut self, layout: &Layout) {
        let mut crossed = BTreeSet::new();
        for cage in layout.shapes.iter().filter(|shape| shape.kind == MarkKind::Cage) {
            let edge = BTreeSet::from_iter(outline(&cage.centres));
            let sides = cage.centres.iter().flat_map(|&centre| [centre + RIGHT, centre + DOWN]);
            crossed.extend(sides.filter(|side| !edge.contains(side)));
            edge.into_iter().for_each(|side| self.add_side(side, Weight::Light));
        }
        for &side in layout.walls.union(&layout.partitions) {
            self.add_side(
                side,
                if crossed.contains(&side) { Weight::Dashed } else { Weight::Heavy },
            );
        }
    }

    fn add_shape(&mut self, Shape { kind, centres, .. }: &Shape) {
        match kind {
            MarkKind::Area => centres.iter().for_each(|&centre| self.at(centre).fill = Some(TINT)),
            MarkKind::Line | MarkKind::Thermometer | MarkKind::Arrow => {
                centres.windows(2).for_each(|step| self.join(step[0], step[1], Weight::Light));
            }
            _ => {}
        }
        match (kind, &centres[..]) {
            (MarkKind::Thermometer, &[bulb, ..]) => self.at(bulb).text = "◉".to_owned(),
            (MarkKind::Arrow, &[start, .., tip]) => {
                let way = centres[centres.len() - 2].towards(tip);
                self.at(start).text = "○".to_owned();
                self.at(tip - way).text = arrow(way).to_string();
            }
            _ => {}
        }
    }

    fn add_strokes(&mut self, layout: &Layout) {
        for stroke in &layout.strokes {
            let weight = match stroke.count {
                1 if stroke.from.is_corner() => Weight::Heavy,
                1 => Weight::Light,
                2 => Weight::Double,
                _ => Weight::Triple,
            };
            self.join(stroke.from, stroke.to, weight);
        }
        for stroke in &layout.open_strokes {
            for point in stroke.from.path_to(stroke.to).into_iter().skip(1).step_by(2) {
                self.at(point).text = "?".to_owned();
            }
        }
    }

    fn add_square(&mut self, centre: Point, square: &Square, shading: char) {
        let slot = self.at(centre);
        slot.fill =
            square.is_block.then_some(BLACK).or(square.is_shaded.then_some(shading)).or(slot.fill);
        let mut text = square.text.as_ref().map_or_else(String::new, |(text, _)| squeezed(text));
        text.extend(square.is_open.then_some('?'));
        let disc = square.disc.map(Disc::glyph).unwrap_or(&slot.text);
        slot.text = match (&square.down, &square.across) {
            (None, None) if disc == "○" && width(&text) == 1 => format!("({text})"),
            (None, None) => format!("{disc}{text}"),
            (down, across) => {
                let [down, across] = [down, across].map(|clue| clue.as_deref().unwrap_or_default());
                format!("{down:█>2}╲{across:█<2}")
            }
        };
        if let Some(way) = square.pip {
            self.at(centre + way).text = "•".to_owned();
        }
        if !square.note.is_empty() {
            let above = self.at(centre + UP);
            above.text.insert_str(0, &square.note);
            above.alignment = Alignment::Left;
        }
    }

    /// Dots show where the empty cells are, or the corners if the answer's lines join those.
    fn add_dots(&mut self, layout: &Layout) {
        let offsets = match layout.ruling {
            Ruling::Cells | Ruling::Links => &[Point { y: 0, x: 0 }][..],
            Ruling::Sides | Ruling::Corners => &[UP + LEFT, UP + RIGHT, DOWN + LEFT, DOWN + RIGHT],
        };
        for point in
            layout.squares.keys().flat_map(|&centre| offsets.iter().map(move |&by| centre + by))
        {
            let slot = self.at(point);
            if slot.is_bare() && slot.fill.is_none() {
                slot.text = "·".to_owned();
            }
        }
    }

    /// The fill of the cells round a point, if they all have the same.
    pub fn fill_around(&self, point: Point) -> Option<char> {
        let fills = point.cells_around().into_iter().map(|centre| self.0.get(&centre)?.fill);
        fills.reduce(|one, other| one.filter(|_| one == other))?
    }
}

fn spelt(sign: &Sign) -> String {
    match sign {
        Sign::Dot(Disc::White, text) | Sign::Text(text) if !text.is_empty() => squeezed(text),
        Sign::Dot(disc, text) => format!("{}{text}", disc.glyph()),
        Sign::Text(_) => String::new(),
        Sign::Less(UP) => "∧".to_owned(),
        Sign::Less(DOWN) => "∨".to_owned(),
        Sign::Less(way) => if way.x > 0 { ">" } else { "<" }.to_owned(),
    }
}

/// Every cell is as wide as the widest, so a list of three or more single characters loses its spaces.
fn squeezed(text: &str) -> String {
    let is_list = width(text) > 3 && text.split(' ').all(|word| width(word) == 1);
    if is_list { text.replace(' ', "") } else { text.to_owned() }
}
