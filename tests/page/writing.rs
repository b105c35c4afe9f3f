//! What `write_page` writes and reports.

use backtrail::Search;
use backtrail::trace::{Notice, PageError, Reader, write_page};

use crate::{models, page, record};

#[test]
fn a_name_adds_no_markup_and_no_control_code() {
    let (hostile, notice) = page(&record(&mut models::hostile(), Search::first));
    let (plain, _) = page(&record(&mut models::queens(4), Search::first));
    assert_eq!(notice, None);
    assert!(hostile.contains("onerror=alert(1)"));
    assert_eq!(hostile.matches('<').count(), plain.matches('<').count());
    assert!(!hostile.contains('\u{1b}') && !hostile.contains(r"\u001b"));
}

#[test]
fn a_trace_that_breaks_off_has_a_notice() {
    let trace = record(&mut models::queens(6), Search::count);
    let (text, notice) = page(&trace[..trace.len() / 2]);
    assert_eq!(notice, Some(Notice::Unfinished));
    assert!(text.contains("the trace breaks off"));
}

#[test]
fn a_trace_of_too_many_nodes_is_cut_with_a_notice() {
    let (text, notice) = page(&record(models::free(20).node_limit(200_001), Search::count));
    assert!(matches!(notice, Some(Notice::TooLarge { nodes: 200_000, .. })), "{notice:?}");
    assert!(text.contains("holds only its first 200000 nodes"));
    assert!(text.contains("stopped by the node limit"));
}

#[test]
fn a_damaged_trace_writes_nothing() {
    let trace = String::from_utf8(record(&mut models::hostile(), Search::first)).unwrap();
    let damaged = trace.replace(r#""atom":[1,"=",2]"#, r#""atom":[1,"=",7]"#);
    let mut written = Vec::new();
    let error = write_page(Reader::new(damaged.as_bytes()).unwrap(), &mut written).unwrap_err();
    assert!(error.to_string().starts_with("line 5: "), "{error}");
    assert!(written.is_empty());
}

#[test]
fn a_reader_that_has_given_nodes_is_refused() {
    let trace = record(&mut models::queens(4), Search::first);
    for given in [2, 3, 4] {
        let mut reader = Reader::new(&trace[..]).unwrap();
        reader.nth(given - 1);
        let error = write_page(reader, Vec::new()).unwrap_err();
        assert!(error.to_string().ends_with("the reader had given events already"), "{error}");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    let trace = record(&mut models::queens(4), Search::first);
    let mut disk = vec![0; page(&trace).0.len() - 1];
    let result = write_page(Reader::new(&trace[..]).unwrap(), &mut disk[..]);
    assert!(matches!(result, Err(PageError::Write(_))), "{result:?}");
}

#[test]
fn the_page_claims_only_what_the_search_proved() {
    let ending = |trace: Vec<u8>| {
        page(&trace).0.split(r#""ending":""#).nth(1).unwrap().split('"').next().unwrap().to_owned()
    };
    let (shop, end) = models::shop();
    assert_eq!(ending(record(&mut models::queens(3), Search::first)), "no solution");
    assert_eq!(ending(record(&mut models::queens(4), Search::first)), "answered");
    assert_eq!(ending(record(&mut models::queens(6), Search::smallest)), "answered");
    assert_eq!(ending(record(&mut models::queens(4), Search::count)), "searched to the end");
    assert_eq!(ending(record(&mut models::ring(true), Search::unique)), "proved unique");
    assert!(
        ending(record(models::queens(3).part(1, 2), Search::first)).starts_with("within part 1/2")
    );
    let first = record(&mut shop.search(), |search| search.minimise(end).solution_limit(1).best());
    assert!(ending(first).starts_with("stopped by the solution limit, not proved optimal: "));
}

#[test]
fn a_model_without_a_title_is_named_after_its_file() {
    let trace = String::from_utf8(record(&mut models::queens(4), Search::first)).unwrap();
    for (recorded, shown) in
        [("star_battle.rs", r#""Star battle""#), ("main.rs", "null"), ("a_b.mzn", r#""a_b.mzn""#)]
    {
        let (text, _) = page(trace.replacen("models.rs", recorded, 1).as_bytes());
        assert!(text.contains(&format!(r#""title":{shown}"#)), "{recorded}");
    }
}

#[test]
fn a_layer_with_a_variable_that_the_trace_lacks_is_refused() {
    let trace = String::from_utf8(record(&mut models::islands(), Search::first)).unwrap();
    let damaged = trace.replacen("[7,[1,1]]", "[70,[1,1]]", 1);
    let error = Reader::new(damaged.as_bytes()).err().unwrap();
    assert!(error.to_string().contains("the picture does not fit"), "{error}");
}
