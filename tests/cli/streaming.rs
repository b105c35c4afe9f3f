//! Order, promptness, and the ways in which a run ends early.

use crate::command::{Dialogue, backtrail, run, sudoku};
use crate::puzzles::*;

#[test]
fn a_batch_keeps_its_order_on_any_number_of_threads() {
    let (none, grid) = (unsolvable(), grid(EASY));
    let kinds = [
        (EASY, EASY_SOLVED),
        (&grid, EASY_SOLVED),
        (HARD, HARD_SOLVED),
        (&none, "none"),
        (&EASY[..70], "malformed"),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let (puzzles, answers): (Vec<_>, Vec<_>) =
        (0..4000).map(|_| random.choice(kinds).unwrap()).unzip();
    let solve =
        |threads| sudoku(&format!("solve --output line --threads {threads}"), lines(&puzzles));
    let alone = solve(1);
    alone.expect(2, &lines(&answers));
    for threads in [2, 7] {
        assert_eq!(solve(threads), alone);
    }
}

#[test]
fn long_lists_keep_their_order_too() {
    let many = format!("{:.<81}", &EASY_SOLVED[..48]);
    let input = lines(&[&many, EASY, &many, &many, HARD]);
    let alone = sudoku("solve --all --output pretty --threads 1", &input);
    assert!(alone.stdout.len() > 500_000, "only {} bytes", alone.stdout.len());
    assert_eq!(sudoku("solve --all --output pretty --threads 4", &input), alone);
}

#[test]
fn each_answer_comes_before_any_more_input() {
    for threads in [1, 3] {
        let mut dialogue = Dialogue::start(&format!("solve --threads {threads}"));
        dialogue.send(&grid(EASY));
        assert_eq!(dialogue.receive(9), grid(EASY_SOLVED));
        dialogue.send(&format!("{HARD}\n{}", &EASY[..40]));
        assert_eq!(dialogue.receive(1), lines(&[HARD_SOLVED]));
        dialogue.send(&lines(&[&EASY[40..]]));
        assert_eq!(dialogue.receive(1), lines(&[EASY_SOLVED]));
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_list_quietly() {
    let mut dialogue = Dialogue::start("solve --all --threads 3");
    dialogue.send(&lines(&[&empty(), &empty()]));
    assert_eq!(dialogue.receive(2000).len(), 2000 * 82);
    dialogue.stop_listening();
    dialogue.end().expect(0, "").says_nothing();
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = || std::fs::File::create("/dev/full").unwrap();
    for arguments in ["sudoku solve", "sudoku solve --all", "--version"] {
        run(backtrail(arguments).stdout(full()), empty()).expect(2, "").says("cannot write");
    }
    let mut traced = backtrail("sudoku solve --trace --strategy naive");
    run(traced.stderr(full()), endless_for_naive()).expect(2, "");
}

#[cfg(unix)]
mod ctrl_c {
    use super::*;

    #[test]
    fn ends_the_wait_for_input() {
        let mut dialogue = Dialogue::start("solve");
        dialogue.send(&lines(&[EASY]));
        assert_eq!(dialogue.receive(1), lines(&[EASY_SOLVED]));
        dialogue.press_ctrl_c();
        dialogue.end().expect(130, "").says_nothing();
    }

    /// Nothing shows when the quick puzzles are done, so the pause before Ctrl-C doubles until it was enough.
    fn assert_keeps(threads: usize, puzzles: &[&str], answers: &[&str]) {
        let interrupted = |pause| {
            let mut dialogue =
                Dialogue::start(&format!("solve --strategy naive --threads {threads}"));
            // One write is one read, so all are read once the first is answered.
            dialogue.send(&lines(&[&[EASY_SOLVED], puzzles].concat()));
            assert_eq!(dialogue.receive(1), lines(&[EASY_SOLVED]));
            std::thread::sleep(std::time::Duration::from_millis(pause));
            dialogue.press_ctrl_c();
            let outcome = dialogue.end();
            assert_eq!(outcome.code, 130);
            outcome.stdout
        };
        let mut outputs = (0..9).map(|doublings| interrupted(50 << doublings));
        assert_eq!(outputs.find(|kept| kept.contains(HARD_SOLVED)), Some(lines(answers)));
    }

    #[test]
    fn keeps_the_answers_before_a_slow_puzzle() {
        assert_keeps(1, &[HARD_SOLVED, &endless_for_naive(), HARD_SOLVED], &[HARD_SOLVED]);
    }

    #[test]
    fn keeps_those_after_it_in_their_places() {
        let endless = endless_for_naive();
        assert_keeps(2, &[&endless, HARD_SOLVED, &endless], &["unknown", HARD_SOLVED]);
    }
}
