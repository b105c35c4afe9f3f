//! Links, on any host: the f-puzzles JSON that one holds, or why it holds none.

use percent_encoding::percent_decode_str;
use url::Url;

/// What stands before the compressed JSON in a link.
const LEADS: [&str; 5] = ["load=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"];
/// How lz-string compresses the `{` that starts it.
const COMPRESSED_BRACE: &str = "N4";
const SHORTENING_SITES: [&str; 4] =
    ["f-puzzles.com", "sudokupad.", "crackingthecryptic.com", "tinyurl.com"];

fn links(line: &str) -> impl Iterator<Item = Url> {
    let words = line.split([' ', '\t', '"', '\'', '(', ')', '<', '>', ',', ';', '|']);
    words.filter(|word| word.contains('/')).filter_map(|word| {
        let (_, address) = word.split_once("://").unwrap_or(("", word));
        Url::parse(&format!("https://{address}")).ok()
    })
}

/// The compressed JSON of each link on the line.
pub fn payloads(line: &str) -> Vec<String> {
    let payload = |link: Url| {
        let fields = link.query().into_iter().chain(link.fragment()).flat_map(|all| all.split('&'));
        fields.chain([link.path()]).find_map(|part| {
            let part = percent_decode_str(part).decode_utf8_lossy();
            let rests = LEADS.iter().filter_map(|lead| Some(part.split_once(lead)?.1));
            rests.map(String::from).find(|rest| rest.starts_with(COMPRESSED_BRACE))
        })
    };
    links(line).filter_map(payload).collect()
}

/// Why a line that is only a link cannot be read, if it leads to a puzzle.
pub fn fault(line: &str) -> Option<&'static str> {
    let link = Url::parse(line).ok().filter(|_| !line.contains(char::is_whitespace))?;
    let id = link[url::Position::BeforePath..].strip_prefix('/').filter(|id| !id.is_empty())?;
    let is_packed =
        ["scl", "ctc"].iter().any(|lead| id.starts_with(lead) || id.contains(&format!("={lead}")));
    match SHORTENING_SITES.iter().any(|site| link.authority().contains(site)) {
        true if is_packed && id.len() > 100 => {
            Some("the link is in SudokuPad's own format, which has drawings and no rules")
        }
        true => Some(
            "a short link needs the network; open it in a browser, and export the long f-puzzles link",
        ),
        false => None,
    }
}
