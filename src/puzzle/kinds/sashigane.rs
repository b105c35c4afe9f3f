use crate::Direction::{self, Down, Left, Right, Up};
use crate::puzzle::file::{self, Section, Word};
use crate::puzzle::link::{self, Part, Token};
use crate::puzzle::rules::{self, Division};
use crate::puzzle::{Cell, Clue, Extra, Kind, Puzzle, Symbol, name};
use crate::{Mark, Model, Rule, View, all, sum};

pub const KIND: Kind = Kind {
    title: "Sashigane",
    names: &["sashigane"],
    rules: "Divide the board into L shapes that are one cell wide. A circle is at the bend of its L, and a number in \
        it counts the L's cells. An arrow is at an end of its L, and points to the bend.",
    link: &[Part::Cells(TOKEN)],
    file: &[Section::Clues(WORD), Section::InnerSides],
    model,
    extras: &[Extra::Check(rules::no_zeros)],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let division = Division::shown(puzzle, model);
    let bend = model.named("bend").grid(puzzle.height, puzzle.width, 0..=4);
    model.words(&bend, (0..).zip(["here", "above", "below", "to the left", "to the right"]));
    model.show_layer("Bends", View::symbols(&bend, (0..).zip(["○", "↑", "↓", "←", "→"])));
    let points = |cell: Cell, way| bend[cell].eq(link::number_of(Some(way)));
    let next = |cell, way| bend.ray(cell, way).next();
    let has_arm = |cell, way: Direction| {
        next(cell, way).map_or(false.into(), |next| points(next, way.opposite()))
    };
    for cell in puzzle.cells() {
        let is_bend = bend[cell].eq(0);
        let arms = [(Up, Down), (Left, Right)].map(|(a, b)| {
            let (a, b) = (has_arm(cell, a), has_arm(cell, b));
            is_bend.implies(&a | &b) & !(a & b)
        });
        let legs = Direction::ALL.map(|way| match next(cell, way) {
            Some(_) => has_arm(cell, way).implies(&is_bend | points(cell, way.opposite())),
            None => !points(cell, way),
        });
        let borders = [Right, Down].into_iter().filter_map(|way| {
            Some(
                division
                    .between(cell, next(cell, way)?)
                    .iff(!points(cell, way) & !has_arm(cell, way)),
            )
        });
        let rule = all(arms).because("a bend has one level and one upright leg")
            & all(legs).because("a leg runs straight to its bend")
            & all(borders);
        model.rule(format!("the L through {}", name(cell)), rule);
    }
    for (&cell, clue) in &puzzle.clues {
        if let Some(way) = clue.arrow {
            let rule = points(cell, way) & !has_arm(cell, way.opposite());
            model.rule(format!("the arrow at {}", name(cell)), rule);
            model.mark(Mark::clue([cell], clue.text()));
        } else if clue.symbol.is_some() {
            let size = clue.number().map_or(true.into(), |size| {
                let leg = |way: Direction| {
                    let is_free =
                        |at: &Cell| puzzle.clues.get(at).is_none_or(|own| own.symbol.is_none());
                    let cells = bend.ray(cell, way).take(size as usize).take_while(is_free);
                    cells.scan(Rule::from(true), move |reaches, at| {
                        *reaches = &*reaches & points(at, way.opposite());
                        Some(reaches.clone())
                    })
                };
                sum(Direction::ALL.into_iter().flat_map(leg)).eq(size - 1)
            });
            model.rule(format!("the circle at {}", name(cell)), bend[cell].eq(0) & size);
            model.mark(Mark::white_dot([cell]).text(clue.text()));
        } else {
            model.show(Mark::clue([cell], clue.text()));
        }
    }
}

fn circle(size: Option<i64>) -> Clue {
    Clue { numbers: Vec::from_iter(size.map(Some)), ..Symbol::Circle.into() }
}

fn arrow(number: i64) -> Option<Clue> {
    Some(Clue { arrow: Some(link::arrow_of(number)?), ..Clue::default() })
}

const TOKEN: Token = Token {
    skip: 'k',
    read: |text| match text.bytes().next()? {
        b'%' | b'@' => link::take(text, 1).map(|_| (Clue::of(None), 0)),
        b'g'..=b'j' => Some((arrow(link::digits(text, 1, 20)? - 15)?, 0)),
        _ => Some((circle((link::NUMBER.read)(text)?.0.number()), 0)),
    },
    write: |clue| match (clue.arrow, clue.symbol) {
        (Some(way), _) => Some(["g", "h", "i", "j"][way as usize].to_owned()),
        (None, Some(_)) => (link::NUMBER.write)(clue).filter(|_| clue.number() < Some(256)),
        (None, None) => Some("@".to_owned()),
    },
};

const WORD: Word = Word {
    read: |word| match word.strip_prefix('o') {
        Some("") => Some(circle(None)),
        Some(size) => Some(circle(Some(file::number(size)?))),
        None if word == "-" => Some(Clue::of(None)),
        None => arrow(file::number(word)?),
    },
    write: |clue| match (clue.arrow, clue.symbol) {
        (Some(_), _) => link::number_of(clue.arrow).to_string(),
        (None, Some(_)) => format!("o{}", clue.text()),
        (None, None) => "-".to_owned(),
    },
};
