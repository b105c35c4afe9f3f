//! Arguments and the environment.

use crate::command::{backtrail, run, sudoku};
use crate::puzzles::EASY;

#[test]
fn the_version_names_the_kernel() {
    for kernel in ["portable", "off"] {
        run(backtrail("--version").env("BACKTRAIL_KERNEL", kernel), "")
            .expect(0, &format!("backtrail {} (kernel: {kernel})\n", env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn an_unknown_kernel_is_refused() {
    for arguments in ["--version", "sudoku solve"] {
        run(backtrail(arguments).env("BACKTRAIL_KERNEL", "mmx"), EASY).expect(2, "").says("mmx");
    }
}

#[test]
fn a_bad_option_is_named() {
    let options =
        ["--output xml", "--strategy best", "--threads 0", "--time-limit soon", "--first --all"];
    for option in options {
        sudoku(&format!("solve {option}"), EASY)
            .expect(2, "")
            .says(option.split(' ').next().unwrap());
    }
    run(&mut backtrail(""), "").expect(2, "").says("Usage:");
}
