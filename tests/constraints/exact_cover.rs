//! Models in which every variable is an option of an "exactly one".

use backtrail::trace::TextTrace;
use backtrail::{Atom, Model, Order, Shape, exactly_one, sum};

#[test]
fn random_covers_have_the_solutions_of_a_plain_search() {
    let mut total = 0;
    for seed in 0..300 {
        let (mut random, mut model) = (fastrand::Rng::with_seed(seed), Model::new());
        let options = model.bools("option", random.usize(4..90));
        let items = random.usize(2..9);
        let covered: Vec<u32> = options
            .iter()
            .map(|_| 1 << random.usize(..items) | random.u32(..) & random.u32(..))
            .collect();
        for item in 0..items + 2 {
            let own = options
                .iter()
                .zip(&covered)
                .filter(|(_, bits)| *bits >> item & 1 == 1)
                .map(|own| own.0);
            model.require(if item < items { exactly_one(own) } else { sum(own).le(1) });
        }
        model.require(options[0].implies(options[1] | !options[2]));
        let assumed = [Atom::equal(options[3].as_int(), random.i64(0..=1))];
        let expected = model.search().order(Order::Input).assume(assumed).count();
        assert_eq!(model.search().assume(assumed).count(), expected, "seed {seed}");
        assert_eq!(model.search().threads(2).assume(assumed).count(), expected, "seed {seed}");
        total += expected.unwrap();
    }
    assert!(total > 1000, "{total}");
}

#[test]
fn it_branches_on_the_fewest_options_and_blames_each_rule() {
    let mut model = Model::new();
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| model.bool(name));
    model.rule("wide", sum([a, b, c]).eq(1));
    model.rule("narrow", exactly_one([c, d]));
    let mut search = model.search();
    search.observe(TextTrace::new(Vec::<u8>::new())).first().unwrap();
    let text = search.take_observer::<TextTrace<Vec<u8>>>().unwrap().finish().unwrap();
    let text = String::from_utf8(text).unwrap();
    assert!(
        ["a = false: wide, since c = true", "d = false: narrow, since c = true"]
            .iter()
            .all(|step| text.contains(step)),
        "{text}"
    );
}

#[test]
fn dominoes_tile_a_board() {
    let (mut model, places) = (Model::new(), Shape::drawn(["##"]).placements(6, 6));
    let is_used = model.bools("domino", places.len());
    for cell in (0..36).map(|cell| (cell / 6, cell % 6)) {
        model.require(exactly_one(
            places.iter().zip(&is_used).filter(|own| own.0.contains(&cell)).map(|own| own.1),
        ));
    }
    // OEIS A004003.
    assert_eq!(model.search().count(), Ok(6728));
}

#[test]
fn shapes_have_as_many_orientations_as_their_symmetries_leave() {
    let counts =
        [".#./###/.#.", "#####", "###/.#./.#.", "##/.#/.##", ".##/##./.#.", ""].map(|drawing| {
            let shape = Shape::drawn(drawing.split('/'));
            (shape.rotations().len(), shape.orientations().len())
        });
    assert_eq!(counts, [(1, 1), (2, 2), (4, 4), (2, 4), (4, 8), (1, 1)]);
    assert_eq!(
        Shape::new([(7, 3), (7, 4)]).translations(1, 3),
        [[(0, 0), (0, 1)], [(0, 1), (0, 2)]]
    );
}
