//! Atoms and answers as people type them.

use backtrail::trace::{Header, QueryError};
use backtrail::{Model, Search};

use crate::trace;

backtrail::values! { enum Pet { Cat, Dog, Zebra } }

fn header(model: &Model) -> Header {
    trace(&mut model.search(), Search::first).header().clone()
}

fn awkward() -> Header {
    let mut model = Model::new();
    for name in ["r4c7", "r4c8", "q[1, 2]", "a<=b", "n", "n!", "twin", "twin", "two\nlines"] {
        model.int(name, -9..=9);
    }
    model.var::<Pet>("the pet");
    model.bool("lit");
    header(&model)
}

fn answer(header: &Header, text: &str) -> Result<String, QueryError> {
    let items = header.parse_answer(text)?.into_iter();
    Ok(Vec::from_iter(items.map(|(var, value)| format!("{}:{value}", header.name(var)))).join(" "))
}

#[test]
fn an_atom_is_read_in_any_spelling() {
    let header = awkward();
    for (text, atom) in [
        ("r4c7!=5", "r4c7 ≠ 5"),
        (" r4c7 ≠ 5 ", "r4c7 ≠ 5"),
        ("r4c7==-5", "r4c7 = -5"),
        ("r4c7<5", "r4c7 ≤ 4"),
        ("r4c7>5", "r4c7 ≥ 6"),
        ("r4c7≤5", "r4c7 ≤ 5"),
        ("q[1, 2]>=3", "q[1, 2] ≥ 3"),
        ("a<=b<=2", "a<=b ≤ 2"),
        ("n != 1", "n ≠ 1"),
        ("n! = 1", "n! = 1"),
        (r"two\nlines=1", "two\nlines = 1"),
        ("the pet != zebra", "the pet ≠ Zebra"),
        ("lit=true", "lit = true"),
        ("lit=0", "lit = false"),
    ] {
        assert_eq!(header.parse_atom(text).map(|atom| header.describe(atom)), Ok(atom.to_owned()));
    }
}

#[test]
fn a_bad_atom_gets_its_cause() {
    let header = awkward();
    for (text, cause) in [
        ("", "is no atom"),
        ("r4c7", "is no atom"),
        ("R4C8=1", r#"no variable "R4C8"; the nearest names are ["r4c8", "r4c7""#),
        ("r4c7=", "expected a whole number"),
        ("r4c7=99999999999999999999", "expected a whole number"),
        ("the pet=Horse", "expected Cat or Dog or Zebra"),
        ("twin=1", "2 variables are named"),
        ("n!=1", "several ways"),
    ] {
        let error = header.parse_atom(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn an_answer_is_items() {
    let header = awkward();
    let items = answer(&header, "r4c7=5, q[1, 2] = -3;a<=b=1\r\nthe pet=Dog lit=true");
    assert_eq!(items.unwrap(), "r4c7:5 q[1, 2]:-3 a<=b:1 the pet:1 lit:1");
    for (text, cause) in
        [("n=1\nm=2", "line 2: the trace has no"), ("n=1 7", "\"7\" is not of the form")]
    {
        assert!(answer(&header, text).unwrap_err().to_string().starts_with(cause), "{text}");
    }
}

#[test]
fn an_answer_is_a_list_for_a_grid() {
    let mut model = Model::new();
    model.int("extra", 0..=1);
    model.grid(2, 2, 1..=4);
    let small = header(&model);
    for text in [
        "12.4",
        "1204",
        "1 2 . 4",
        "\u{feff}# mine\r\n12\r\n\r\n04\r\n",
        "|1|2|\n+-+-+\n|.|4|",
        "[[1,2],[0,4]]",
    ] {
        assert_eq!(answer(&small, text).unwrap(), "r1c1:1 r1c2:2 r2c2:4", "{text}");
    }
    for (text, cause) in
        [("", "but found 0"), ("123", "4 values, but found 3"), ("1 2\n3 x", "line 2: \"x\"")]
    {
        assert!(answer(&small, text).unwrap_err().to_string().contains(cause), "{text}");
    }

    let mut model = Model::new();
    model.grid(1, 3, 0..=12);
    let wide = header(&model);
    assert_eq!(answer(&wide, "0 12 .").unwrap(), "r1c1:0 r1c2:12");
    assert!(answer(&wide, "0 12").is_err());
}
