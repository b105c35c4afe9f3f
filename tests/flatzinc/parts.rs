//! `--part`, `--report` and `backtrail combine`.

use crate::run::{Folder, Ran, queens};

fn in_three_parts(goal: &str, flags: &str) -> Folder {
    let folder = Folder::with(&[("q.fzn", &queens(8, goal)), ("other.fzn", &queens(7, goal))]);
    for part in 1..=3 {
        folder.out(&format!("solve {flags} --part {part}/3 --report {part}.json q.fzn"));
    }
    folder
}

#[test]
fn counts_add_up_and_the_best_solution_wins() {
    let all = "combine 3.json 1.json 2.json";
    assert_eq!(in_three_parts("satisfy", "--count").out(all), "92\n");
    assert_eq!(in_three_parts("satisfy", "-a").out(all), "92\n");
    assert!(in_three_parts("satisfy", "").out(all).ends_with("]);\n----------\n"));
    for (goal, start) in [("minimize x1", "[1, "), ("maximize x1", "[8, ")] {
        let out = in_three_parts(goal, "").out(all);
        assert!(out.contains(start) && out.ends_with("----------\n==========\n"), "{out}");
    }
}

#[test]
fn a_part_that_is_missing_or_of_another_run_is_noticed() {
    let folder = in_three_parts("satisfy", "--count");
    let with = |third: &str| folder.run(&format!("combine 1.json 2.json {third}"));
    let Ran { code, out, err } = with("");
    assert!(code == 3 && out.ends_with("+\n") && err.contains("missing: 3"), "{out}{err}");
    let others = [
        ("--count --part 3/3 other.fzn", "another model"),
        ("--count -f --part 3/3 q.fzn", "other options"),
        ("--count --part 3/4 q.fzn", "another number of parts"),
        ("--count --part 2/3 q.fzn", "part 2 is in 2.json too"),
    ];
    for (args, cause) in others {
        folder.out(&format!("solve --report odd.json {args}"));
        let Ran { code, out, err } = with("odd.json");
        assert!(code == 2 && out.is_empty() && err.contains(cause), "{err}");
    }
    assert!(with("q.fzn").err.contains("q.fzn: it is not a report"));
}

#[test]
fn a_part_that_was_cut_short_or_killed_is_noticed() {
    let folder = Folder::with(&[("q.fzn", &queens(25, "satisfy")), ("killed.json", "")]);
    assert_eq!(folder.run("solve --count -t 1s --part 1/2 --report 1.json q.fzn").code, 3);
    let Ran { code, err, .. } = folder.run("combine 1.json killed.json");
    assert!(
        code == 3
            && ["killed.json: it is empty", "missing: 2", "unfinished: 1"]
                .iter()
                .all(|news| err.contains(news)),
        "{err}"
    );
}

#[test]
fn a_report_of_version_1_opens() {
    let report = r#"{"backtrail_report":1,"model":"0123456789abcdef","release":"0.1.0","options":"-a -r 0","goal":"maximize","parts":1,"part":1,"finished":true,"complete":true,"solutions":2,"solution":"x = 3;\n----------\n","objective":3}"#;
    assert_eq!(
        Folder::with(&[("1.json", report)]).out("combine 1.json"),
        "x = 3;\n----------\n==========\n"
    );
}

#[test]
fn a_report_never_overwrites_the_model() {
    let folder = Folder::with(&[("q.fzn", &queens(4, "satisfy"))]);
    assert_eq!(folder.run("solve --report q.fzn q.fzn").code, 2);
    assert_eq!(folder.out("solve --count q.fzn"), "2\n");
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_runs_the_parts() {
    let folder = Folder::with(&[("queens.fzn", &queens(9, "satisfy"))]);
    let mut parallel = folder.command("parallel", "--quote");
    parallel.arg(env!("CARGO_BIN_EXE_backtrail"));
    parallel.args("solve --count --part {}/16 --report part{}.json queens.fzn :::".split(' '));
    let counts = Ran::from(parallel.args((1..=16).map(|part| part.to_string())).output().unwrap());
    assert_eq!(
        counts.out.lines().map(|count| count.parse::<u32>().unwrap()).sum::<u32>(),
        352,
        "{}",
        counts.err
    );
    let reports: String = (1..=16).map(|part| format!(" part{part}.json")).collect();
    assert_eq!(folder.out(&format!("combine{reports}")), "352\n");
}
