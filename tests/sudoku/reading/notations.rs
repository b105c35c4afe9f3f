//! Pencilmarks, jigsaws, killers and game IDs.

use backtrail::sudoku::{Cell, Digits, Variant};

use super::*;

const EMPTY: &str = "................";

fn cage(sum: u32, cells: &[Cell]) -> Variant {
    Variant::Cage { cells: cells.into(), sum: Some(sum) }
}

fn with(puzzle: Sudoku, variants: impl IntoIterator<Item = Variant>) -> Sudoku {
    puzzle.with_variants(variants).unwrap()
}

#[test]
fn blanks_side_by_side_make_no_map_of_regions() {
    let grids = ["0142\n4031\n1023\n2014\n", "4020\n0043\n3010\n0032\n"];
    let [first, second] = grids.map(|grid| sudoku(&grid.replace('\n', "")));
    assert_reads(&grids.join("\n"), &[&first, &second]);
    assert_reads(&grids.join("\n").replace('0', "x"), &[&first, &second]);
}

#[test]
fn neither_a_wall_after_a_label_nor_a_longer_rule_shapes_the_boxes() {
    let cell = |row: usize, col| if row == col { row + 1 } else { 0 }.to_string();
    let rows = (0..12).map(|row| Vec::from_iter((0..12).map(|col| cell(row, col))).join(","));
    let puzzle: Sudoku = Vec::from_iter(rows.clone()).join("\n").parse().unwrap();
    let labelled = rows.clone().zip('A'..).map(|(row, label)| format!("{label} | {row}\n"));
    assert_reads(&String::from_iter(labelled), &[&puzzle]);
    let rule = |row: usize| if row % 3 == 2 { "-".repeat(20 + row) + "\n" } else { String::new() };
    let ruled = rows.enumerate().map(|(at, row)| format!("{row}\n{}", rule(at)));
    assert_reads(&String::from_iter(ruled), &[&puzzle]);
}

#[test]
fn a_row_of_pencilmarks_is_no_small_puzzle() {
    for (size, cell) in [(4, "1234"), (4, "1.3."), (6, "123456"), (6, ".2345."), (9, "1256")] {
        let digits: Digits =
            cell.bytes().filter(u8::is_ascii_digit).map(|own| own - b'0').collect();
        let puzzle = sudoku(&".".repeat(size * size)).with_pencilmarks(vec![digits; size * size]);
        assert_reads(&(vec![cell; size].join(" ") + "\n").repeat(size), &[&puzzle.unwrap()]);
    }
}

#[test]
fn pencilmarks_are_read_as_groups_or_by_position() {
    // Each blank may be its own digit or the next.
    let marks: Vec<Digits> = (EASY.bytes().zip(EASY_SOLVED.bytes()))
        .map(|(given, digit)| (given, digit - b'0'))
        .map(|(given, digit)| {
            [digit, if given == b'.' { digit % 9 + 1 } else { digit }].into_iter().collect()
        })
        .collect();
    let puzzle = sudoku(EASY).with_pencilmarks(marks.clone()).unwrap();
    let write = |cell: &dyn Fn(&Digits) -> String, between_cells: &str, between_rows: &str| {
        let rows =
            marks.chunks(9).map(|row| row.iter().map(cell).collect::<Vec<_>>().join(between_cells));
        rows.collect::<Vec<_>>().join(between_rows)
    };
    let group = |marks: &Digits| marks.iter().map(|digit| digit.to_string()).collect::<String>();
    let marked =
        |marks: &Digits| format!("{}{}", if marks.len() == 1 { "u" } else { "*" }, group(marks));
    let by_position = |marks: &Digits| {
        (1..=9)
            .map(|digit| if marks.contains(digit) { char::from(b'0' + digit) } else { '.' })
            .collect()
    };
    let texts = [
        write(&group, "   ", "\n"),
        write(&marked, " ", "\n"),
        write(&by_position, "", ""),
        write(&by_position, "", "\n"),
        write(&by_position, " ", "\n"),
    ];
    for text in texts {
        assert_reads(&format!("{HARD}\n{text}"), &[&sudoku(HARD), &puzzle]);
        let digits = text.match_indices(char::is_numeric).step_by(13);
        for ((at, _), typo) in digits.zip(["O", "l", "Z", "q", "é"].iter().cycle()) {
            let found = read(&format!("{HARD}\n{}{typo}{}", &text[..at], &text[at + 1..]));
            let is_refused = found.len() > 1 && found[1..].iter().all(Result::is_err);
            assert!(is_refused, "with {typo} at {at} of:\n{text}");
        }
    }
}

#[test]
fn a_hodoku_line_has_placed_digits_and_deleted_candidates() {
    let mut marks = [Digits::up_to(9); 81];
    marks[3] = marks[3] - Digits::from_iter([2]);
    let puzzle = sudoku(&EASY.replacen('.', "4", 1)).with_pencilmarks(marks).unwrap();
    assert_reads(&format!(":0002:6:{}:214::614:", EASY.replacen('.', "+4", 1)), &[&puzzle]);
}

#[test]
fn regions_follow_their_givens() {
    let (givens, map) = ("1.....2..3......", "AAABCABBCCDBCDDD");
    let jigsaw = with(sudoku(givens), [Variant::jigsaw(map.chars())]);
    assert_reads(&format!("{givens} {map}"), &[&jigsaw]);
    assert_reads("1...\n..2.\n.3..\n....\n\nAAAB\nCABB\nCCDB\nCDDD\n", &[&jigsaw]);
    assert_refused(
        &format!("{givens} AAAACABBCCDBCDDD"),
        "1: a region has 4 cells, but the one at r1c1 has 5",
    );
}

#[test]
fn a_killer_is_pointers_or_numbers_or_a_map_with_sums() {
    let cages = [cage(12, &[(0, 0), (0, 1), (1, 0)]), cage(7, &[(0, 2), (1, 1)])];
    let rest = (1..=7).map(|row| cage(45, &(0..9).map(|col| (row + 1, col)).collect::<Vec<_>>()));
    let killer = with(Sudoku::empty(), cages.into_iter().chain(rest));
    let pointers = format!("C<7000000^'0000000{}", "j<<<<<<<<".repeat(7));
    assert_reads(&pointers, &[&killer]);
    assert_refused(&pointers.replacen('C', ">", 1), "1: '<' at r1c2 closes a circle");
    assert_refused(&pointers.replacen('C', "^", 1), "1: '^' at r1c1 points off the grid");

    let cages = [cage(3, &[(0, 0), (0, 1)]), cage(7, &[(0, 2), (0, 3)])];
    let diagonals = [Variant::FallingDiagonal, Variant::RisingDiagonal];
    let numbers = format!("2x2:d:k:768:768:1793:1793:{}", "0:".repeat(12));
    assert_reads(&numbers, &[&with(sudoku(EMPTY), cages.into_iter().chain(diagonals))]);

    let map = "AABB\nCCaa\nDDEE\nFFGG\n\nA = 3  B = 7\nC=7, a=3\nD = 5 E = 5 F = 5\n";
    let sums = [3, 7, 7, 3, 5, 5, 5, 5].into_iter().enumerate();
    let cages = sums.map(|(index, sum)| {
        cage(sum, &[(index / 2, index % 2 * 2), (index / 2, index % 2 * 2 + 1)])
    });
    assert_reads(&format!("{map}G = 5"), &[&with(sudoku(EMPTY), cages)]);
    assert_refused(map, "1: this is a map of cages, but no `G = sum` follows it");
    assert_refused(&format!("{map}g = 5"), "9: cage g is not on the map");
}

#[test]
fn a_solo_id_has_gaps_walls_and_sums() {
    let givens = sudoku(".2....31.......4");
    assert_reads("2x2:a2d3_1g4", &[&givens]);
    assert_reads(
        "2x2x:a2d3_1g4",
        &[&with(givens.clone(), [Variant::FallingDiagonal, Variant::RisingDiagonal])],
    );
    // Each row is a region: twelve open edges across, and then only walls.
    let rows = "l____________";
    let jigsaw = Variant::jigsaw("AAAABBBBCCCCDDDD".chars());
    assert_reads(&format!("4j:a2d3_1g4,{rows}"), &[&with(givens, [jigsaw])]);
    let cages = (0..4).map(|row| cage(10, &[0, 1, 2, 3].map(|col| (row, col))));
    assert_reads(&format!("2x2k:p,{rows},10c10c10c10c"), &[&with(sudoku(EMPTY), cages)]);

    assert_refused("2x2:a2d3_1g", "1: the ID has 15 cells, but a 4×4 grid has 16");
    assert_refused("4j:p,l___", "1: the walls of the ID do not fit");
    assert_refused("2x2k:p", "1: the ID lacks its cages");
    assert_refused("3x3#12345", "1: this is a seed");
}

#[test]
fn a_candidate_in_the_wrong_place_is_a_typo() {
    let marks = "1.3.5.7.9".repeat(81);
    assert_refused(&marks.replacen('3', "4", 1), "1: r1c1 is \"1.4.5.7.9\"");
    assert_refused(&marks.replacen('3', "A", 1), "1: r1c1 is \"1.A.5.7.9\"");
}
