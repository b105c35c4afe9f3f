//! What users stored with a release still opens. The fixtures were made with it, and never change;
//! that of a trace is tested in `tests/recording`.

use crate::command::{backtrail, run, sudoku};

#[test]
fn a_puzzle_file_of_version_1_is_solved() {
    let solution = "1 4 2 3 5 6\n5 6 3 2 1 4\n3 2 1 4 6 5\n4 5 6 1 2 3\n2 3 5 6 4 1\n6 1 4 5 3 2\n";
    sudoku("solve tests/cli/fixtures/puzzle-1.toml", "").expect(0, solution).says_nothing();
}

#[test]
fn a_puzzle_file_of_version_2_is_read_whole() {
    let (path, stored) =
        ("tests/cli/fixtures/puzzle-2.toml", include_str!("fixtures/puzzle-2.toml"));
    let solution = "142356563214321465456123235641614532\n";
    sudoku(&format!("solve {path} --output line"), "").expect(0, solution).says_nothing();
    let rewritten = stored.replace("version = 2", "version = 3");
    sudoku(&format!("convert {path}"), "").expect(0, &rewritten);
}

#[test]
fn reports_of_version_1_are_combined() {
    let reports = "tests/cli/fixtures/report-1-part-1.json tests/cli/fixtures/report-1-part-2.json";
    let best = "x1 = 5;\nx2 = 3;\nx3 = 1;\nx4 = 6;\nx5 = 4;\nx6 = 2;\n----------\n==========\n";
    run(&mut backtrail(&format!("combine {reports}")), "").expect(0, best).says_nothing();
}
