//! Grids and lines as people save, type and paste them.

use backtrail::sudoku::{Layout, Reader, Shape};
use fastrand::Rng;

use super::*;

const RULE: &str = "+-------+-------+-------+\n";

/// These suit any size.
pub const GENERAL: &[Style] = &[
    SPACED,
    style("@\n", " ", ".").boxed(" | ", "---+---\n"),
    style("@\n", " ", "_").boxed("   ", "\n"),
    style("@\n", "\t", "-1"),
    style("@\n", ",", "").within("Saturday's puzzle,,,\n", ""),
    style("@\n", ";", "\"\"").given("\"@\""),
    style("@\n", "\t", ""),
    style("[@],\n", ",", "").within("[", "]\n"),
    style("@\\n", " ", "0").within("{\"grid\": \"", "\"}\n"),
    style("| @ |\n", " | ", " ").given("**@**"),
    style("Row №: @\n", " ", "0"),
    style("№ | @ | №\n", " ", ".").boxed(" | ", ""),
    style("  [@],\n", ", ", "None").within("board = [\n", "]\n"),
    style("[\n@\n],\n", ",\n", "null").within("{\n\"id\": 7,\n\"grid\": [\n", "]\n}\n"),
    style("[@]", ",", "0").within("[", "]\n"),
    style(" [@]\n", " ", "0.").given("@.").within("array([\n", "], dtype=float32)\n"),
    style("  {@}, // row №\n", ", ", "0").within("int grid[N][N] = {\n", "};\n"),
    style("  vec![@],\n", ", ", "None").given("Some(@)").within("let grid = vec![\n", "];\n"),
    style("@; ", " ", "0").within("A = [", "];\n"),
    style("@,\n", ", ", "NA").within("m <- matrix(c(\n", "), nrow = n, byrow = TRUE)\n"),
    style("@ \\\\ \\hline\n", " & ", " ")
        .within("\\begin{tabular}{|c|c|}\n\\hline\n", "\\end{tabular}\n"),
    style("<tr>@</tr>\n", "", "<td></td>")
        .given("<td class=\"given\">@</td>")
        .within("<table>\n", "</table>\n"),
    style("@ ", " ", "0").within("", "\n"),
];

pub const CLASSIC: &[Style] = &[
    COMPACT,
    style("@\n", "", "0").within("Grid 01\n", ""),
    style("@\n", "", "x").within("CHALLENGE\n2024-01-05\n", ""),
    style("@\n", "", "-").boxed("|", "---+---+---\n"),
    style("@\n", "", "*").boxed(" ", "\n"),
    style("@\n\n", " ", "?").within("9 9\n", "\n"),
    style("> @\n", " ", ".").within("Can you solve this one (from page 17)?\n```\n", "```\n"),
    style("| @ |\n", " ", " ").boxed(" | ", RULE).within(RULE, RULE),
    style("|@|\n", "", " ").boxed("|", "+---+---+---+\n"),
    style("║ @ ║\n", " │ ", " ").boxed(" ║ ", "╠═══╪═══╬═══╣\n"),
    style("@\n", "　", "・").within("数独 第５問\n", ""),
    style("@\n", "", "[ ]").given("[@]"),
    style("@\n", " ", ".").given("\x1b[1m@\x1b[0m"),
    style("@\n", ",", "").boxed(",,", ",,,,,,,,,,\n"),
    style("@\n", ",", "0").within("1,2,3,4,5,6,7,8,9\n", ""),
    style("№,@\n", ",", "").given("@.0").within(",A,B,C,D,E,F,G,H,I\n", ""),
    style("№;@\n", ";", "").given("@E+00").within("Row;1;2;3;4;5;6;7;8;9\n", ""),
    style("@", "", ".").within("[7] ", " (11.7/1.2/1.2)\n"),
    style("|@|\n", "|", " ").within("| | | | | | | | | |\n|-|-|-|-|-|-|-|-|-|\n", ""),
    style(" [№,]  @\n", "  ", "0").within("  [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8] [,9]\n", ""),
    style("r№ @\n", "", ".").boxed(" ", "").within("   abc def ghi\n", ""),
    style("  \"@\",\n", "", " ").within("[\n", "]\n"),
    style("{@},", ",", "'.'").given("'@'").within("char[][] board = {", "};\n"),
    style("@\\n", "", ".").within("'", "'\n"),
    style("@/", "", ".").within("", "\n"),
    style("@", "", " ").within("", "\n"),
    style("@", "", "0").within("https://example.org/play?grid=", "&level=2\n"),
    style("@", "", "0").within("<game id='20090916' data='", "'/>\n"),
    style("@", "", "_").within("#12 0f3a9b20c417\t", "  ED=9.8/1.5 220223\n"),
];

#[test]
fn every_style_is_read_alone_and_twice_over() {
    let (easy, hard) = (sudoku(EASY), sudoku(HARD));
    for style in GENERAL.iter().chain(CLASSIC) {
        assert_reads(&style.write(&easy), &[&easy]);
        assert_reads(&format!("{}\n{}", style.write(&hard), style.write(&easy)), &[&hard, &easy]);
    }
}

#[test]
fn an_empty_row_or_column_keeps_its_place() {
    for (row, col) in [(0, 8), (4, 0), (8, 3)] {
        let blanked = |(place, cell)| {
            if place / 9 == row || place % 9 == col || place % 7 == 0 { '.' } else { cell }
        };
        let puzzle = sudoku(&EASY_SOLVED.char_indices().map(blanked).collect::<String>());
        for style in GENERAL.iter().chain(CLASSIC) {
            assert_reads(&style.write(&puzzle), &[&puzzle]);
        }
    }
}

#[test]
fn every_size_is_read_in_numbers() {
    let mut random = Rng::with_seed(1);
    for size in [4, 6, 8, 10, 12, 16, 25, 49] {
        let puzzle = random_puzzle(Shape::of_size(size).unwrap(), &mut random);
        for style in GENERAL {
            assert_reads(&style.write(&puzzle), &[&puzzle]);
        }
    }
}

#[test]
fn margins_and_notes_are_no_part_of_a_sheet() {
    let mut random = Rng::with_seed(4);
    for size in [6, 9, 12, 16] {
        let puzzle = random_puzzle(Shape::of_size(size).unwrap(), &mut random);
        let from_b2 = format!("{}\n{}", ",".repeat(size), style(",@\n", ",", "").write(&puzzle));
        assert_reads(&from_b2, &[&puzzle]);
    }
    for puzzle in [sudoku(EASY), sudoku(HARD)] {
        let sheet = style("@,,\n", ",", "").write(&puzzle);
        assert_reads(&sheet.replacen('\n', "easy\n", 1), &[&puzzle]);
    }
}

#[test]
fn rows_in_strings_may_share_a_line_with_a_bracket() {
    let text = "s = (\"1000\"\n\"0020\"\n\"0300\"\n\"0004\")";
    assert_reads(text, &[&sudoku("1.....2..3.....4")]);
}

#[test]
fn symbols_are_told_from_the_puzzle() {
    let mut random = Rng::with_seed(2);
    let alphabets = [
        "ABCDEFGHI",
        "ADLOPRSWY",
        "123456789ABC",
        "123456789ABCDEFG",
        "123456789abcdefg",
        "0123456789ABCDEF",
        "ABCDEFGHIJKLMNOP",
        "ABCDEFGHIJKLMNOPQRSTUVWXY",
    ];
    for alphabet in alphabets {
        let puzzle = random_puzzle(Shape::of_size(alphabet.len()).unwrap(), &mut random);
        let name = |digit: u8| alphabet[usize::from(digit) - 1..][..1].to_owned();
        for style in
            [COMPACT, COMPACT.boxed("|", "---\n"), style("@", "", "."), style("@\n", ",", "")]
        {
            let text = style.write_in(&puzzle, name);
            assert_reads(&text, &[&puzzle]);
            let entry = Reader::new().read(&text).next().unwrap().unwrap();
            let names = (1..=alphabet.len() as u8).map(|digit| entry.symbols().name(digit));
            assert_eq!(names.collect::<String>(), alphabet);
        }
    }
}

#[test]
fn wide_digits_and_any_line_end_change_nothing() {
    let text = format!("\u{feff}{}", SPACED.write(&sudoku(EASY)));
    let widen = |next: char| {
        next.to_digit(10).and_then(|digit| char::from_u32(0xff10 + digit)).unwrap_or(next)
    };
    for text in
        [text.chars().map(widen).collect(), text.replace('\n', "\r"), text.replace('\n', "\r\n")]
    {
        assert_reads(&text, &[&sudoku(EASY)]);
    }
}

#[test]
fn boxes_lie_as_they_are_drawn_or_stated() {
    let high = Shape::with_boxes(3, 2).unwrap();
    let puzzle = random_puzzle(high, &mut Rng::with_seed(3));
    for style in [COMPACT.boxed("|", ""), COMPACT.boxed("", "\n"), COMPACT.within("3\n2\n", "")] {
        assert_reads(&style.write(&puzzle), &[&puzzle]);
    }
    // Where every cell is framed, the boxes' lines are those that differ.
    let frames = [
        style("┃ @ ┃\n┠───┼───╂───┨\n", " │ ", ".").boxed(" ┃ ", ""),
        style("║ @ ║\n", " │ ", " ").boxed(" ║ ", "╠═══╪═══╬═══╣\n"),
        style("|| @ ||\n", " | ", ".").boxed(" || ", ""),
        style("| @ |\n", " : ", ".").boxed(" | ", ""),
    ];
    for style in frames {
        assert_reads(&style.write(&puzzle), &[&puzzle]);
    }
    for (light, heavy) in [("├───┼───┤\n", "┝━━━┿━━━┥\n"), ("+---+---+\n", "+===+===+\n")]
    {
        let text = style("| @ |\n~", " | ", ".").boxed("", "=").write(&puzzle);
        assert_reads(&text.replace("~=", "!").replace('~', light).replace('!', heavy), &[&puzzle]);
    }
    let bare = COMPACT.write(&puzzle);
    assert_eq!(read_with(Reader::new().shape(high), &bare), [Ok(puzzle)]);
    let assumed = Reader::new().read(&bare).next().unwrap().unwrap();
    assert!(assumed.has_assumed_boxes() && assumed.sudoku().shape().boxes() == Some((2, 3)));
}

#[test]
fn sixteen_cells_are_a_small_puzzle_or_a_row() {
    let (sparse, rich) = ("1.....2..3.....4", "12..34....12..34");
    assert_reads(
        &format!("{sparse}\n{rich}\n{sparse}\n"),
        &[&sudoku(sparse), &sudoku(rich), &sudoku(sparse)],
    );
    let square = format!("{sparse}\n").repeat(16);
    assert_eq!(
        read_with(Reader::new().layout(Layout::Line), &square),
        vec![Ok(sudoku(sparse)); 16]
    );
    assert_reads(
        &format!("{sparse}\n{}", "................\n".repeat(15)),
        &[&sudoku(&format!("{sparse:.<256}"))],
    );
}

#[test]
fn a_solution_beside_its_puzzle_is_not_another_puzzle() {
    let (easy, solved, hard) = (sudoku(EASY), sudoku(EASY_SOLVED), sudoku(HARD));
    let list = style("[@],", ",", "0").within("[", "]");
    let texts = [
        format!("puzzle,solution,clues\n{EASY},{EASY_SOLVED},30\n"),
        format!("{EASY_SOLVED}\t{EASY}\n"),
        format!("Solution: {EASY_SOLVED}\n{EASY}\n"),
        format!(
            "{{\n\"solution\": {},\n\"value\": {}\n}}\n",
            list.write(&solved),
            list.write(&easy)
        ),
        format!("Puzzle: {EASY}\nSolution: {EASY_SOLVED}\n"),
        format!("{}\nAnswer\n{}", SPACED.write(&easy), SPACED.write(&solved)),
        format!("{{\"puzzle\": {}, \"solution\": {}}}\n", list.write(&easy), list.write(&solved)),
    ];
    for text in texts {
        assert_reads(&format!("{HARD}\n\n{text}{HARD}"), &[&hard, &easy, &hard]);
    }
    assert_reads(&format!("Solution: {EASY_SOLVED}\n{HARD}"), &[&solved, &hard]);
    // With nothing to say so, a full grid is a puzzle like any other.
    assert_reads(&format!("{EASY}\n{EASY_SOLVED}"), &[&easy, &solved]);
}

#[test]
fn a_game_in_progress_is_one_puzzle() {
    let (easy, later) = (sudoku(EASY), sudoku(&EASY.replacen('.', "4", 1)));
    let [puzzle, state] = [&easy, &later].map(|grid| COMPACT.write(grid));
    assert_reads(&format!("#A Anon\n[Puzzle]\n{puzzle}[State]\n{state}"), &[&easy]);
    let starred =
        style(" |@|\n", "", ".").boxed("|", " |---+---+---|\n").within(" *---*\n", " *---*\n\n");
    assert_reads(&(starred.write(&easy) + &starred.write(&later)), &[&easy]);
    assert_reads(&(puzzle + &state), &[&easy, &later]);
}

#[test]
fn a_pause_lets_out_whole_grids_only() {
    let mut reader = Reader::new();
    for (row, line) in (1..).zip(SPACED.write(&sudoku(EASY)).lines()) {
        reader.push_line(line);
        assert!(reader.pop().is_none());
        reader.pause();
        assert_eq!(reader.pop().is_some(), row == 9);
    }
    reader.push_line("1 0 0 0 0 0 0 0 2");
    reader.finish();
    let cause = reader.pop().unwrap().unwrap_err().to_string();
    assert!(cause.contains("the grid ends after 1 of its 9 rows"), "{cause}");
}
