//! `Search::record` replaces a file only by a whole trace.

use std::fs;

use backtrail::Search;
use backtrail::trace::Trace;

use crate::queens;

#[test]
fn an_old_file_stays_until_the_trace_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace");
    let is_old = || fs::read(&path).unwrap() == b"old";
    fs::write(&path, "old").unwrap();

    let two_problems = |search: &mut Search| (search.first(), search.reset().first());
    assert!(queens(4).search().record(&path, two_problems).is_err() && is_old());
    let panicking = || queens(4).search().record(&path, |_| panic!("the user's own"));
    assert!(std::panic::catch_unwind(panicking).is_err() && is_old());

    let answer = queens(4).search().record(&path, |search| (search.count(), is_old()));
    assert_eq!(answer.unwrap(), (Ok(2), true));
    assert_eq!(Trace::open(&path).unwrap().end().unwrap().solutions, 2);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
