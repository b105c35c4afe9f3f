//! Regions, loops and tours.

use backtrail::testing::{Consistency, check_constraint};
use backtrail::{Domain, Edges, Grid, Model, Var, circuit, connected, single_loop, sum};

use crate::root::left_at_root;

/// Asserts that `model` has one solution, which takes no guess.
fn assert_deduced(model: &Model) {
    let mut search = model.search();
    assert_eq!(search.count(), Ok(1));
    assert_eq!(search.stats().max_depth, 0);
}

#[test]
fn connected_leaves_only_supported_values() {
    check_constraint(Consistency::Domain, |case| {
        let (height, width) = (case.number(0..=3) as usize, case.number(1..=4) as usize);
        let cells = case.bools(height * width..=height * width);
        connected(&Grid::new(height, width, cells), case.number(0..=1) == 1)
    })
    .unwrap();
}

#[test]
fn regions_are_counted() {
    // OEIS A059525, and one more for the empty region.
    for (size, regions) in [(0, 0), (1, 1), (2, 13), (3, 218), (4, 11_506)] {
        let mut model = Model::new();
        let grid = model.bool_grid(size, size);
        model.require(connected(&grid, size % 2 == 0));
        assert_eq!(model.search().count(), Ok(regions + 1));
    }
}

#[test]
fn a_long_corridor_is_filled_between_its_ends() {
    let mut model = Model::new();
    let grid = model.bool_grid(1, 100_000);
    model.require(connected(&grid, true) & grid[(0, 0)] & grid[(0, 99_999)]);
    assert_deduced(&model);
}

#[test]
fn single_loop_is_sound() {
    check_constraint(Consistency::Sound, |case| {
        let (height, width) =
            [(0, 2), (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2)][case.number(0..=6) as usize];
        single_loop(&case.model().edges(height, width))
    })
    .unwrap();
}

#[test]
fn loops_are_counted() {
    // OEIS A140517.
    for (size, loops) in [(0, 0), (1, 1), (2, 13), (3, 213), (4, 9349)] {
        let mut model = Model::new();
        let edges = model.edges(size, size);
        model.require(single_loop(&edges));
        assert_eq!(model.search().count(), Ok(loops));
    }
}

#[test]
fn a_loop_stays_on_its_side_of_a_narrow_corner() {
    // Only the middle corner joins the top left cell to the bottom right.
    let mut model = Model::new();
    let edges = model.edges(2, 2);
    let ([top, right, ..], [.., bottom, left]) = (edges.around((0, 1)), edges.around((1, 0)));
    model.require(single_loop(&edges) & !top & !right & !bottom & !left);
    model.require(edges.around((0, 0))[1]);
    assert_deduced(&model);
}

#[test]
fn edges_are_named_after_their_cells() {
    let mut model = Model::new();
    let names = |model: &Model, edges: Edges, cell| {
        edges.around(cell).map(|edge| model.name(edge).to_owned())
    };
    let (first, second) = (model.edges(2, 3), model.edges(1, 1));
    assert_eq!(
        names(&model, first, (1, 1)),
        ["top of r2c2", "left of r2c3", "bottom of r2c2", "left of r2c2"]
    );
    assert_eq!(names(&model, second, (0, 0))[1], "right of grid2.r1c1");
}

#[test]
#[should_panic(expected = "(2, 0) is outside a 2×3 grid")]
fn a_cell_outside_has_no_edges() {
    Model::new().edges(2, 3).around((2, 0));
}

#[test]
fn a_long_loop_does_not_close_early() {
    let mut model = Model::new();
    let edges = model.edges(1, 20_000);
    model.require(single_loop(&edges));
    model.require(
        sum(edges.around((0, 0))).ge(3) & edges.vertical()[(0, 0)] & edges.vertical()[(0, 20_000)],
    );
    edges.horizontal().row(0).iter().for_each(|edge| model.require(edge));
    assert_deduced(&model);
}

#[test]
fn circuit_is_sound() {
    check_constraint(Consistency::Sound, |case| circuit(case.vars_in(0..=4, -1..=4))).unwrap();
    check_constraint(Consistency::Sound, |case| circuit(case.vars(0..=3))).unwrap();
}

#[test]
fn circuit_is_sound_on_sparse_graphs() {
    let mut random = fastrand::Rng::with_seed(1);
    check_constraint(Consistency::Sound, |case| {
        let mut tour: Vec<i64> = (0..random.i64(5..=7)).collect();
        random.shuffle(&mut tour);
        let successors = (0..tour.len()).map(|node| {
            let place = tour.iter().position(|&other| other == node as i64).unwrap();
            let arcs =
                [tour[(place + 1) % tour.len()], tour[random.usize(..tour.len())], tour[place / 2]];
            case.model().int(format!("next{node}"), arcs)
        });
        circuit(successors.collect::<Vec<_>>())
    })
    .unwrap();
}

#[test]
fn tours_are_counted() {
    for (nodes, tours) in [(0, 1), (1, 1), (2, 1), (3, 2), (7, 720)] {
        let mut model = Model::new();
        let successors = model.ints("next", nodes, -1_000_000_000..=1_000_000_000);
        model.require(circuit(successors));
        assert_eq!(model.search().count(), Ok(tours));
    }
}

#[test]
fn two_cliques_with_arcs_one_way_have_no_tour() {
    let mut model = Model::new();
    let successors = [model.ints("out", 10, 0..20), model.ints("in", 10, 10..20)].concat();
    model.require(circuit(successors));
    let mut search = model.search();
    assert_eq!(search.count(), Ok(0));
    assert_eq!(search.stats().max_depth, 0);
}

#[test]
fn an_arc_may_not_skip_a_part_that_it_cannot_return_to() {
    // Nodes 1 to 3 can be entered only from node 0, which therefore cannot go to 4, 5 or 6.
    let mut model = Model::new();
    let first = model.int("first", 1..=6);
    let (middle, last) = (model.ints("middle", 3, 1..=6), model.ints("last", 3, [0, 4, 5, 6]));
    model.require(circuit([vec![first], middle, last].concat()));
    assert_eq!(left_at_root(&model)[0], Domain::from(1..=3).to_string());
}

#[test]
fn a_circuit_may_be_nested() {
    check_constraint(Consistency::Sound, |case| {
        circuit(case.vars_in(0..=4, -1..=3)).iff(case.bool())
    })
    .unwrap();
}

fn knight(size: i64) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let squares = || 0..size * size;
    let is_move =
        |from: i64, to: i64| ((from / size - to / size) * (from % size - to % size)).abs() == 2;
    let moves = |from| squares().filter(|&to| is_move(from, to)).collect::<Domain>();
    let successors: Vec<_> =
        squares().map(|from| model.int(format!("from{from}"), moves(from))).collect();
    model.require(circuit(&successors));
    (model, successors)
}

#[test]
fn a_knight_tours_the_board() {
    let (model, successors) = knight(8);
    let next: Vec<i64> =
        model.search().node_limit(1000).first().unwrap().unwrap().values(successors);
    let tour = std::iter::successors(Some(next[0]), |&square| Some(next[square as usize]));
    assert_eq!(tour.take(64).position(|square| square == 0), Some(63));
}

#[test]
fn a_long_ring_is_followed() {
    let (mut model, nodes) = (Model::new(), 5000);
    let mut arcs = |node: i64| model.int(format!("next{node}"), [node, (node + 1) % nodes]);
    let successors: Vec<_> = (0..nodes).map(&mut arcs).collect();
    model.require(circuit(successors));
    assert_deduced(&model);
}

#[test]
fn a_subcircuit_is_sound_and_counts_its_tours() {
    check_constraint(Consistency::Sound, |case| {
        let nodes = case.number(0..=5);
        backtrail::subcircuit(case.vars_in(nodes as usize..=nodes as usize, -1..=nodes))
    })
    .unwrap();
    let mut model = Model::new();
    let next = model.ints("next", 6, 0..6);
    model.require(backtrail::subcircuit(&next));
    assert_eq!(model.search().count(), Ok(1 + 15 + 20 * 2 + 15 * 6 + 6 * 24 + 120));
}

#[test]
fn a_subcircuit_leaves_out_what_it_cannot_reach() {
    let mut model = Model::new();
    let ways = [vec![1, 2], vec![0, 1, 2], vec![0, 1, 2], vec![3, 4], vec![3, 4]];
    let next = ways.map(|ways| model.int("next", Domain::from_iter(ways)));
    model.require(backtrail::subcircuit(next));
    assert_eq!(left_at_root(&model)[3..], [3, 4].map(|own| Domain::from([own]).to_string()));
}
