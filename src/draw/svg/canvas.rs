//! Writes the elements of an SVG. It has no ids or style sheet, so that many can share an HTML page.

use std::fmt::Write;
use std::ops::{Add, Mul, Sub};

use crate::draw::escaped;
use crate::draw::geometry::Point;

/// The side of a cell.
pub const CELL: f64 = 40.0;
const MARGIN: f64 = 4.0;
/// The width of a digit, as a share of the font's size.
const DIGIT: f64 = 0.6;

/// A place or a step, as `(x, y)`.
#[derive(Clone, Copy, Default)]
pub struct Xy(pub f64, pub f64);

impl From<Point> for Xy {
    fn from(Point { y, x }: Point) -> Self {
        Self(x as f64, y as f64) * (CELL / 2.0)
    }
}

impl Add for Xy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Xy {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Xy {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Xy {
    /// A step of length 1 in the same direction.
    pub fn unit(self) -> Self {
        self * (1.0 / self.0.hypot(self.1).max(f64::EPSILON))
    }

    /// The same step after a quarter turn.
    pub fn turned(self) -> Self {
        Self(-self.1, self.0)
    }
}

fn rounded(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}

/// Path data for a line through some places.
pub fn polyline(places: impl IntoIterator<Item: Into<Xy>>) -> String {
    let pair = |Xy(x, y)| format!("{} {}", rounded(x), rounded(y));
    format!("M{}", Vec::from_iter(places.into_iter().map(|place| pair(place.into()))).join(" "))
}

/// Path data for the two barbs of an arrow that points this `way`.
pub fn arrowhead(tip: Xy, way: Xy, size: f64) -> String {
    let (back, aside) = (tip - way.unit() * size, way.unit().turned() * (0.7 * size));
    polyline([back + aside, tip, back - aside])
}

/// Path data for a cell.
pub fn square(centre: Point) -> String {
    format!("{}h{CELL}v{CELL}h-{CELL}z", polyline([Xy::from(centre) - Xy(CELL, CELL) * 0.5]))
}

/// About how wide `text` is in a font of this size.
pub fn text_width(text: &str, size: f64) -> f64 {
    let share = |character: char| match character {
        ' ' => DIGIT / 2.0,
        _ if character.is_ascii() && !character.is_ascii_uppercase() => DIGIT,
        _ if character < '\u{2500}' => 0.75,
        _ => 1.0,
    };
    size * text.chars().map(share).sum::<f64>()
}

/// The largest size of font, up to `size`, in which `text` is no wider than `room`.
pub fn fitting(text: &str, size: f64, room: f64) -> f64 {
    room / text_width(text, 1.0).max(room / size)
}

#[derive(Default)]
pub struct Canvas {
    body: String,
    least: Xy,
    most: Xy,
}

impl Canvas {
    /// Makes room for something at `place`.
    pub fn include(&mut self, Xy(x, y): Xy) {
        self.least = Xy(self.least.0.min(x), self.least.1.min(y));
        self.most = Xy(self.most.0.max(x), self.most.1.max(y));
    }

    pub fn fill(&mut self, path: &str, colour: &str) {
        self.path(path, &format!(r#"fill="{colour}""#));
    }

    pub fn stroke(&mut self, path: &str, colour: &str, width: f64) {
        self.stroke_with(path, colour, width, "");
    }

    pub fn stroke_with(&mut self, path: &str, colour: &str, width: f64, attributes: &str) {
        self.path(
            path,
            format!(r#"stroke="{colour}" stroke-width="{width}" {attributes}"#).trim_end(),
        );
    }

    pub fn path(&mut self, path: &str, attributes: &str) {
        if !path.is_empty() {
            _ = writeln!(self.body, r#"<path d="{path}" {attributes}/>"#);
        }
    }

    pub fn circle(&mut self, Xy(x, y): Xy, radius: f64, fill: &str, edge: &str) {
        let [x, y, radius] = [x, y, radius].map(rounded);
        let paint = format!(r#"fill="{fill}" stroke="{edge}" stroke-width="1.5""#);
        _ = writeln!(self.body, r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#);
    }

    /// Writes `text` with its middle at `place`.
    pub fn text(&mut self, place: Xy, text: &str, size: f64, colour: &str) {
        self.anchored_text(place, 0, text, size, colour);
    }

    /// Writes `text` to the left of `place`, round it or to its right, as `side` is -1, 0 or 1.
    pub fn anchored_text(&mut self, place: Xy, side: isize, text: &str, size: f64, colour: &str) {
        let half = Xy(text_width(text, size), size) * 0.5;
        let middle = place + Xy(half.0 * side as f64, 0.0);
        self.include(middle - half);
        self.include(middle + half);
        let anchor = [r#" text-anchor="end""#, "", r#" text-anchor="start""#][(side + 1) as usize];
        // Not every viewer knows `dominant-baseline`.
        let [x, y, size] = [place.0, place.1 + 0.36 * size, size].map(rounded);
        let text = escaped(text);
        _ = writeln!(
            self.body,
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{anchor}>{text}</text>"#
        );
    }

    pub fn finish(self) -> String {
        let (corner, size) =
            (self.least - Xy(MARGIN, MARGIN), self.most - self.least + Xy(MARGIN, MARGIN) * 2.0);
        let [x, y, width, height] = [corner.0, corner.1, size.0, size.1].map(rounded);
        let body = self.body;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" width="{width}" height="{height}">
<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#fff"/>
<g fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
{body}</g>
</svg>
"##
        )
    }
}
