//! The forms of text that do not name their kind.

use backtrail::NotUnique;
use backtrail::puzzle::{KINDS, Kind, Puzzle, PuzzleError, Reader, text};

fn read(kind: &str, text: &str) -> Result<Puzzle, PuzzleError> {
    let mut entries = Reader::new(KINDS, Some(Kind::find(kind, KINDS)?)).read(text);
    entries.next().unwrap().map(|entry| entry.puzzle)
}

fn bundled(name: &str) -> String {
    std::fs::read_to_string(format!("{}/examples/puzzles/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn outcome(kind: &str, text: &str) -> String {
    let puzzle = match read(kind, text) {
        Ok(puzzle) => puzzle,
        Err(error) => return format!("line {}: {error}", error.line().unwrap()),
    };
    let model = puzzle.model();
    match model.search().unique() {
        Ok(solution) => text::line(&puzzle, &model.filling(|var| Some(solution.get(var)))),
        Err(NotUnique::None) => "none".to_owned(),
        Err(_) => "several".to_owned(),
    }
}

#[test]
fn the_bundled_puzzles_have_their_answers_and_survive_a_link() {
    for (kind, start) in [
        ("fillomino", "2 2 3 3 4 4 4 1 6 3 2 4 2 2 "),
        ("hashi", "- 1 1 - 1 - - a - - b - - - "),
        ("heyawake", "- - - x - - x - x - - x - - "),
        ("hitori", "010010000000101010010100000001100100"),
        ("masyu", "se ew ew sw se ew ew ew ew sw ns - - ns "),
        ("nonogram", "11100000001111110000110111110000011110000011110000"),
        ("numberlink", "e ew ew ew sw s s e ew ew sw ns ns ns "),
        ("nurikabe", "- x x x x x x - x - - - x - "),
        ("skyscrapers", "125346432561641253513624264135356412"),
        ("slitherlink", "1101111011100000100111011110111001110100101000111"),
        ("star_battle", "- - - - x - - - - - - - - x "),
        ("yajilin", "x - se ew sw - x se sw ne sw ne sw - "),
    ] {
        let text = bundled(&format!("{kind}.txt"));
        assert!(outcome(kind, &text).starts_with(start), "{kind}: {}", outcome(kind, &text));
        let puzzle = read(kind, &text).unwrap();
        let again = Puzzle::from_link(&puzzle.link().unwrap(), KINDS).unwrap();
        assert_eq!(
            (again.clues, again.outside, again.borders),
            (puzzle.clues, puzzle.outside, puzzle.borders)
        );
    }
    assert_eq!(
        outcome("kakuro", &bundled("kakuro.txt")).replace([' ', '-'], ""),
        "62189834564126259578427115"
    );
    let key = bundled("key.non");
    assert_eq!(outcome("nonogram", &key), key.rsplit('"').nth(1).unwrap());
}

#[test]
fn small_puzzles_have_their_answers() {
    for (kind, text, answer) in [
        ("fillomino", "1 5\n1 - - - 1", "1 3 3 3 1"),
        ("fillomino", "1 4\n1 - - -", "several"),
        ("fillomino", "1 2\n- 3", "none"),
        ("hashi", "3 3\n3 - 2\n- - -\n1 - -", "- 2 - a - - - - -"),
        ("heyawake", "1 3\n0 0 -\n1 2 3", "- - x"),
        ("hitori", "2x2:1111", "none"),
        ("masyu", "\u{feff}2 2\r\n\r\n-\t-\r\n- - ", "se sw ne nw"),
        ("nonogram", "3x2:1//1/1.1/", "101000"),
        ("nonogram", "Height 2\nwidth 3\n\ncolumns\n1\n0\n1\nrows\n1, 1\n\ntitle 1\n", "101000"),
        ("nonogram", "2x2:1/1/1/2", "none"),
        ("numberlink", "2 2\n1 1\n- -", "s s ne nw"),
        ("numberlink", "3 3\n1 - -\n- - -\n- - 1", "several"),
        ("nurikabe", "2 2\n1 -\n- -", "- x x x"),
        ("skyscrapers", "3:///////////,1_2b3d", "123231312"),
        ("slitherlink", "3x1t0:3a1", "110"),
        ("star_battle", "2 2 1\n1 1\n2 2", "none"),
        ("yajilin", "2 3\n- - 1s\n- - -", "se sw - ne nw x"),
    ] {
        assert_eq!(outcome(kind, text), answer, "{kind}: {text}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let faults = [
        ("masyu", "2 2\n- -\n\n- o"),
        ("masyu", "2 2\n- -\n-"),
        ("masyu", "2 2\n- -"),
        ("masyu", "1 2\n- -\n- -"),
        ("masyu", "2 2 2\n- -\n- -"),
        ("masyu", "0 2"),
        ("hashi", "1 2\n9 1"),
        ("heyawake", "1 3\n- - -\n1 2 1"),
        ("hitori", "2x2:12é1"),
        ("kakuro", "# #\n\\3 . ."),
        ("kakuro", "# # #\n# . ."),
        ("nonogram", "2x2:1/1/1"),
        ("nonogram", "201x1:1"),
        ("nonogram", "width 1\nheight 1\nrows\n1\n"),
        ("nonogram", "width 1\nheight 1\nrows\n1a\n"),
        ("skyscrapers", "2:///////,1z"),
        ("slitherlink", "2x2t1:d"),
        ("slitherlink", "2x2t0#123"),
        ("star_battle", "2 2\n1 1\n2 2"),
        ("tapa", "1 1\n-"),
        ("yajilin", "1 2\n- 2"),
    ];
    let messages =
        faults.map(|(kind, text)| format!("{kind} {text:?}\n    {}", outcome(kind, text)));
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
#[cfg(feature = "json")]
fn a_trace_speaks_of_the_puzzle() {
    use backtrail::trace::{Reader, Recorder, Trace};
    for kind in ["masyu", "nurikabe"] {
        let mut search = read(kind, &bundled(&format!("{kind}.txt"))).unwrap().model().search();
        let trace =
            search.record_with(Recorder::new(Vec::new()), |search| search.unique()).1.unwrap();
        let steps = Trace::read(Reader::new(&trace[..]).unwrap()).unwrap().show().to_string();
        // The first sentence of each shape, digits aside.
        let mut shapes = std::collections::HashSet::new();
        let shape =
            |line: &str| line.split(", since").next().unwrap().replace(char::is_numeric, "");
        let sentences =
            steps.lines().map(str::trim).filter(|line| shapes.insert(shape(line))).take(40);
        insta::assert_snapshot!(kind, Vec::from_iter(sentences).join("\n"));
    }
}
