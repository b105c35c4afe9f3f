//! Damage is refused with its line and cause, and costs no more than it must.

use backtrail::sudoku::Symbols;

use super::*;

#[test]
fn a_fault_names_its_line_and_cause() {
    let grid = SPACED.write(&sudoku(EASY));
    let faults = [
        (grid.replace("1 9 5", "1 9"), "2: row 2 has 8 cells, but a row has 9"),
        (grid.replace("1 9 5", "1 12 5"), "2: r2c5 is \"12\""),
        (grid.replace("1 9 5", "1 -9 5"), "2: r2c5 is \"-9\""),
        (grid.replace("1 9 5", "1 9.5 5"), "2: r2c5 is \"9.5\""),
        (grid.replace('\n', " 0 0\n"), "1: the grid has 9 rows of 11 cells"),
        (
            style("@\n", ",", "").write(&sudoku(EASY)).replace(",9,8", ",nine,8"),
            "3: r3c2 is \"nine\"",
        ),
        (grid.replace('0', "@"), "1: \"@\" is not a cell"),
        (format!("puzzle,solution\n{},{EASY_SOLVED}", &EASY[1..]), "2: the line has 80 cells"),
        (format!("{} {},{EASY_SOLVED}", &EASY[..40], &EASY[41..]), "1: the line has 40 cells"),
        (
            format!("{EASY}{}", &HARD[..19]),
            "1: there are cells for a 10×10 grid, but no digit above 9",
        ),
        ("1 0 0 0 0 0 2\n".repeat(7), "1: a 7×7 grid has no boxes"),
        (format!("{EASY}{HARD}"), "1: the line has 162 cells; if they are 2 puzzles"),
        ("{(0, 0): 5, (0, 1): 3}".into(), "1: the record is not JSON"),
        (
            style("@\n", ",", "").write(&sudoku(EASY)).replace("1,9,5,,,", "1,9,5,,,nine"),
            "2: r2c9 is \"nine\"",
        ),
        ("Dear all,\nit is attached.".into(), "1: no puzzle found"),
    ];
    for (text, start) in faults {
        assert_refused(&text, start);
    }
}

#[test]
fn a_spreadsheets_error_is_named_in_any_column() {
    for error in ["#DIV/0!", "#REF!", "#NAME?", "#VALUE!", "#¡VALOR!", "#NV", "###"] {
        for (between, blank) in [(",", "0"), (";", ""), ("\t", "")] {
            let sheet = style("@\n", between, blank).write(&sudoku(EASY));
            for (digit, cell) in [("5", "1: r1c1"), ("4", "5: r5c1"), ("9", "2: r2c5")] {
                assert_refused(
                    &sheet.replacen(digit, error, 1),
                    &format!("{cell} is \"{error:.3}"),
                );
            }
        }
    }
}

#[test]
fn a_damaged_puzzle_costs_itself_and_no_other() {
    let (easy, hard) = (sudoku(EASY), sudoku(HARD));
    let assert_only_second_refused = |text: String| {
        let found: Vec<_> = read(&text).into_iter().map(Result::ok).collect();
        assert!(found == [Some(easy.clone()), None, Some(hard.clone())], "{found:?}, for:\n{text}");
    };
    let list = style("{@},\n", ", ", "0").within("int grid[9][9] = {\n", "};\n");
    for form in [style("@", "", "."), style("@ ", "", "."), COMPACT, SPACED, list] {
        let around = |damaged| format!("{}\n{damaged}\n{}", form.write(&easy), form.write(&hard));
        for blank in ["O", "o", "#"] {
            assert_only_second_refused(around(
                Style { blank, ..form }.write(&sudoku(&EASY.replacen('5', ".", 1))),
            ));
        }
    }
    for start in ["{{0,", "{{5, 3", "[[5, 3, 0, 0"] {
        assert_only_second_refused(format!(
            "{}\ng = {start}\n\n{}",
            list.write(&easy),
            list.write(&hard)
        ));
    }
    for length in [50, 64, 80] {
        let cut = &HARD.replace('9', ".")[..length];
        assert_only_second_refused(format!("{EASY}\n{cut}\n{HARD}"));
        assert_only_second_refused(format!("[\"{EASY}\", \"{cut}\", \"{HARD}\"]"));
    }
}

#[test]
fn nothing_stands_in_for_what_is_missing() {
    let eight_rows = |style: Style| {
        let text = style.write(&sudoku(EASY));
        text[..text.trim_end_matches('\n').rfind('\n').unwrap()].to_owned()
    };
    let (sheet, table) = (style("@\n", ",", ""), style("|@|\n", "|", " "));
    let faults = [
        (
            sheet.within("1,2,3,4,5,6,7,8,9\n", ""),
            "1: the grid lacks a row if this line is the col",
        ),
        (
            sheet.within("Sudoku,,,,,,,,\n,,,,,,,,\n", ""),
            "2: the grid lacks a row if this line is a m",
        ),
        (
            table.within("| | | | | | | | | |\n|-|-|-|-|-|-|-|-|-|\n", ""),
            "10: the grid ends after 8 of its 9",
        ),
    ];
    for (style, start) in faults {
        assert_refused(&eight_rows(style), start);
    }
    let cell_a_line = read(&style("@\n", "\n", "0").write(&sudoku(EASY)));
    assert!(!cell_a_line.is_empty() && cell_a_line.iter().all(Result::is_err));
    let rows = style("@\n", "", "0").write(&sudoku(HARD));
    let as_numbers: Vec<_> = rows.lines().map(|row| row.trim_start_matches('0')).collect();
    assert!(read(&as_numbers.join("\n")).iter().all(Result::is_err));
}

#[test]
fn what_is_too_large_is_refused() {
    for size in [50, 64, 81, 100] {
        let grid = format!("{}\n", "0 ".repeat(size)).repeat(size);
        assert_refused(
            &grid,
            &format!("1: the rows have {size} cells, but the largest grid is 49×49"),
        );
    }
    assert_refused(&".".repeat(2500), "1: the line has 2500 cells, but the largest");
    assert_refused(&".".repeat(Reader::MAX_LINE_BYTES + 1), "1: the line is longer than");
}

#[test]
fn a_doubt_names_the_option_that_settles_it() {
    let from_zero: String =
        EASY.bytes().map(|cell| char::from(cell - u8::from(cell != b'.'))).collect();
    assert_refused(&from_zero, "1: 0 may be a digit or a blank; say which with --symbols 0-8");
    let symbols: Symbols = "0-8".parse().unwrap();
    assert_eq!(read_with(Reader::new().symbols(symbols), &from_zero), [Ok(sudoku(EASY))]);
    for text in ["", "AABC", "ABC", "A-z", "9-1"] {
        assert!(text.parse::<Symbols>().is_err(), "{text}");
    }
}

#[test]
fn words_in_a_list_of_lines_are_a_title_only_if_they_look_so() {
    let (easy, hard) = (sudoku(EASY), sudoku(HARD));
    assert_reads(&format!("Easy\n{EASY}\nHard\n{HARD}\nPuzzle 3\n{EASY}"), &[&easy, &hard, &easy]);
    let found = read(&format!("{EASY}\nnot a puzzle\n{HARD}\n123"));
    assert_eq!(found.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true, false]);
}

#[test]
fn givens_listed_by_cell_are_refused_among_puzzles() {
    let notations: [fn(usize, usize, char) -> String; 5] = [
        |row, col, digit| format!("({row}, {col}): {digit}"),
        |row, col, digit| format!("\"{}{}\": \"{digit}\"", (b'A' + row as u8) as char, col + 1),
        |row, col, digit| format!("{}: {digit}", 9 * row + col),
        |row, col, digit| format!("[{row}, {col}] => {digit}"),
        |row, col, digit| format!("{{\"row\": {row}, \"col\": {col}, \"value\": {digit}}}"),
    ];
    for (notation, between) in notations.iter().flat_map(|each| [(each, ", "), (each, ",\n ")]) {
        let givens = EASY.char_indices().filter(|(_, digit)| ('1'..='9').contains(digit));
        let entries: Vec<_> = givens.map(|(at, digit)| notation(at / 9, at % 9, digit)).collect();
        let text = format!("{EASY}\n{{{}}}\n{HARD}", entries.join(between));
        let found = read(&text);
        let [Ok(first), Err(error), Ok(last)] = &found[..] else { panic!("{found:?}:\n{text}") };
        assert_eq!([first, last], [&sudoku(EASY), &sudoku(HARD)]);
        assert!(error.starts_with("2: the record "), "{error}");
    }
}

#[test]
fn times_and_tallies_are_not_givens() {
    let easy = sudoku(EASY);
    assert_reads(&format!("Time, 12:30\n{EASY}\n").repeat(12), &[&easy; 12]);
    let tally = "Tally = {1: 3, 2: 2, 3: 4, 4: 2, 5: 3, 6: 5, 7: 3, 8: 5, 9: 3}";
    assert_reads(&format!("{tally}\n{EASY}\n").repeat(2), &[&easy; 2]);
}

#[test]
fn a_missing_row_shifts_no_grid_however_many_touch() {
    let puzzles = [sudoku(EASY), sudoku(HARD)];
    let pair = puzzles.each_ref().map(|puzzle| COMPACT.write(puzzle)).concat();
    for pairs in [1, 600] {
        let text = pair.repeat(pairs);
        assert_reads(&text, &puzzles.iter().cycle().take(2 * pairs).collect::<Vec<_>>());
        for row in [3, 9 * pairs, 18 * pairs - 1] {
            let found = read(&[&text[..10 * row], &text[10 * row + 10..]].concat());
            assert!(found.last().unwrap().is_err());
            assert!(
                found
                    .iter()
                    .flatten()
                    .zip(puzzles.iter().cycle())
                    .all(|(found, puzzle)| found == puzzle)
            );
        }
    }
}
