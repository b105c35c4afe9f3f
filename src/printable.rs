//! Users' text, made safe to print.

/// `text` with anything that could break its line or steer a terminal written as an escape.
pub fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            printable.extend(character.escape_default());
        } else {
            printable.push(character);
        }
    }
    printable
}

/// The same for a line of JSON, whose own escapes leave some of those as they are.
#[cfg(feature = "json")]
pub fn printable_json(json: &str) -> String {
    let escaped = |character: char| match is_unprintable(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    json.chars().map(escaped).collect()
}

fn is_unprintable(character: char) -> bool {
    let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    // XML, and so an SVG that Graphviz draws, cannot hold the last two.
    character.is_control() || reorders || matches!(character, '\u{fffe}' | '\u{ffff}')
}
