//! What holds for any text.

use super::forms::{CLASSIC, GENERAL};
use super::*;

#[test]
fn random_puzzles_in_random_styles_come_back_in_order() {
    let mut random = Rng::with_seed(4);
    for _ in 0..150 {
        let (mut text, mut puzzles) = (String::new(), Vec::new());
        for _ in 0..3 {
            let size = random.choice([4, 6, 9, 9, 9, 16]).unwrap();
            let styles = if size == 9 && random.bool() { CLASSIC } else { GENERAL };
            puzzles.push(random_puzzle(Shape::of_size(size).unwrap(), &mut random));
            text += &random.choice(styles).unwrap().write(&puzzles[puzzles.len() - 1]);
            text += "\n\n\n";
        }
        assert_reads(&text, &puzzles.iter().collect::<Vec<_>>());
    }
}

#[test]
fn a_lost_or_doubled_row_never_makes_another_puzzle() {
    let puzzles = [sudoku(EASY), sudoku(HARD)];
    // A header of numbers can stand in for a lost row, and no reader could tell.
    for style in GENERAL.iter().chain(CLASSIC).filter(|style| !style.top.starts_with("1,")) {
        let text = puzzles.each_ref().map(|puzzle| style.write(puzzle)).join("\n");
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        for line in 0..lines.len() {
            let lost = [&lines[..line], &lines[line + 1..]].concat().concat();
            let doubled = [&lines[..=line], &lines[line..]].concat().concat();
            for text in [lost, doubled] {
                assert!(
                    read(&text).iter().flatten().all(|found| puzzles.contains(found)),
                    "in {text:?}"
                );
            }
        }
    }
}

#[test]
fn no_mutation_panics_and_each_refusal_has_a_line_of_the_text() {
    let mut random = Rng::with_seed(5);
    let mut texts: Vec<String> =
        GENERAL.iter().chain(CLASSIC).map(|style| style.write(&sudoku(EASY))).collect();
    let others = [
        "2x2k:a2d3_1g4,l____________,10c10c10c10c",
        "4jx:a2d3_1g4,l____________",
        "2x2:d:k:768:768:1793:1793:0:0:0:0:0:0:0:0:0:0:0:0",
        "AABB\nCCaa\nDDEE\nFFGG\nA = 3 B = 7 C = 7 a = 3\nD = 5 E = 5 F = 5 G = 5",
        "1.....2..3...... AAABCABBCCDBCDDD",
        "12 34 1 2\n*34 1 2 3\n1 23 4 1\n2 3 14 u4",
        "size = 4\ngivens = '''\n1...\n....\n....\n....'''\nregions = 'AAABCABBCCDBCDDD'\narrows = ['r1c1 r1c2']",
    ];
    texts.extend(others.map(String::from));
    texts.extend(["j<<<<<<<<".repeat(9), "1.3.5.7.9".repeat(81), format!(":0:1:{EASY}:214:")]);
    let alphabet: Vec<char> =
        "0123456789..--xXAGaz_*+|,;:=#<>^[]{}()\"'\\/\t\n\n   é│５\0\x1b".chars().collect();
    for _ in 0..6000 {
        let mut text: Vec<char> = random.choice(&texts).unwrap().chars().collect();
        for _ in 0..random.usize(1..5) {
            let start = random.usize(..=text.len());
            let span = start..text.len().min(start + random.choice([0, 1, 1, 30]).unwrap());
            let insert = match random.u8(..3) {
                0 => Vec::new(),
                1 => text[span.clone()].repeat(random.usize(2..12)),
                _ => vec![*random.choice(&alphabet).unwrap()],
            };
            text.splice(span, insert);
        }
        let text: String = text.into_iter().collect();
        for error in Reader::new().read(&text).filter_map(Result::err) {
            assert!((1..=text.lines().count() + 1).contains(&error.line()), "{error}, in:\n{text}");
        }
    }
}
