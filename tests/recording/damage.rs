//! A trace that is broken off opens; one that is damaged gets its line and cause.

use backtrail::trace::{Notice, Reader, Recorder, Trace};
use backtrail::{Learning, Search};
use fastrand::Rng;

use crate::{queens, read, record};

fn whole() -> String {
    record(&mut queens(4).search(), Recorder::new(vec![]), Search::count)
}

#[test]
fn a_trace_broken_off_anywhere_opens_up_to_its_last_whole_line() {
    let text = whole();
    for length in text.find('\n').unwrap()..text.len() - 1 {
        let trace = read(&text[..length]).unwrap();
        let whole_nodes =
            text[..length].lines().filter(|l| l.contains("\"node\"") && l.ends_with('}')).count();
        assert_eq!((trace.nodes().len(), trace.notice()), (whole_nodes, Some(Notice::Unfinished)));
    }
}

#[test]
fn windows_line_ends_and_a_byte_order_mark_do_no_harm() {
    let trace = read(&format!("\u{feff}{}\r\n", whole().replace('\n', "\r\n"))).unwrap();
    assert_eq!(
        (trace.nodes().len(), trace.notice()),
        (read(&whole()).unwrap().nodes().len(), None)
    );
}

#[test]
fn damage_gets_its_line_and_cause() {
    let error = |from: &str, to: &str| read(&whole().replacen(from, to, 1)).unwrap_err();
    assert_eq!(read("").unwrap_err(), "line 1: the file is empty");
    assert_eq!(read("5 3 0\n").unwrap_err(), "line 1: this is not a backtrail trace");
    assert!(
        error("\"version\":2", "\"version\":3").starts_with("line 1: the trace is of version 3")
    );
    assert_eq!(error("\"id\":1,", "\"id\":7,"), "line 4: node 7 stands where node 1 should");
    assert_eq!(
        error("\"parent\":0", "\"parent\":5"),
        "line 4: its parent, node 5, is not on the current branch"
    );
    assert_eq!(error("\"rule\":", "\"rule\":9"), "line 5: it names rule 90, and there is none");
    assert_eq!(error("\"=\",0]", "\"=\",9]"), "line 4: q[0] = 9 leaves it no value");
    assert_eq!(error("\"id\":1,", "\"id\":1;"), "line 4: expected `,` or `}`, at column 22");
    assert!(read(&whole().repeat(2)).is_err());
}

#[test]
fn a_line_that_was_right_before_is_refused_out_of_place() {
    let text = whole();
    let mut lines: Vec<&str> = text.lines().collect();
    let failure = lines.iter().position(|line| line.contains("\"failure\"")).unwrap();
    lines.insert(failure, lines[failure]);
    let expected = format!("line {}: it belongs to no node", failure + 2);
    assert_eq!(read(&lines.join("\n")).unwrap_err(), expected);
}

#[test]
fn no_mutation_panics() {
    let (text, mut refused) = (whole().into_bytes(), 0);
    for seed in 0..3000 {
        let (rng, mut bytes) = (&mut Rng::with_seed(seed), text.clone());
        let place = rng.usize(..bytes.len());
        bytes.splice(
            place..place + rng.usize(..2),
            rng.choice([&b"9"[..], b"-", b"\n", b"\xff", b"0", b"99999999999"]).unwrap().to_vec(),
        );
        match Reader::new(&bytes[..]).and_then(Trace::read) {
            Ok(trace) => {
                assert!(trace.cursor().unwrap().go_to(trace.nodes().len() - 1).node().is_some())
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 2000);
}

#[test]
fn unknown_fields_and_lines_are_skipped_but_version_1_has_no_such_lines() {
    let later = whole().replacen(
        "{\"type\":\"node\"",
        "{\"type\":\"mood\",\"is\":[1]}\n{\"colour\":3,\"type\":\"node\"",
        1,
    );
    assert_eq!(
        read(&later).unwrap().show().to_string(),
        read(&whole()).unwrap().show().to_string()
    );
    let earlier = later.replacen("\"version\":2", "\"version\":1", 1);
    assert_eq!(read(&earlier).unwrap_err(), "line 3: version 1 has no such type of line");
}

#[test]
fn a_clause_must_be_learnt_before_it_is_used() {
    let text =
        record(queens(6).search().learning(Learning::On), Recorder::new(vec![]), Search::count);
    let without: Vec<&str> = text.lines().filter(|line| !line.contains("\"learnt\"")).collect();
    assert!(read(&text).is_ok());
    assert!(read(&without.join("\n")).unwrap_err().contains("it names the clause of node"));
}
