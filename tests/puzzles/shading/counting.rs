//! The counting arguments keep every answer, on boards that are too large for the plain checkers.

use backtrail::puzzle::rules::{apart_and_connected, enough_corners};
use backtrail::{Model, sum};

#[test]
fn a_crowded_room_always_has_enough_corners() {
    let mut possible = 0;
    for (top, left, height, width) in [
        (0, 0, 3, 4),
        (0, 1, 3, 3),
        (1, 1, 3, 3),
        (1, 1, 3, 4),
        (1, 0, 2, 6),
        (0, 0, 5, 3),
        (1, 1, 4, 4),
    ] {
        let cells =
            Vec::from_iter((0..height * width).map(|at| (top + at / width, left + at % width)));
        for count in 4..=7 {
            let mut model = Model::new();
            let shaded = model.bool_grid(5, 6);
            apart_and_connected(&mut model, &shaded);
            model.require(sum(shaded.region(&cells)).eq(count));
            let Some(rule) = enough_corners(&shaded, &cells, count) else { continue };
            possible += usize::from(model.search().first().unwrap().is_some());
            model.require(!rule);
            assert_eq!(model.search().first(), Ok(None), "{count} in {cells:?}");
        }
    }
    assert!(possible >= 7, "only {possible} rooms can be filled");
}
