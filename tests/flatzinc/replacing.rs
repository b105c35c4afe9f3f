//! A report, a trace or a page takes the place of an old file only once it is complete.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::run::{Folder, Ran, queens};

/// Commands that write the file named next, and what a whole one ends with.
const WRITERS: [(&str, &str); 6] = [
    ("solve q.fzn --report", "\"objective\":null}\n"),
    ("solve q.fzn --record", "\"answered\"}\n"),
    ("solve q.fzn --html", "</html>\n"),
    ("sudoku solve s.txt --record", "\"exhausted\"}\n"),
    ("trace view t.jsonl -o", "</html>\n"),
    ("trace view t.jsonl t.jsonl -o", "</html>\n"),
];

fn folder() -> Folder {
    let files = [("q.fzn", &*queens(4, "satisfy")), ("s.txt", "1234341221434..."), ("old", "old")];
    let folder = Folder::with(&files);
    folder.out("solve q.fzn --record t.jsonl");
    folder
}

impl Folder {
    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs a script in which `$0` is the command.
    fn shell(&self, script: &str) -> Ran {
        let mut shell = self.command("sh", "-c");
        shell.args([script, env!("CARGO_BIN_EXE_backtrail")]).output().unwrap().into()
    }

    #[track_caller]
    fn assert_untouched(&self) {
        assert_eq!((&*self.text("old"), fs::read_dir(&self.0).unwrap().count()), ("old", 4));
    }
}

#[test]
fn a_file_that_cannot_be_created_costs_no_other() {
    let folder = folder();
    for flags in [
        "--report old --html nowhere/page",
        "--report old --record new --html nowhere/page",
        "--report nowhere/report --record old",
        "--report new --record old --html .",
        "--report old --record old",
        "--report new --html new",
    ] {
        assert_eq!(folder.run(&format!("solve q.fzn {flags}")).code, 2, "{flags}");
        folder.assert_untouched();
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = folder();
    for (command, _) in WRITERS {
        let ran = folder.shell(&format!("trap '' XFSZ; ulimit -f 0; $0 {command} old"));
        assert!(ran.code != 0 && ran.err.contains("cannot write old: File too"), "{}", ran.err);
        folder.assert_untouched();
    }
}

#[test]
fn a_report_that_fails_costs_no_trace() {
    let folder = folder();
    assert_eq!(folder.run("solve q.fzn --report /dev/full --record old").code, 2);
    assert_eq!(folder.text("old"), folder.text("t.jsonl"));
}

#[test]
fn links_are_followed_and_permissions_kept() {
    let folder = folder();
    let path = |name| folder.0.path().join(name);
    fs::create_dir(path("links")).unwrap();
    symlink("../old", path("links/old")).unwrap();
    symlink("../new", path("links/dangling")).unwrap();
    for (command, end) in WRITERS {
        fs::write(path("old"), "old").unwrap();
        fs::set_permissions(path("old"), Permissions::from_mode(0o640)).unwrap();
        for (link, file) in [("links/old", "old"), ("links/dangling", "new")] {
            folder.out(&format!("{command} {link}"));
            assert!(path(link).is_symlink() && folder.text(file).ends_with(end), "{command}");
        }
        assert_eq!(fs::metadata(path("old")).unwrap().permissions().mode() & 0o777, 0o640);
        fs::remove_file(path("new")).unwrap();
    }
}

#[test]
fn a_pipe_or_a_descriptor_is_written_to_and_not_replaced() {
    let folder = folder();
    let page = folder.out("trace view t.jsonl -o -");
    for (script, expected) in [
        ("view /dev/stdout", page.clone()),
        ("{ echo a; view /dev/stdout; echo z; } > log; cat log", format!("a\n{page}z\n")),
        (
            "echo a > log; exec 3>> log; view /dev/fd/3; echo z >&3; cat log",
            format!("a\n{page}z\n"),
        ),
        ("mkfifo pipe; cat pipe & view pipe; wait; test -p pipe", page.clone()),
    ] {
        let ran = folder.shell(&format!("view() {{ $0 trace view t.jsonl -o $1; }}; {script}"));
        assert!(ran.code == 0 && ran.out == expected, "{script}: {}", ran.err);
    }
}

#[test]
fn a_search_that_is_killed_leaves_the_old_files() {
    let endless = queens(30, "satisfy");
    let folder = Folder::with(&[("q.fzn", &endless), ("a", "old"), ("b", "old"), ("c", "old")]);
    let mut solve = folder.backtrail("solve q.fzn -a --report a --record b --html c");
    let mut child = solve.stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    kill(Pid::from_raw(child.id() as i32), Signal::SIGKILL).unwrap();
    child.wait().unwrap();
    assert_eq!(["a", "b", "c"].map(|name| folder.text(name)), ["old"; 3]);
}
