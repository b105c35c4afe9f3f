use crate::puzzle::file::{self, Section, Word};
use crate::puzzle::link::{self, Part, Token};
use crate::puzzle::{Clue, Kind, Puzzle, rules};
use crate::{Expr, Mark, Model, connected, table};

pub const KIND: Kind = Kind {
    title: "Tapa",
    names: &["tapa"],
    rules: "Shade some connected cells, which cover no 2×2 block and no clue. A clue gives the lengths of the shaded \
            runs in the ring of eight cells round it, in any order.",
    link: &[Part::Cells(TOKEN)],
    file: &[Section::Both(WORD, file::SHADING)],
    model,
    extras: &[],
};

fn model(puzzle: &Puzzle, model: &mut Model) {
    let shaded = rules::shading(puzzle, model);
    let rings = Vec::from_iter(
        (0..256)
            .map(|bits| std::array::from_fn(|at| bits >> at & 1))
            .map(|ring| (ring, runs(ring))),
    );
    for (&cell, clue) in &puzzle.clues {
        let ring = rules::ring(&shaded, cell)
            .map(|place| place.map_or(Expr::from(0), |own| shaded[own].into()));
        let fitting = rings.iter().filter(|(_, runs)| fits(clue, runs)).map(|(ring, _)| ring);
        rules::white_clue(model, &shaded, cell);
        model.rule(rules::clue_name(cell, clue), table(ring, fitting));
        model.mark(Mark::clue([cell], clue.text()));
    }
    rules::no_block(model, &shaded, true, "shaded block");
    model.rule("the shaded cells are connected", connected(&shaded, true));
    rules::some_shaded(model, &shaded);
}

/// The lengths of its shaded runs. A white ring has one, of 0.
fn runs(mut ring: [i64; 8]) -> Vec<i64> {
    let white = ring.iter().position(|&cell| cell == 0);
    ring.rotate_left(white.unwrap_or(0));
    let runs =
        ring.split(|&cell| cell == 0).map(|run| run.len() as i64).filter(|&length| length > 0);
    if ring.contains(&1) { runs.collect() } else { vec![0] }
}

fn fits(clue: &Clue, runs: &[i64]) -> bool {
    let known = || clue.numbers.iter().flatten();
    let has_enough = |length| {
        known().filter(|&own| own == length).count()
            <= runs.iter().filter(|&own| own == length).count()
    };
    clue.numbers.len() == runs.len() && known().all(has_enough)
}

/// For clues of two, three and four numbers: the first code, and the base of the digits that are added to it. A
/// digit of 0 is a question mark.
const CODES: [(u32, i64, i64); 3] = [(2, 360, 6), (3, 396, 4), (4, 460, 2)];

const TOKEN: Token = Token {
    skip: 'g',
    read: |text| {
        let numbers = if text.starts_with(char::is_alphabetic) {
            let code = link::digits(text, 2, 36)?;
            let &(count, first, base) =
                CODES.iter().find(|(count, first, base)| code < first + base.pow(*count))?;
            let digit =
                |place| Some((code - first) / base.pow(place) % base).filter(|&own| own > 0);
            (0..count).rev().map(digit).collect()
        } else {
            match link::take(text, 1)? {
                "." => vec![None],
                "9" => vec![Some(1); 4],
                mut digit => vec![Some(link::digits(&mut digit, 1, 9)?)],
            }
        };
        Some((Clue { numbers, ..Clue::default() }, 0))
    },
    write: |clue| match clue.numbers[..] {
        [None] => Some(".".to_owned()),
        [Some(number @ 0..=8)] => Some(number.to_string()),
        [Some(1), Some(1), Some(1), Some(1)] => Some("9".to_owned()),
        ref numbers => {
            let &(_, first, base) = CODES.iter().find(|code| code.0 as usize == numbers.len())?;
            let append = |code, number: &Option<i64>| {
                number
                    .is_none_or(|own| (1..base).contains(&own))
                    .then(|| code * base + number.unwrap_or(0))
            };
            Some(link::base_36(first + numbers.iter().try_fold(0, append)?))
        }
    },
};

const WORD: Word = Word {
    read: |word| {
        let numbers = word.split(',').map(|own| Some((file::NUMBER.read)(own)?.number()));
        Some(Clue { numbers: numbers.collect::<Option<_>>()?, ..Clue::default() })
    },
    write: |clue| clue.text().replace(' ', ",").replace('?', "-"),
};
