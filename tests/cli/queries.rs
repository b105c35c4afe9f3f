//! `backtrail trace …`

use std::fs;
use std::path::PathBuf;

use backtrail::trace::{Level, Recorder};
use backtrail::{Model, Search, Strategy, all_different};

use crate::command::{Outcome, backtrail, run};

fn square(size: usize, recorder: Recorder<Vec<u8>>) -> Vec<u8> {
    let mut model = Model::new();
    let square = model.grid(size, size, 1..=size as i64);
    for line in square.rows().chain(square.cols()) {
        model.rule(line.name(), all_different(&line));
    }
    model.search().strategy(Strategy::Forward).record_with(recorder, Search::first).1.unwrap()
}

fn small() -> Vec<u8> {
    square(2, Recorder::new(vec![]))
}

/// Runs `backtrail trace ARGUMENTS` on `input`, among the files of [`file`].
fn trace(arguments: &str, input: &[u8]) -> Outcome {
    run(backtrail(&format!("trace {arguments}")).current_dir(env!("CARGO_TARGET_TMPDIR")), input)
}

fn file(name: &str, content: &[u8]) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, content).unwrap();
    path
}

const READERS: [&str; 6] =
    ["show -", "stats -", "why - r1c1=1", "why-not - 1221", "export -", "view - -o -"];

#[test]
fn each_command_answers() {
    file("same.jsonl", &small());
    file("answer.txt", b"11\n22\n");
    for (arguments, start) in [
        ("show - --depth 0", "#0 root\n  … 1 node, 0 failures, 1 solution\n"),
        ("show - --node 1", "#1 r1c1 = 1\n"),
        ("stats -", "nodes      2\n"),
        ("stats - --json", r#"{"nodes":2,"failures":0,"solutions":1,"max_depth":1,"#),
        ("why - r1c2!=1", "#1 r1c2 ≠ 1: row 1 has 1 at r1c1\n  #1 r1c1 = 1: decided\n"),
        ("why - r1c2 > -1 --node 0", "r1c2 ≥ 0: r1c2 was declared as {1, 2}\n"),
        ("why-not - r1c1=1 r1c2=2", "The search found this answer, at #1.\n"),
        ("why-not - answer.txt", "The answer has r1c2 = 1, which is excluded at #1.\n"),
        ("diff - same.jsonl", "A: 2 nodes"),
        ("export - --format dot", "digraph search {\n"),
    ] {
        let outcome = trace(arguments, &small());
        assert!(outcome.code == 0 && outcome.stdout.starts_with(start), "{arguments}: {outcome:?}");
        outcome.says_nothing();
    }
}

#[test]
fn no_answer_is_1_and_a_bad_question_2() {
    file("larger.jsonl", &square(3, Recorder::new(vec![])));
    for (arguments, code, cause) in [
        ("why - r1c1=2", 1, "never became true"),
        ("why - --node 1", 1, "did not fail"),
        ("why -", 2, "Usage"),
        ("why - r9c9=2", 2, "no variable \"r9c9\""),
        ("show - --node 2", 2, "no node 2"),
        ("why-not - absent.txt", 2, "absent.txt: no such file"),
        ("diff - larger.jsonl", 2, "different variables"),
        ("export - --format png", 2, "png"),
        ("stats absent.jsonl", 2, "absent.jsonl"),
    ] {
        trace(arguments, &small()).expect(code, "").says(cause);
    }
    assert_eq!(trace("why-not - 2112", &small()).code, 1);
    let bare = square(2, Recorder::new(vec![]).level(Level::Decisions));
    trace("why - r1c1=1", &bare).expect(2, "").says("only decisions");
}

#[test]
fn a_broken_off_trace_gets_a_notice_and_a_damaged_one_its_line() {
    let whole = String::from_utf8(small()).unwrap();
    for arguments in READERS {
        let outcome = trace(arguments, &whole.as_bytes()[..whole.len() - 9]);
        assert!(outcome.says("breaks off").code == 0 && !outcome.stdout.is_empty(), "{arguments}");
        let damaged = whole.replace(r#""id":1"#, r#""id":?"#);
        trace(arguments, damaged.as_bytes()).expect(2, "").says("standard input: line 4: ");
    }
}

#[test]
fn view_destroys_neither_its_input_nor_a_page_for_nothing() {
    let (input, page) = (file("viewed.jsonl", &small()), file("viewed.html", b"earlier"));
    trace("view viewed.jsonl -o ./viewed.jsonl", b"").expect(2, "").says("also an input");
    assert_eq!(fs::read(input).unwrap(), small());
    trace("view - -o viewed.html", &[small(), small()].concat()).expect(2, "");
    assert_eq!(fs::read(&page).unwrap(), b"earlier");
    trace("view viewed.jsonl -o viewed.html", b"").expect(0, "").says_nothing();
    assert!(fs::read_to_string(page).unwrap().contains("r2c2"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    use std::io::Write;
    for arguments in READERS {
        let command = || backtrail(&format!("trace {arguments}"));
        let full = fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        run(command().stdout(full), small()).expect(2, "").says("cannot write");

        let mut child = command().spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(&small()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{arguments}");
    }
}

#[test]
fn each_help_has_an_example() {
    for command in ["show", "stats", "why", "why-not", "diff", "export", "view"] {
        let help = trace(&format!("{command} --help"), b"").stdout;
        assert!(help.contains(&format!("Example:\n  backtrail trace {command} ")), "{help}");
    }
}
