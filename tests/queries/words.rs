//! Traces in the model's own words.

use backtrail::{
    Atom, Branching, Learning, Model, Rule, Var, all, any, circuit, cumulative, disjunctive, max,
};
use insta::assert_snapshot;

use crate::trace;

fn meeting() -> Model {
    let mut model = Model::new();
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| model.bool(name));
    model.words([ann, bob, cy], [(true, "in"), (false, "out")]);
    model.rule("two of them", any([ann & bob, bob & cy, ann & cy]));
    model.rule("Ann is ill", !ann);
    model
}

#[test]
fn auxiliary_variables_are_folded_unless_the_raw_steps_are_asked_for() {
    let trace = trace(&mut meeting().search(), |search| search.first());
    let folded = trace.show().to_string();
    assert_snapshot!(format!("{folded}\n{}", trace.raw(true).show()));
}

#[test]
fn an_atom_can_be_typed_as_it_is_printed() {
    let trace = trace(&mut meeting().search(), |search| search.first());
    let header = trace.header();
    for typed in ["Bob is in", "Bob is not out", "Bob=true", "Bob != out", "Bob=1"] {
        assert_eq!(header.describe(header.parse_atom(typed).unwrap()), "Bob is in", "{typed}");
    }
    assert_snapshot!(trace.why(header.parse_atom("Bob is in").unwrap(), None).unwrap());
}

#[test]
fn several_values_are_listed_or_denied() {
    let mut model = Model::new();
    let [light, lanes] = ["the light", "lanes"].map(|name| model.int(name, 0..=3));
    model.words([light], (0..).zip(["off", "red", "amber", "green"]));
    model.sentences(lanes, (0..4).map(|count| (count, format!("we open {count}"))));
    let atoms = |var| [Atom::not_equal(var, 1), Atom::at_most(var, 1), Atom::at_least(var, 3)];
    let words = [light, lanes].map(|var| atoms(var).map(|atom| model.describe(atom)));
    assert_eq!(words[0], ["the light is not red", "the light is off or red", "the light is green"]);
    assert_eq!(words[1], ["we open 0, 2 or 3", "we open 0 or 1", "we open 3"]);
}

#[test]
fn an_auxiliary_variable_reads_as_its_whole_part() {
    let mut model = Model::new();
    let x = model.ints("a long name", 6, 0..=9);
    let all_low = all(x.iter().map(|own| own.le(4)));
    model.rule(
        "this",
        (max([x[0], x[1]]) * (x[2] - 1)).ne(7) ^ all_low ^ x[0].lt(x[1]) ^ x[3].is_in([1, 5]),
    );
    model.rule("the machine", disjunctive([(x[4], 2), (x[5], 3)]));
    let trace = trace(model.search().learning(Learning::On), |search| search.first());
    let header = trace.header();
    let parts = (0..header.variables.len()).filter(|&at| header.variables[at].rule.is_some());
    let both_ways =
        |at| [0, 1].map(|value| header.describe(Atom::equal(header.var(at), value)) + "\n");
    assert_snapshot!(String::from_iter(parts.flat_map(both_ways)));
}

#[test]
fn a_part_that_is_reused_at_each_level_has_a_short_name() {
    let mut model = Model::new();
    let bits = model.bools("bit", 61);
    let step = |odd: Rule, &bit: &Var<bool>| (odd.clone() & !bit) | (!odd & bit);
    model.require(bits[1..].iter().fold(bits[0].into(), step));
    let trace = trace(&mut model.search(), |search| search.first());
    assert!(trace.header().variables.iter().all(|variable| variable.name.len() < 1000));
}

#[test]
fn an_inference_names_its_argument() {
    let mut model = Model::new();
    let next = model.ints("next", 4, 0..4);
    let start = model.ints("start", 2, 0..=4);
    model.rule("the tour", circuit(&next));
    model.rule("the crane", cumulative([(start[0], 3, 2), (start[1], 2, 2)], 3));
    model.rule("the shift", start[0].le(1).because("it begins early") & start[1].le(3));
    let mut search = model.search();
    let trace = trace(search.branch(Branching::on(&next)), |search| search.first());
    assert_snapshot!(trace.show());
}
