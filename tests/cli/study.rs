//! `--record`, `--html` and `--profile`.

use std::fs::{self, File};

use backtrail::Limit;
use backtrail::trace::{Ending, Level, Notice, Trace};
use tempfile::TempDir;

use crate::command::{Outcome, backtrail, run, sudoku};
use crate::puzzles::*;

/// A folder to run the command in, where the file `old` must stay as it is.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.path("old"), EASY).unwrap();
        folder
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = backtrail(&format!("sudoku {arguments}"));
        command.current_dir(&self.0);
        command
    }

    fn sudoku(&self, arguments: &str, input: &str) -> Outcome {
        run(&mut self.command(arguments), input)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn trace(&self) -> Trace {
        Trace::open(self.path("trace")).unwrap()
    }

    #[track_caller]
    fn assert_has_page(&self) {
        assert!(self.text("page").trim_end().ends_with("</html>"));
    }

    #[track_caller]
    fn assert_untouched(&self) {
        assert_eq!(self.text("old"), EASY);
        assert!(!self.path("new").exists());
    }
}

#[test]
fn the_search_that_is_kept_is_the_one_that_answers() {
    let folder = Folder::new();
    let (clashing, unsolvable) = (clashing(), unsolvable());
    let cases = [
        ("", HARD),
        ("", TWO_WAYS),
        ("", &clashing),
        ("", &unsolvable),
        ("--first --strategy naive", EASY),
        ("--strategy forward --threads 4", EASY),
        ("--all", &clashing),
    ];
    for (options, puzzle) in cases {
        let solve = format!("solve --output json {options}");
        let plain = sudoku(&solve, puzzle);
        let answer: serde_json::Value = serde_json::from_str(&plain.stdout).unwrap();
        folder
            .sudoku(&format!("{solve} --record trace --html page --profile"), puzzle)
            .expect(plain.code, &plain.stdout)
            .says(&format!("nodes      {}\n", answer["nodes"]));
        let trace = folder.trace();
        assert_eq!(trace.nodes().len(), answer["nodes"], "{options} {puzzle}");
        assert_eq!(trace.notice(), None);
        folder.assert_has_page();
    }
}

#[test]
fn a_count_and_a_list_are_recorded_too() {
    let folder = Folder::new();
    for command in ["count", "solve --all"] {
        let arguments = format!("{command} --record trace --record-level decisions");
        assert_eq!(folder.sudoku(&arguments, TWO_WAYS), sudoku(command, TWO_WAYS));
        let (level, end) = (folder.trace().header().level, folder.trace().end().unwrap());
        assert_eq!((level, end.solutions, end.ending), (Level::Decisions, 2, Ending::Exhausted));
    }
}

#[test]
fn the_cap_cuts_the_files_but_not_the_search() {
    let folder = Folder::new();
    for (cap, bytes) in [("30000", 30_000), ("50kB", 50_000), ("0.1M", 100_000), ("64KiB", 65_536)]
    {
        folder
            .sudoku(&format!("solve --record trace --html page --record-cap {cap}"), HARD)
            .expect(0, &lines(&[HARD_SOLVED]))
            .says("trace: the trace was cut")
            .says("page: the trace was cut");
        assert_eq!(folder.trace().notice(), Some(Notice::Cut));
        assert!(folder.text("trace").len().abs_diff(bytes) < 300, "{cap}");
    }
}

#[test]
fn a_search_goes_on_when_its_page_is_full() {
    let folder = Folder::new();
    let count = "count --limit 120000 --html page --record-level decisions";
    folder.sudoku(count, &empty()).expect(3, "120000+\n").says("note: page: ");
    folder.assert_has_page();
}

#[test]
fn what_is_not_one_puzzle_touches_no_file() {
    let folder = Folder::new();
    let batch = lines(&[EASY, HARD]);
    let cases = [
        ("--record old --html new", &*batch, "", "<stdin>:2: --record, --html and --profile take"),
        ("--profile", &batch, "", "take one puzzle"),
        ("--record new old old", "", "", "old:1: --record"),
        ("--record old", &lines(&[&EASY[1..], EASY]), "", "<stdin>:1: "),
        ("--record old --html new", &EASY[1..], "malformed\n", "80 cells"),
        ("--record old --html new missing", "", "", "missing: "),
    ];
    for (options, input, stdout, message) in cases {
        folder.sudoku(&format!("solve {options}"), input).expect(2, stdout).says(message);
        folder.assert_untouched();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_output_overwrites_an_input_or_another_output() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("old", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("old"), folder.path("hard")).unwrap();
    let cases = [
        ("old --record ./old", "also an input"),
        ("old --record new --html soft", "also an input"),
        ("soft --html hard", "also an input"),
        ("--record old --html hard", "a file each"),
        ("--record new --html ./new", "a file each"),
        ("--record old --html nowhere/page", "cannot write nowhere/page"),
    ];
    for (options, message) in cases {
        folder.sudoku(&format!("solve {options}"), EASY).expect(2, "").says(message);
        folder.assert_untouched();
    }

    let old = || File::options().read(true).append(true).open(folder.path("old")).unwrap();
    let redirected = [
        folder.command("solve --record old").stdin(old()).output(),
        folder
            .command("solve --record out old")
            .stdout(File::create(folder.path("out")).unwrap())
            .output(),
    ];
    for output in redirected.map(Result::unwrap) {
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains("it is also"));
        folder.assert_untouched();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_costs_neither_the_answer_nor_the_other_file() {
    let folder = Folder::new();
    for options in ["--record /dev/full --html page", "--record trace --html /dev/full"] {
        folder
            .sudoku(&format!("solve {options}"), HARD)
            .expect(2, &lines(&[HARD_SOLVED]))
            .says("cannot write /dev/full: No space");
    }
    folder.assert_has_page();
    assert_eq!(folder.trace().notice(), None);
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_whole_files() {
    let folder = Folder::new();
    fs::write(folder.path("endless"), endless_for_naive()).unwrap();
    let solve = "solve endless --strategy naive --record trace --html page --record-cap 1MB";
    let child = folder.command(solve).spawn().unwrap();
    while !fs::metadata(folder.path("trace")).is_ok_and(|trace| trace.len() > 0) {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    crate::command::press_ctrl_c(&child);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert_eq!(folder.trace().end().unwrap().ending, Ending::Stopped(Limit::Cancelled));
    folder.assert_has_page();
}

#[test]
fn a_bad_option_is_named() {
    let folder = Folder::new();
    let sizes = ["0", "-1", "MB", "5x", "nan", "inf"];
    let sizes = sizes.map(|size| format!("--record-cap={size} --record new"));
    let options = [
        "--record new --trace",
        "--html new --trace",
        "--profile --trace",
        "--record -",
        "--record-cap 1MB",
        "--record-level decisions --profile",
    ];
    for option in options.into_iter().chain(sizes.iter().map(String::as_str)) {
        let name = option.split([' ', '=']).next().unwrap();
        folder.sudoku(&format!("solve {option}"), EASY).expect(2, "").says(name);
        folder.assert_untouched();
    }
}
