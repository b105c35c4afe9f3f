//! The page: what is written, and how it behaves in a browser.
#![cfg(all(feature = "html", feature = "puzzles"))]

mod browser;
mod models;
mod writing;

use backtrail::Search;
use backtrail::trace::{Notice, Reader, Recorder, write_page};

fn record<T>(search: &mut Search, question: impl FnOnce(&mut Search) -> T) -> Vec<u8> {
    search.record_with(Recorder::new(Vec::new()), question).1.unwrap()
}

fn page(trace: &[u8]) -> (String, Option<Notice>) {
    let mut page = Vec::new();
    let notice = write_page(Reader::new(trace).unwrap(), &mut page).unwrap();
    (String::from_utf8(page).unwrap(), notice)
}
