//! Draws a board as SVG. The puzzle is black and grey, and the answer is a blue that prints dark.

mod canvas;
mod clues;
mod shapes;

use std::collections::BTreeSet;

use self::canvas::{Canvas, Xy, polyline, square};
use super::Stroke;
use super::geometry::{Point, WAYS};
use super::layout::{Layout, Ruling, Square};

const INK: &str = "#111";
const PAPER: &str = "#fff";
const ANSWER: &str = "#1c4f9c";
const SHADING: &str = "#506488";
const RULING: &str = "#999";
const OPEN: &str = "#ffd98a";
const OPEN_LINE: &str = "#e08a00";
const SIDE_TO_COUNT: isize = 15;
const STRAND_GAP: f64 = 8.0;

pub fn draw(layout: &Layout) -> String {
    let mut canvas = Canvas::default();
    canvas.include(layout.start.into());
    canvas.include(layout.end.into());
    grounds(&mut canvas, layout);
    layout.shapes.iter().for_each(|shape| shapes::draw(&mut canvas, shape));
    rulings(&mut canvas, layout);
    strokes(&mut canvas, layout);
    canvas.stroke(&sides(&layout.partitions), ANSWER, 3.0);
    canvas.stroke_with(&sides(&layout.walls), INK, 3.0, r#"stroke-linecap="square""#);
    clues::draw(&mut canvas, layout);
    canvas.finish()
}

pub fn notice(text: &str) -> String {
    let mut canvas = Canvas::default();
    canvas.text(Xy::default(), text, 16.0, INK);
    canvas.finish()
}

fn grounds(canvas: &mut Canvas, layout: &Layout) {
    for (&centre, own) in &layout.squares {
        if let Some((number, _)) = own.colour {
            // Steps of the golden angle keep near numbers apart.
            let hue = number.rem_euclid(360) * 137 % 360;
            canvas.fill(&square(centre), &shapes::colour(hue as u16, 0.9));
        }
    }
    let cells = |has: fn(&Square) -> bool| {
        String::from_iter(layout.squares.iter().filter(|own| has(own.1)).map(|own| square(*own.0)))
    };
    layout.shapes.iter().for_each(|shape| shapes::tint(canvas, shape));
    canvas.fill(&cells(|own| own.is_open), OPEN);
    canvas.fill(&cells(|own| own.is_shaded), SHADING);
    canvas.fill(&cells(|own| own.is_block), INK);
}

/// Path data for some sides, in which those that continue each other are one line.
fn sides(middles: &BTreeSet<Point>) -> String {
    let run = |&first: &Point| {
        let [start, end] = first.ends();
        let step = end - start;
        let run = std::iter::successors(Some(first), |&side| {
            Some(side + step).filter(|next| middles.contains(next))
        });
        let last = (!middles.contains(&(first - step))).then(|| run.last())??;
        Some(polyline([start, last.ends()[1]]))
    };
    middles.iter().filter_map(run).collect()
}

fn rulings(canvas: &mut Canvas, layout: &Layout) {
    let all =
        BTreeSet::from_iter(layout.squares.keys().flat_map(|&centre| WAYS.map(|way| centre + way)));
    match layout.ruling {
        Ruling::Cells => {
            canvas.stroke(&sides(&all), RULING, 1.0);
            // Every fifth line helps to count the runs of a large nonogram.
            let Point { y, x } = layout.end;
            let has_only_frame = layout.walls.len() as isize == y + x;
            if has_only_frame && !layout.captions.is_empty() && y.max(x) >= 2 * SIDE_TO_COUNT {
                let fifths = all.into_iter().filter(|side| side.x % 10 == 0 || side.y % 10 == 0);
                canvas.stroke(&sides(&fifths.collect()), INK, 1.4);
            }
        }
        Ruling::Links => canvas.stroke(&sides(&all), RULING, 0.6),
        Ruling::Sides => canvas.stroke_with(&sides(&all), RULING, 1.0, r#"stroke-dasharray="2 3""#),
        Ruling::Corners => {
            let corners = BTreeSet::from_iter(all.iter().flat_map(|side| side.ends()));
            let dots = corners.into_iter().map(|corner| polyline([corner]) + "h.01");
            canvas.stroke(&String::from_iter(dots), INK, 5.0);
        }
    }
}

fn strokes(canvas: &mut Canvas, layout: &Layout) {
    let open =
        String::from_iter(layout.open_strokes.iter().map(|own| polyline([own.from, own.to])));
    canvas.stroke(&open, OPEN, 9.0);
    canvas.stroke_with(&open, OPEN_LINE, 2.0, r#"stroke-dasharray="3 5""#);
    let strands = |&Stroke { from, to, count, .. }: &Stroke| {
        let aside = Xy::from(to - from).unit().turned() * STRAND_GAP;
        let shifts =
            (0..count).map(move |strand| aside * (f64::from(strand) - f64::from(count - 1) / 2.0));
        shifts.map(move |shift| polyline([from, to].map(|end| Xy::from(end) + shift)))
    };
    canvas.stroke(&String::from_iter(layout.strokes.iter().flat_map(strands)), ANSWER, 3.5);
}
