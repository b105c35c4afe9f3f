//! Stands in for the parsers that need the `formats` feature.

pub fn read(_: &str) -> super::Parts {
    vec![(0, super::Part::Puzzle(Err("reading JSON or XML needs the `formats` feature".into())))]
}

pub fn fields(_: &str, _: char) -> Vec<Vec<String>> {
    Vec::new()
}

pub fn decode(_: &str) -> Option<(String, Vec<String>)> {
    None
}

pub fn fault(line: &str) -> Option<&'static str> {
    line.contains("://").then_some("reading a link needs the `formats` feature")
}
