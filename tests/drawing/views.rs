use backtrail::{Mark, Model, View, all_different};
use insta::assert_snapshot;

use crate::{cells, filled};

#[test]
fn a_model_that_shows_nothing_has_its_first_grid_drawn() {
    let mut model = Model::new();
    assert_eq!(model.drawing(|_| None).to_string(), "");
    let grid = model.grid(2, 2, 9..=10);
    grid.rows().chain(grid.cols()).for_each(|line| model.require(all_different(&line)));
    model.require(grid[(0, 0)].eq(9));
    let solution = model.search().unique().unwrap();
    assert_eq!(solution.drawing().to_string(), "┏━━━━━━━┓\n┃  9 10 ┃\n┃ 10  9 ┃\n┗━━━━━━━┛\n");
}

#[test]
fn an_open_cell_or_line_is_neither_empty_nor_filled() {
    let (mut shading, mut sides) = (Model::new(), Model::new());
    shading.bool_grid(1, 2);
    sides.edges(1, 2);
    for model in [shading, sides] {
        let [empty, full] = [0, 1].map(|value| model.drawing(|_| Some(value)));
        let [open, also_open] = [&empty, &full].map(|own| own.clone().doubting(model.vars()));
        assert_eq!((open.to_string(), open.svg()), (also_open.to_string(), also_open.svg()));
        assert_eq!(open.to_string().matches('?').count(), model.vars().count());
        assert!(open.svg() != empty.svg() && open.svg() != full.svg() && empty.svg() != full.svg());
    }
}

#[test]
fn a_loop_along_the_sides_has_no_frame() {
    let mut model = Model::new();
    model.edges(2, 3);
    model.show(Mark::region(cells(2, 3)));
    model.show(Mark::clue([(0, 0)], 3));
    assert_snapshot!(filled(&model, model.vars(), "110 100 010 1010 0110"));
}

#[test]
fn lines_cross_walls_and_bridges_may_be_double() {
    let mut model = Model::new();
    let spans =
        [((0, 0), (0, 3)), ((0, 0), (2, 0)), ((0, 3), (1, 3)), ((1, 3), (1, 1)), ((2, 0), (2, 3))];
    let counts = model.ints("count", spans.len(), 0..=2);
    model.show(View::lines(spans.into_iter().zip(&counts)));
    model.show(Mark::region(cells(2, 2)));
    model.show(Mark::white_dot([(0, 0)]).text(3));
    model.show(Mark::black_dot([(2, 0)]));
    assert_snapshot!(filled(&model, model.vars(), "12110").doubting([counts[4]]));
}

#[test]
fn queens_pieces_and_a_tour() {
    let mut queens = Model::new();
    let rows = queens.ints("queen", 4, 1..=4);
    queens.show(View::columns(&rows, "♛"));

    let mut tiling = Model::new();
    let laid = tiling.bools("laid", 3);
    let shapes =
        [("L", &[(0, 0), (1, 0), (1, 1)][..]), ("I", &[(0, 0), (0, 1)]), ("I", &[(0, 1), (0, 2)])];
    tiling.show(View::pieces(
        shapes.into_iter().zip(laid).map(|((name, cells), var)| (name, cells, var)),
    ));

    let mut tour = Model::new();
    let next = tour.grid(3, 3, 0..9);
    tour.show(View::successors(&next));

    let boards = [(queens, "24.3"), (tiling, "101"), (tour, "5 6 3 8 4 6 1 2 .")];
    assert_snapshot!(String::from_iter(
        boards.map(|(model, values)| filled(&model, model.vars(), values).to_string())
    ));
}

#[test]
fn a_board_that_is_too_large_is_a_notice() {
    let (mut far, mut long) = (Model::new(), Model::new());
    far.show(Mark::clue([(usize::MAX, usize::MAX)], 1));
    let place = long.int("place", 0..1 << 60);
    long.show(View::rows([place], "x"));
    for drawing in [far, long].map(|model| model.drawing(|_| None)) {
        assert!(drawing.to_string().contains("too large") && drawing.svg().contains("too large"));
    }
}
