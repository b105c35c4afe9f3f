//! The JSON of the f-puzzles editor, plain or compressed as in a link.

#[cfg(feature = "links")]
mod grid;
#[cfg(feature = "links")]
mod json;
#[cfg(feature = "links")]
mod rules;
#[cfg(feature = "links")]
mod terms;
#[cfg(feature = "links")]
mod written;

pub use self::json::{read, read_compressed};

/// Whether an object has a grid whose cells are objects, and a size.
pub fn is_json(text: &str) -> bool {
    let mut grids = text.split("\"grid\"").skip(1);
    let has_objects =
        |rest: &str| rest.chars().filter(|next| !next.is_whitespace()).take(4).eq(":[[{".chars());
    text.trim_start().starts_with('{') && text.contains("\"size\"") && grids.any(has_objects)
}

#[cfg(not(feature = "links"))]
mod json {
    pub use read as read_compressed;

    pub fn read(_: &str) -> Result<crate::sudoku::Entry, String> {
        Err("reading f-puzzles needs the `links` feature".into())
    }
}
