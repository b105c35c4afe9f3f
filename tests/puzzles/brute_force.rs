//! Compares a kind's model with a plain checker of its rules, on small random boards.

use backtrail::Filling;
use backtrail::puzzle::{KINDS, Kind, Puzzle};
use fastrand::Rng;

/// For each of `seeds` boards, to which `draw` adds clues, the model must have just the answers that `is_solved`
/// accepts among the `fillings`. The board must also come back from its link, and from its file with an answer.
pub fn compare(
    kind: &str,
    seeds: u64,
    draw: impl Fn(&mut Rng, &dyn Fn(usize, usize) -> Puzzle) -> Puzzle,
    fillings: impl Fn(&Puzzle) -> Vec<Filling>,
    is_solved: impl Fn(&Puzzle, &Filling) -> bool,
) {
    let (kind, mut solvable) = (Kind::find(kind, KINDS).unwrap(), 0);
    // A kind may be written under the name of another.
    let of_this_kind = |mut again: Puzzle| {
        again.kind = kind;
        again
    };
    for seed in 0..seeds {
        let puzzle = draw(&mut Rng::with_seed(seed), &|height, width| {
            Puzzle::new(kind, height, width).unwrap()
        });
        let (link, model) = (puzzle.link().unwrap(), puzzle.model());
        assert_eq!(
            Puzzle::from_link(&link, KINDS).map(of_this_kind).as_ref(),
            Ok(&puzzle),
            "{link}"
        );
        let mut search = model.search();
        let found = search.solutions().map(Result::unwrap);
        let found = Vec::from_iter(found.map(|own| model.filling(|var| Some(own.get(var)))));
        let expected =
            Vec::from_iter(fillings(&puzzle).into_iter().filter(|own| is_solved(&puzzle, own)));
        let files = |all: &[Filling]| {
            let mut files = Vec::from_iter(all.iter().map(|own| puzzle.file(own)));
            files.sort();
            files
        };
        assert_eq!(files(&found), files(&expected), "{link}");
        if let Some(file) = files(&found).first() {
            let (again, filling) = Puzzle::from_file(file, KINDS).unwrap();
            let again = of_this_kind(again);
            assert_eq!((&again, &again.file(&filling)), (&puzzle, file), "{link}");
            solvable += 1;
        }
    }
    assert!(solvable * 6 >= seeds, "only {solvable} boards of {seeds} have an answer");
}

/// Every way to give each of `places` one of `values`.
pub fn assignments<P: Copy + Ord>(
    places: &[P],
    values: &[i64],
) -> Vec<std::collections::BTreeMap<P, i64>> {
    let digit =
        |number: usize, at: usize| values[number / values.len().pow(at as u32) % values.len()];
    let nth =
        |number| places.iter().enumerate().map(|(at, &place)| (place, digit(number, at))).collect();
    (0..values.len().pow(places.len() as u32)).map(nth).collect()
}
