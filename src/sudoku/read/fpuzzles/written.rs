//! Looks in a setter's written rules for one that the puzzle's keys do not state.

use crate::sudoku::Variant;

/// Words that state no rule beyond Sudoku's own.
const NEUTRAL: &str = "all along already and anti any appear applies apply are between box boxes \
    but can cannot cell classic clue column contain digit each every exactly fill for from given grid \
    has have into its lack line may must normal not number once one only other place region repeat row \
    rule sign some standard sudoku that the their them there these they through two usual with";

/// A word that setters use for a variant, and the word in its name that it stands for.
const SYNONYMS: [(&str, &str); 7] = [
    ("kropki", "dot"),
    ("bulb", "thermometer"),
    ("killer", "cage"),
    ("irregular", "jigsaw"),
    ("min", "minimum"),
    ("max", "maximum"),
    ("quad", "quadruple"),
];

/// The first sentence that names none of `variants`, and has a word that none of them accounts for.
pub fn unexplained<'a>(rules: &'a str, variants: &[Variant]) -> Option<&'a str> {
    let neutral = stems(NEUTRAL);
    let mut names: Vec<_> =
        variants.iter().flat_map(|variant| stems(&variant.to_string())).collect();
    for (synonym, name) in SYNONYMS {
        if names.contains(&stem(name)) {
            names.push(stem(synonym));
        }
    }
    names.retain(|name| !neutral.contains(name));
    let meanings: Vec<_> = variants.iter().flat_map(|variant| stems(variant.meaning())).collect();
    let sentences = rules.split_inclusive(['.', '\n']).map(str::trim);
    sentences.filter(|sentence| sentence.split(' ').count() > 2).find(|sentence| {
        let words = stems(sentence);
        !words.iter().any(|word| names.contains(word))
            && !words.iter().all(|word| neutral.contains(word) || meanings.contains(word))
    })
}

fn stems(text: &str) -> Vec<String> {
    let words = text.split(|next: char| !next.is_alphabetic());
    words.filter(|word| word.len() > 2).map(stem).collect()
}

/// Enough of a word to match its plural, and most of its other forms.
fn stem(word: &str) -> String {
    word.to_lowercase().trim_end_matches('s').chars().take(6).collect()
}
