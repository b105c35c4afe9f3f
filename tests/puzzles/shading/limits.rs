//! Links that are refused, and clues at the ends of their ranges.

use backtrail::puzzle::{KINDS, Puzzle};

#[test]
fn a_puzzle_that_cannot_be_modelled_is_refused() {
    let unbounded = format!("nurikabe/100/100/{}", ".zzzzy".repeat(100));
    for (link, cause) in [
        ("nurimaze/2/1/g15", "it needs one S and one G, but has 1 and 0"),
        ("nonogram/1/1/1.", "row 1 cannot have the runs ?"),
        ("nurikabe/2/1/g0", "the 0 at r1c2 must be at least 1"),
        (&format!("cave/5/5/{}", "=fff".repeat(25)), "its numbers add up to 204775"),
        ("hitori/2/1/1", "it ends too soon"),
        ("tapa/1/1/fz", "cannot be read from \"fz\""),
        (&unbounded, "its islands are too large"),
    ] {
        let error = Puzzle::from_link(link, KINDS).unwrap_err().to_string();
        assert!(error.contains(cause), "{link}: {error}");
    }
}

#[test]
fn a_number_too_large_for_its_board_leaves_no_answer() {
    for kind in ["cave", "kurodoko", "nurikabe", "nurimisaki"] {
        let puzzle = Puzzle::from_link(&format!("{kind}/2/2/=fffi"), KINDS).unwrap();
        assert_eq!(puzzle.model().search().count(), Ok(0), "{kind}");
    }
}

#[test]
fn long_clues_are_read_and_written() {
    for (query, clues) in [
        ("hitori/4/1/z-10@.", "35; 36; ?"),
        ("tapa/5/1/afbh9d3.", "2 3; 1 ? 1; 1 1 1 1; 1 ? 1 1; ?"),
    ] {
        let puzzle = Puzzle::from_link(query, KINDS).unwrap();
        assert_eq!(Vec::from_iter(puzzle.clues.values().map(|clue| clue.text())).join("; "), clues);
        assert!(puzzle.link().unwrap().ends_with(query));
    }
}
