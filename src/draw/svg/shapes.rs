//! Draws the marks that are shapes: areas, cages and lines.

use std::collections::BTreeSet;

use super::canvas::{CELL, Canvas, Xy, arrowhead, polyline, square};
use super::{INK, PAPER};
use crate::draw::geometry::{Point, exits};
use crate::draw::layout::Shape;
use crate::model::MarkKind;

const CAGE_INSET: f64 = 3.5;
const BULB: f64 = 14.5;
const CIRCLE: f64 = 16.0;
const SHAFT: &str = "#808080";

/// A pale colour. It is written as RGB, since not every viewer knows HSL.
pub fn colour(hue: u16, lightness: f64) -> String {
    let channel = |offset: f64| {
        let turn = (offset + f64::from(hue) / 30.0) % 12.0;
        let level =
            lightness - 0.7 * (1.0 - lightness) * (turn - 3.0).min(9.0 - turn).clamp(-1.0, 1.0);
        (level * 255.0).round() as u8
    };
    format!("#{:02x}{:02x}{:02x}", channel(0.0), channel(8.0), channel(4.0))
}

/// Draws an area, which lies under all else.
pub fn tint(canvas: &mut Canvas, Shape { kind, centres, hue }: &Shape) {
    if *kind == MarkKind::Area {
        let paint = hue.map_or_else(|| "#aaa".to_owned(), |hue| colour(hue, 0.7));
        let cells = String::from_iter(centres.iter().map(|&centre| square(centre)));
        canvas.path(&cells, &format!(r#"fill="{paint}" fill-opacity="0.45""#));
    }
}

pub fn draw(canvas: &mut Canvas, Shape { kind, centres, hue }: &Shape) {
    let paint = hue.map_or_else(|| "#ccc".to_owned(), |hue| colour(hue, 0.78));
    let line = || polyline(centres.iter().copied());
    match kind {
        MarkKind::Cage => {
            canvas.stroke_with(&cage(centres), INK, 0.9, r#"stroke-dasharray="2.5 2.5""#)
        }
        MarkKind::Line => canvas.stroke(&line(), &paint, 7.0),
        MarkKind::Thermometer => {
            canvas.stroke(&line(), &paint, 11.0);
            canvas.circle(centres[0].into(), BULB, &paint, &paint);
        }
        MarkKind::Arrow => {
            if let [.., before, last] = centres[..] {
                let way = Xy::from(last - before).unit();
                let tip = Xy::from(last) + way * 8.0;
                let shaft = centres.iter().map(|&centre| Xy::from(centre)).chain([tip]);
                canvas.stroke(&(polyline(shaft) + &arrowhead(tip, way, 8.0)), SHAFT, 1.5);
            }
            canvas.circle(centres[0].into(), CIRCLE, PAPER, SHAFT);
        }
        _ => {}
    }
}

/// Path data for a line just inside the edge of some cells.
fn cage(centres: &[Point]) -> String {
    let members = BTreeSet::from_iter(centres);
    let reach = 1.0 - CAGE_INSET / (CELL / 2.0);
    let side = |(centre, out): (Point, Point)| {
        // It stops short at an outer corner, meets the next cell's, or runs on to an inner corner.
        polyline([1, -1].map(|turn| {
            let along = Point { y: turn * out.x, x: turn * out.y };
            let next = centre + along + along;
            let length = match (members.contains(&next), members.contains(&(next + out + out))) {
                (false, _) => reach,
                (true, false) => 1.0,
                (true, true) => 2.0 - reach,
            };
            Xy::from(centre) + Xy::from(out) * reach + Xy::from(along) * length
        }))
    };
    exits(centres).into_iter().map(side).collect()
}
