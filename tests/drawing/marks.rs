use backtrail::{Direction, Mark, Model, View};
use insta::assert_snapshot;

use crate::{cells, filled};

#[test]
fn clues_stand_outside_the_board() {
    let mut model = Model::new();
    let grid = model.bool_grid(2, 3);
    for (line, clue) in grid.rows().chain(grid.cols()).zip(["1 1", "2", "1", "1 12", "2"]) {
        model.show(Mark::outside(line.positions(), clue));
    }
    model.show(Mark::outside([(1, 2), (1, 1)], 7));
    model.show(Mark::outside([(1, 0), (0, 0)], 8));
    assert_snapshot!(filled(&model, model.vars(), "101 011"));
}

#[test]
fn a_sum_stands_in_the_block_before_its_run() {
    let mut model = Model::new();
    let (digits, white) = (model.ints("digit", 4, 1..=9), [(1, 1), (1, 2), (2, 1), (2, 2)]);
    model.show(View::cells(white.into_iter().zip(digits)));
    model.show(Mark::block(cells(3, 3).into_iter().filter(|cell| !white.contains(cell))));
    for (first, second, sum) in [(0, 1, 3), (2, 3, 16), (0, 2, 8), (1, 3, 11)] {
        model.show(Mark::outside([white[first], white[second]], sum));
    }
    assert_snapshot!(filled(&model, model.vars(), "12 7."));
}

#[test]
fn sums_beyond_the_board_get_blocks_too() {
    let mut model = Model::new();
    let digit = model.int("digit", 1..=9);
    model.show(View::cells([((0, 1), digit)]));
    model.show(Mark::block([(0, 0)]));
    model.show(Mark::outside([(0, 1)], 4).facing(Direction::Down));
    model.show(Mark::outside([(0, 1)], 5).facing(Direction::Right));
    assert_snapshot!(filled(&model, model.vars(), "."));
}

#[test]
fn a_wall_a_pip_and_a_clue_that_makes_way_for_a_line() {
    let mut model = Model::new();
    model.links(1, 4);
    model.show(Mark::white_dot([(0, 0)]).facing(Direction::Right));
    model.show(Mark::clue([(0, 1)], 2));
    model.show(Mark::wall((0, 2), (0, 3)));
    assert_snapshot!(filled(&model, model.vars(), "110"));
}

#[test]
fn the_marks_of_sudoku_variants() {
    let mut model = Model::new();
    model.grid(4, 4, 1..=4);
    for mark in [
        Mark::region(cells(4, 2)),
        Mark::cage([(0, 0), (0, 1), (0, 2)]).text(6),
        Mark::thermometer([(1, 0), (2, 0), (3, 1)]),
        Mark::arrow([(1, 3), (2, 3), (3, 3)]),
        Mark::white_dot([(1, 1), (1, 2)]),
        Mark::black_dot([(2, 1), (2, 2)]),
        Mark::less((2, 2), (3, 2)),
        Mark::clue([(3, 0), (3, 1)], "V"),
        Mark::area([(0, 3)]).hue(120),
        Mark::outside([(0, 1), (1, 2), (2, 3)], 7),
    ] {
        model.show(mark);
    }
    let drawing = filled(&model, model.vars(), "12.4 1..3 .... ....");
    assert_snapshot!(drawing);
    assert_snapshot!("svg", drawing.svg());
}

#[test]
fn a_clue_is_a_given_unless_its_cell_reads_otherwise() {
    let mut model = Model::new();
    model.grid(1, 1, 1..=9);
    model.show(Mark::clue([(0, 0)], 7));
    let [blank, same, other] = [None, Some(7), Some(3)].map(|value| model.drawing(|_| value));
    assert_eq!((blank.to_string(), blank.svg()), (same.to_string(), same.svg()));
    assert_eq!(other.to_string(), "┏7━━┓\n┃ 3 ┃\n┗━━━┛\n");
}

#[test]
fn a_dot_is_a_given_where_its_cell_shows_the_same_disc() {
    let mut model = Model::new();
    let stones = model.bool_grid(1, 2);
    model.show(View::symbols(&stones, [(0, "○"), (1, "●")]));
    model.show(Mark::white_dot([(0, 0)]));
    model.show(Mark::black_dot([(0, 1)]));
    let [blank, solved] = ["..", "01"].map(|values| filled(&model, model.vars(), values));
    assert_eq!((blank.to_string(), blank.svg()), (solved.to_string(), solved.svg()));
}

#[test]
fn text_stays_text() {
    let mut model = Model::new();
    model.show(Mark::clue([(0, 0)], "<b>&\u{1b}[2J\n"));
    model.show(Mark::clue([(1, 0)], "数独"));
    let drawing = model.drawing(|_| None);
    assert!(drawing.svg().contains(r">&lt;b>&amp;\u{1b}[2J\n</text>"));
    assert_snapshot!(drawing);
}

#[test]
fn any_marks_can_be_drawn() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut model = Model::new();
        let (height, width) = (random.usize(1..4), random.usize(1..4));
        match random.u8(..4) {
            0 => _ = model.bool_grid(height, width),
            1 => _ = model.edges(height, width),
            2 => _ = model.links(height, width),
            _ => {}
        }
        for _ in 0..random.usize(..5) {
            let cells = Vec::from_iter(
                (0..random.usize(..4)).map(|_| (random.usize(..4), random.usize(..4))),
            );
            let text = random.choice(["", " ", "7", "12 3 4", "→", "3↑", "?"]).unwrap();
            let makers = [
                Mark::region,
                |cells: Vec<_>| Mark::wall(cells.first().copied().unwrap_or_default(), (1, 1)),
                Mark::area,
                Mark::block,
                Mark::cage,
                Mark::line,
                Mark::thermometer,
                Mark::arrow,
                Mark::white_dot,
                Mark::black_dot,
                |cells| Mark::clue(cells, ""),
                |cells| Mark::outside(cells, ""),
                |cells: Vec<_>| Mark::less(cells.first().copied().unwrap_or_default(), (1, 1)),
            ];
            let mark = random.choice(makers).unwrap()(cells).text(text);
            let way = random.choice(Direction::ALL).filter(|_| random.bool());
            model.show(way.into_iter().fold(mark, Mark::facing));
        }
        let drawing = model.drawing(|_| Some(1)).doubting(model.vars().take(1));
        let (text, svg) = (drawing.to_string(), drawing.svg());
        assert!(text.lines().all(|line| line == line.trim_end()), "{text}");
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}
