//! The regions and neighbourhoods of a grid.

use backtrail::{Model, Region};

#[test]
fn regions_have_their_cells_and_names() {
    let mut model = Model::new();
    let grid = model.grid(2, 3, 0..=1);
    let show = |regions: &mut dyn Iterator<Item = Region>| {
        let cells = |region: &Region| {
            region.iter().map(|&cell| model.name(cell)).collect::<Vec<_>>().join(" ")
        };
        regions.map(|region| format!("{}: {}", region.name(), cells(&region))).collect::<Vec<_>>()
    };
    assert_eq!(
        show(&mut grid.lines().step_by(4)),
        ["row 1: r1c1 r1c2 r1c3", "column 3: r1c3 r2c3"]
    );
    assert_eq!(show(&mut grid.boxes(2, 1).skip(2)), ["box 3: r1c3 r2c3"]);
    assert_eq!(
        show(&mut grid.diagonals()),
        ["falling diagonal: r1c1 r2c2", "rising diagonal: r1c3 r2c2"]
    );
    assert_eq!(grid.all_diagonals().count(), 8);
    assert_eq!(
        show(&mut grid.all_diagonals().skip(5).take(1)),
        ["rising diagonal at r1c2: r1c2 r2c1"]
    );
    assert_eq!(show(&mut [grid.region([(1, 2), (0, 0)])].into_iter()), ["r2c3: r2c3 r1c1"]);
}

#[test]
fn neighbours_stay_in_the_grid() {
    let grid = Model::new().bool_grid(2, 3);
    assert!(grid.neighbours((0, 1)).eq([(0, 0), (0, 2), (1, 1)]));
    assert!(grid.surrounding((1, 2)).eq([(0, 1), (0, 2), (1, 1)]));
    assert_eq!((grid.adjacent_pairs().count(), grid.pairs_in_line().count()), (7, 9));
}

#[test]
fn a_second_grid_has_names_of_its_own() {
    let mut model = Model::new();
    let (first, second) = (model.grid(1, 1, 0..=1), model.bool_grid(1, 1));
    assert_eq!((model.name(first[(0, 0)]), model.name(second[(0, 0)])), ("r1c1", "grid2.r1c1"));
}
