//! Links, on any host.

use percent_encoding::percent_decode_str;
use url::Url;

use crate::sudoku::read::token::{is_word, tokens};

/// What stands before the compressed JSON of f-puzzles.
const LEADS: [&str; 5] = ["load=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"];
/// How lz-string compresses the `{` that starts it.
const COMPRESSED_BRACE: &str = "N4";
const AROUND_LINKS: [char; 9] = [' ', '\t', '"', '\'', '(', ')', '<', '>', '|'];

/// The link that a word ends with. Its scheme may be left out.
fn parse(word: &str) -> Option<Url> {
    let (scheme, address) = word.split_once("://").unwrap_or(("", word));
    let (_, domain) = address.split_once('/')?.0.rsplit_once('.').unwrap_or_default();
    let is_host = domain.len() > 1 && domain.bytes().all(|byte| byte.is_ascii_lowercase());
    (is_host || !scheme.is_empty()).then(|| Url::parse(&format!("https://{address}")).ok())?
}

/// A line with links as the words of their parts, and the compressed JSON that they hold.
pub fn decode(line: &str) -> Option<(String, Vec<String>)> {
    line.split(AROUND_LINKS).find_map(parse)?;
    let (mut words, mut payloads) = (Vec::new(), Vec::new());
    for word in line.split(AROUND_LINKS) {
        let Some(link) = parse(word) else {
            words.push(word.to_owned());
            continue;
        };
        words.extend(word.split_once("://").map(|(before, _)| before.to_owned()));
        let fields = link.query().into_iter().chain(link.fragment()).flat_map(|all| all.split('&'));
        for part in [link.authority(), link.path()].into_iter().chain(fields) {
            let part = percent_decode_str(part).decode_utf8_lossy();
            let rests = LEADS.iter().filter_map(|lead| part.split_once(lead)?.1.split(',').next());
            let payload = rests.map(String::from).find(|rest| rest.starts_with(COMPRESSED_BRACE));
            payloads.extend(payload);
            words.push(part.replace('/', " ").replace('=', "= "));
        }
    }
    Some((words.join(" "), payloads))
}

/// Why a line that is only a link gives no puzzle.
pub fn fault(line: &str) -> Option<&'static str> {
    let link = line.split(AROUND_LINKS).find(|word| parse(word).is_some())?;
    let is_packed = ["/scl", "=scl", "/ctc", "=ctc"].iter().any(|lead| link.contains(lead));
    let cause = match is_packed && link.len() > 100 {
        true => "the link is in SudokuPad's own format, which has drawings and no rules",
        false => "a short link needs the network; give one that holds the puzzle, or put # first",
    };
    (!tokens(&line.replacen(link, "", 1)).any(is_word)).then_some(cause)
}
