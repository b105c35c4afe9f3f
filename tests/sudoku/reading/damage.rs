//! Files of every form, damaged as people damage them.

use super::forms::{CLASSIC, GENERAL};
use super::*;

const THIRD: &str =
    "..2...1.....4.9.5.6...827.....2..519.3...8.2....97....8..7.53....1.....4....9....";

/// A Solo ID: a letter skips that many cells, and `_` parts two digits.
fn solo_id(line: &str) -> String {
    let runs =
        line.as_bytes().chunk_by(|a, b| (*a == b'.') == (*b == b'.')).map(|run| match run[0] {
            b'.' => char::from(b'a' + run.len() as u8 - 1).to_string(),
            _ => {
                run.iter().map(|&digit| char::from(digit).to_string()).collect::<Vec<_>>().join("_")
            }
        });
    format!("3x3:{}", runs.collect::<String>())
}

/// Each form, as the texts of three puzzles.
fn files() -> Vec<[String; 3]> {
    let lines = [EASY, HARD, THIRD];
    let styled = GENERAL
        .iter()
        .chain(CLASSIC)
        .map(|style| lines.map(|line| style.write(&sudoku(line)) + "\n"));
    let forms: [fn(&str) -> String; 9] = [
        |line| format!("{line}\n"),
        |line| format!("Puzzle 1: {line}\n"),
        |line| format!("# easy\n{line}\n"),
        |line| format!("{{\"id\": 4, \"puzzle\": \"{line}\"}}\n"),
        |line| format!("| 17 | {line} | hard |\n"),
        |line| format!("{line},\"a note\"\n"),
        |line| format!("{}\n", solo_id(line)),
        |line| format!("https://example.org/solo.html#{}\n", solo_id(line).replace(':', "%3A")),
        |line| format!(":0000:1:{line}:::\n"),
    ];
    styled.chain(forms.map(|form| lines.map(form))).collect()
}

#[test]
fn no_puzzle_vanishes_without_a_message() {
    let (puzzles, mut random) = ([EASY, HARD, THIRD].map(sudoku), Rng::with_seed(6));
    let mut losses = Vec::new();
    for file in files() {
        assert_reads(&file.concat(), &puzzles.each_ref());
        for _ in 0..60 {
            let (mut texts, victim) =
                (file.clone().map(|text| Vec::from_iter(text.chars())), random.usize(..3));
            let text = &mut texts[victim];
            let at = random.usize(..text.len());
            let line_end = (at..text.len()).find(|&end| text[end] == '\n').unwrap();
            let line_start =
                text[..at].iter().rposition(|&next| next == '\n').map_or(0, |end| end + 1);
            let mut expected = 3;
            match random.u8(..6) {
                0 => _ = text.remove(at),
                1 => text.insert(at, text[at]),
                2 => {
                    text[at] =
                        random.choice("0159.,;:-_ oOlx#/".chars().collect::<Vec<_>>()).unwrap()
                }
                3 if text.iter().filter(|&&next| next == '\n').count() > 8 => {
                    _ = text.drain(line_start..=line_end)
                }
                4 => _ = text.remove(line_end),
                _ => {
                    text.truncate(at);
                    texts[victim + 1..].fill(Vec::new());
                    expected = victim + usize::from(at > first_given(&file, victim));
                }
            }
            let text: String = texts.concat().into_iter().collect();
            let found = read(&text);
            // The command reports a file in which it finds nothing.
            if (1..expected).contains(&found.len()) && found.iter().all(Result::is_ok) {
                losses.push(text);
            }
        }
    }
    assert!(
        losses.is_empty(),
        "{} files lose a puzzle:\n{}",
        losses.len(),
        losses.join("\n=====\n")
    );
}

/// A place in the text of one of a file's puzzles, by which something of its own has been written.
fn first_given(file: &[String; 3], own: usize) -> usize {
    let differs = |other: &String| file[own].chars().zip(other.chars()).position(|(a, b)| a != b);
    file.iter().filter_map(differs).max().unwrap()
}

#[test]
fn each_kind_of_damage_is_refused_in_its_place() {
    let (id, zeros) = (solo_id(EASY), EASY.replace('.', "0"));
    let table = style("|@|\n", "|", " ").within("| | | | | | | | | |\n|-|-|-|-|-|-|-|-|-|\n", "");
    let table = table.write(&sudoku(&format!("{:.>81}", &EASY[9..])));
    let cases = [
        (format!("{{\"puzzle\": \"{EASY}\"}}\n{{\"puzzle\": \"8...."), "2: the record breaks off"),
        (
            format!("https://example.org/?g={zeros}\nhttps://example.org/?g=80"),
            "2: a short link needs",
        ),
        (format!("<game data='{zeros}'/>\n<game data='80"), "2: in the XML, "),
        (format!("{EASY}\nPuzzle 1: {EASY}Puzzle 2: {HARD}"), "2: the line has 87 cells"),
        (format!("{EASY}\n{}", HARD.replacen('8', "[", 1)), "2: the line has 80 cells"),
        (format!("{{\"puzzle\": \"{EASY}\"}}{}", &HARD[1..]), "1: the line has 80 cells"),
        (format!("{id}\n{}", id.replacen('b', "O", 1)), "2: 'O' has no meaning"),
        (format!("{EASY}\nPuzzle 1: {},{}", &THIRD[..36], &THIRD[37..]), "2: the line has"),
        (format!("{EASY}\n{table}{}\n", table.lines().last().unwrap()), "4: there are 10 rows"),
        (
            format!("{EASY}\n{{\"grid\": \"{EASY}\",\n\"lines\": [[\"r1c1\", \"r1c2\"]]}}"),
            "2: only a TOML puzzle file can state a rule such as `lines`",
        ),
        (
            format!(
                "{EASY}\n{}",
                style("@\n", ",", "0").write(&sudoku(EASY)).replacen('5', "5/6", 1)
            ),
            "2: r1c1 is \"5/6\"",
        ),
    ];
    for (text, start) in cases {
        let found = read(&text);
        let is_right = matches!(&found[..], [Ok(first), Err(error)] if *first == sudoku(EASY) && error.starts_with(start));
        assert!(
            is_right,
            "{:?}, for:\n{text}",
            found.iter().map(|found| found.as_ref().err()).collect::<Vec<_>>()
        );
    }
}

#[test]
fn records_and_exports_are_read_whole() {
    let easy = sudoku(EASY);
    assert_reads(&format!("puzzle,note\n{EASY},\"two\nlines\"\n{EASY},one\n"), &[&easy, &easy]);
    assert_reads(&format!("{EASY}\n\"Eddies\" [an open bracket, and words\t{EASY}"), &[&easy; 2]);
    assert_reads(&format!("puzzle,solution\n,-\n{EASY},{EASY_SOLVED}"), &[&easy]);
    assert_reads(&style("@\n", ",", "n/a").write(&easy), &[&easy]);
    assert_reads(&format!("{EASY}\nNext one\n{EASY}\nNext one:\n{EASY}"), &[&easy; 3]);
    let cell = |(given, digit)| {
        if given == '.' { format!("{digit}|0|1|") } else { format!("{given}|0|0|") }
    };
    let played: String = EASY.chars().zip(EASY_SOLVED.chars()).map(cell).collect();
    assert_reads(
        &format!("<game state=\"1\" data=\"version: 2&#10;{played}\" note=\"\"/>"),
        &[&easy],
    );
}

#[test]
fn statistics_beside_a_puzzle_are_no_piece_of_another() {
    let line = format!("9,{HARD},2.00s,C21.m/P3.12.123456.2.20.1234567.2.8.4.123456789.21");
    assert_reads(&line, &[&sudoku(HARD)]);
}
