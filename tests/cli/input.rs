//! Untidy input is read, and damaged input costs only the damaged puzzle.

use crate::command::{backtrail, run, sudoku};
use crate::puzzles::*;

/// Rows with an empty line after every `period`.
fn spaced(rows: &[String], period: usize) -> String {
    rows.chunks(period).map(|rows| rows.concat() + "\n").collect()
}

#[test]
fn line_ends_marks_comments_and_gaps_change_nothing() {
    let plain = grid(EASY) + &lines(&[HARD]) + &grid(HARD);
    let mut variants = vec![
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', " \t\n  "),
        plain.replace(' ', "\t"),
        plain.replace(' ', ""),
        plain.trim_end().to_owned(),
        format!("\u{feff}{}\u{feff}{HARD}\n  # 1 2 3 4 5 6 7 8\n{}", grid(EASY), grid(HARD)),
    ];
    variants.extend((1..=9).map(|period| {
        spaced(&rows(EASY), period) + &spaced(&rows(HARD), period) + &spaced(&rows(HARD), period)
    }));
    for input in variants {
        sudoku("solve --output line", input)
            .expect(0, &lines(&[EASY_SOLVED, HARD_SOLVED, HARD_SOLVED]))
            .says_nothing();
    }
}

#[test]
fn a_damaged_row_costs_only_its_grid() {
    for damaged in ["1 2 3 4 5 6 7 8\n", "1 2 3 4 5 6 7 8 9 1\n", "1 2 3 4 y 6 7 8 9\n"] {
        for row in [0, 4, 8] {
            let mut rows = rows(EASY);
            rows[row] = damaged.to_owned();
            sudoku("solve --output line", grid(EASY) + &rows.concat() + &grid(HARD))
                .expect(2, &lines(&[EASY_SOLVED, "malformed", HARD_SOLVED]))
                .says(&format!("<stdin>:{}: ", 10 + row));
        }
    }
}

#[test]
fn a_grid_that_lacks_rows_borrows_none_from_the_next() {
    let expected = lines(&["malformed", HARD_SOLVED, EASY_SOLVED]);
    for kept in 1..9 {
        let short = &rows(EASY)[..kept];
        let inputs = [
            short.concat() + "\n" + &grid(HARD),
            short.concat() + "# the next\n" + &grid(HARD),
            short.concat() + &lines(&[HARD]),
        ];
        for input in inputs {
            sudoku("solve --output line", input + &grid(EASY))
                .expect(2, &expected)
                .says(&format!("<stdin>:{kept}: the grid ends after {kept} of its 9 rows"));
        }
        sudoku("solve --output line", lines(&[HARD]) + &short.concat())
            .expect(2, &lines(&[HARD_SOLVED, "malformed"]));
    }
}

#[test]
fn nor_does_one_with_gaps_inside() {
    for period in [1, 3] {
        for kept in [6, 7, 8] {
            let input = spaced(&rows(EASY)[..kept], period) + "\n" + &spaced(&rows(HARD), period);
            sudoku("solve --output line", input).expect(2, &lines(&["malformed", HARD_SOLVED]));
        }
    }
    let input = spaced(&rows(EASY)[..8], 3) + &spaced(&rows(HARD), 3);
    sudoku("solve --output line", input).expect(2, &lines(&["malformed", HARD_SOLVED]));
}

#[test]
fn grids_that_touch_are_refused_together_if_a_row_is_missing() {
    sudoku("solve", lines(&[EASY]) + &rows(EASY)[..8].concat() + &grid(HARD))
        .expect(2, &lines(&[EASY_SOLVED, "", "malformed"]))
        .says("<stdin>:2: there are 17 rows of 9 cells from here to line 18");
}

#[test]
fn each_damaged_line_gets_a_line() {
    let longer = format!("{EASY}1");
    let damaged = [&EASY[..80], &longer, &EASY[..30], &EASY[..5], &EASY[..12], "a title"];
    for line in damaged {
        sudoku("solve", lines(&[EASY, line, line, HARD]))
            .expect(2, &lines(&[EASY_SOLVED, "malformed", "malformed", HARD_SOLVED]))
            .says("<stdin>:2: ")
            .says("<stdin>:3: ");
    }
}

#[test]
fn a_line_of_bad_bytes_or_of_great_length_is_skipped() {
    let lines_and_causes =
        [(b"12\xff".repeat(27), ":2: "), (vec![b'1'; 3 << 20], ":2: the line is longer than")];
    for (line, cause) in lines_and_causes {
        sudoku("solve", [EASY.as_bytes(), &line, HARD.as_bytes()].join(&b'\n'))
            .expect(2, &lines(&[EASY_SOLVED, "malformed", HARD_SOLVED]))
            .says(cause);
    }
}

#[test]
fn utf16_and_western_code_pages_are_read() {
    let text = format!("Rätsel 1\r\n{}", grid(EASY).replace('0', "·"));
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let encodings: [Vec<u8>; 3] = [
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        text.chars().map(|character| character as u8).collect(),
    ];
    for bytes in encodings {
        sudoku("solve --output line", bytes).expect(0, &lines(&[EASY_SOLVED]));
    }
    let quoted = grid(EASY).replace(' ', "\u{94},\u{93}").replace('\n', "\u{94}\n\u{93}");
    let bytes = "\u{93}".chars().chain(quoted.trim_end_matches('\u{93}').chars()).map(|c| c as u8);
    sudoku("solve --output line", Vec::from_iter(bytes)).expect(0, &lines(&[EASY_SOLVED]));
    let without_mark: Vec<u8> = utf16(EASY, u16::to_le_bytes);
    sudoku("solve", without_mark).expect(2, "").says("in UTF-8");
}

#[test]
fn a_file_that_is_not_text_gets_one_message() {
    sudoku("solve", b"\x1f\x8b\x08\0\n\x01\n\x02").expect(2, "").says("not a text file");
    sudoku("solve", b"PK\x03\x04").expect(2, "").says("save it as CSV");
    #[cfg(unix)]
    sudoku("solve /dev/zero -", EASY).expect(2, &lines(&[EASY_SOLVED])).says("/dev/zero: not a");
}

#[test]
fn an_endless_line_is_given_up() {
    sudoku("solve", vec![b'1'; 65 << 20]).expect(2, "").says("a line goes on for over 64 MiB");
}

#[test]
fn empty_input_is_an_error() {
    for input in ["", "\n \n", "# only a comment\n"] {
        sudoku("solve", input).expect(2, "").says("<stdin>: no puzzle");
    }
}

#[test]
fn a_file_that_cannot_be_read_does_not_stop_the_others() {
    sudoku("solve missing.txt examples/puzzles/sudoku.txt examples -", grid(HARD))
        .expect(2, &(grid(EASY_SOLVED) + "\n" + &grid(HARD_SOLVED)))
        .says("backtrail: missing.txt: ")
        .says("backtrail: examples: ");
}

#[test]
fn control_codes_do_not_reach_the_terminal() {
    let outcome = run(backtrail("sudoku solve -").arg("\x1b[2J\n"), "\x1b[2J");
    assert!(!outcome.says("\\u{1b}[2J\\n: ").stderr.contains('\x1b'));
}

#[cfg(unix)]
#[test]
fn a_file_that_takes_the_answers_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, lines(&[EASY])).unwrap();
    let appended = std::fs::File::options().append(true).open(&file).unwrap();
    let output = backtrail("sudoku solve").arg(file.path()).stdout(appended).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), lines(&[EASY]));
}
