//! The fields of a spreadsheet's rows.

/// The fields of each line, without the spaces and quotes around them.
pub fn fields(lines: &str, delimiter: char) -> Vec<Vec<String>> {
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(delimiter as u8).has_headers(false).flexible(true);
    let bare = |field: &str| field.trim_matches([' ', '\t', '"', '\'']).to_owned();
    let records = format.from_reader(lines.as_bytes()).into_records().map_while(Result::ok);
    records.map(|record| record.iter().map(bare).collect()).collect()
}
