//! Reduces a clause of English to the terms that bear on a rule, so that two wordings compare equal.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Terms, and the words and phrases that stand for them. The first entry has those that say nothing. A word
/// that is not here is a term of its own.
const LEXICON: &str = "
    : a about according additionally allow along already always an and any anywhere appear applied apply are around as
    at attach be been begin beginning being bold but by can cell classic clue connect constitute constraint contain
    correct correspond default denote digit do does draw drawn each empty enjoy enter exist face fill follow for form
    four from fun give given good grid group guess has have hold how however if in include indicate inside into is it
    its join list locate luck make mark may mean must necessarily need normal note number occur of on one opaque or
    ordinary orthogonal other outline pair partial per permit place possible present print provide puzzle regular
    represent require respective rule s say separate seperate set should show shown single small so solve some somewhere
    specified standard start still strict such sudoku take tell than that the their them then there these they this
    those three through to together toward two up use used usual value way well what when where whether which whose will
    with within written you all_digit all_number all_the_digit digit_are_given equal_the equal_to even_if even_though
    even_when least_once least_one_of lie_along lie_at lie_in lie_on no_guess no_sum no_total
    not_necessarily_consecutive size_cell without_a_sum without_a_total;
    all: all both either every each_pair any_pair;  all not: neither no_two;  not: no nor not never without none cannot
    no_two_digit no_two_cell no_two_adjacent;  given: are_drawn are_given are_marked are_shown is_given is_marked
    is_shown been_given necessarily_given necessarily_shown are_present been_drawn;  distinct: differ different distinct
    unique once exactly_once only_once non_repeat contain_all contain_each contain_every all_differ all_different 1_size
    1_to_size 1_through_size;  repeat: repeat repetition duplicate appear_twice more_than_once see_itself;  same: same
    equal identical match;  sum: sum add total;  product: product multiply multiplied multiplication multiplies
    square_of;  difference: difference differ_by differ_in_value subtract minus;  ratio: ratio twice double half
    many_times;  consecutive: consecutive sequence;  nonconsecutive: nonconsecutive non_consecutive;  rise: rise
    increase ascend grow climb get_larger get_bigger go_up;  fall: fall decrease descend drop go_down;
    stay: stay_the_same remain_the_same than_or_equal;  more: more greater larger higher bigger taller;  less: less
    smaller lower shorter;  least: least;  largest: largest highest;  smallest: smallest lowest;  false: false liar lie
    lying wrong wrogn incorrect knapp off_by not_apply doubler halver negator zero 0_to 0_8 0_through;  between: between
    lie_between lie_strictly;  row: row column box region same_row same_column same_box same_region different_box;
    position: position same_position same_place same_relative same_respective relative;  adjacent: adjacent neighbour
    neighbor successive sequential next beside surround consecutive_cell share_an_edge;  move: move apart away;
    middle: middle medium centre center central;  shade: shade colour color grey gray green purple pink blue orange
    peach red yellow gold teal lavender;  line: line stripe path same_line;  circle: circle round white_circle;
    thermometer: thermometer thermo;  cage: cage same_cage dotted_cage dashed;  little: little little_killer;
    outside: outside edge lie_outside;  exclusive: exclusive not_inclusive;  betweenline: betweenline between_line;
    doublearrow: double_arrow;  regionsum: region_sum;  diagonal: negative_diagonal even_diagonal;
    all main diagonal: sudoku_x x_sudoku diagonal_sudoku diagonal_rule each_diagonal each_main each_long;  x: xs;
    v: vs;  5: five;  6: six;  7: seven;  8: eight;  9: nine;  10: ten;  size: size;  difference 1: differ_by_one
    difference_of_one;  difference 2: differ_by_two difference_of_two;  difference 3: differ_by_three
    difference_of_three;  difference 4: differ_by_four difference_of_four;  least 3: least_three;  least 4: least_four;
    all sign: negative_constraint;  some: not_all not_every not_necessarily_all no_negative_constraint
    without_negative_constraint negative_constraint_does_not_apply;  average: average mean_of median;  modular: modular
    mod modulo remainder;  ratio 3: three_times;  all consecutive: each_consecutive any_two_consecutive;
    all distinct: total_is_different sum_is_different different_sum different_total;  fall bulb: toward_the_bulb
    to_the_bulb;  end: both_end both_direction either_end;";

/// What a term becomes under a negation.
const OPPOSITES: &str =
    "repeat>distinct same>distinct distinct>repeat fall>stay consecutive>nonconsecutive";

/// By the stems of a phrase.
static TERMS: LazyLock<HashMap<Vec<&str>, &str>> = LazyLock::new(|| {
    let entries = LEXICON.split(';').filter_map(|entry| entry.split_once(':'));
    let phrases = entries.flat_map(|(terms, phrases)| {
        phrases.split_whitespace().map(move |phrase| (phrase.split('_').map(stem).collect(), terms))
    });
    phrases.collect()
});

/// Enough of a word to match its other forms.
fn stem(word: &str) -> &str {
    let is_root = |rest: &&str| rest.len() > 2 && !word.ends_with("ss");
    let endings = ["s", "ing", "ed", "ly", "e"].iter();
    endings.fold(word, |word, ending| word.strip_suffix(ending).filter(is_root).unwrap_or(word))
}

/// Whether a term is one of these words.
pub fn is(term: &str, words: &str) -> bool {
    words.split_whitespace().any(|word| term == word || term == stem(word))
}

/// The terms of each clause of a sentence about a grid of this size, up to any example.
pub fn clauses(sentence: &str, size: usize) -> Vec<Vec<String>> {
    let text = sentence.to_lowercase().replace('’', "'").replace("n't", " not").replace('×', "x");
    let text = text.replace([',', ';', '(', ')', '/'], " and ").replace(": ", " and ");
    let is_box = |word: &str| (1..=size).any(|side| word == format!("{side}x{}", size / side));
    let words = text.split(|next: char| !next.is_alphanumeric()).map(|word| match word {
        "but" => "and",
        "eg" => "for example",
        "diagonals" => "all diagonal",
        _ if word.parse() == Ok(size) => "size",
        _ if word.contains('x') && (is_box(word) || word == format!("{size}x{size}")) => "",
        _ => word,
    });
    let text = Vec::from_iter(words).join(" ");
    let stated = text.split("for example").next().unwrap_or_default();
    stated.split(" and ").map(|clause| resolved(terms(clause))).collect()
}

/// The terms of words in lower case.
pub fn terms(words: &str) -> Vec<String> {
    let stems: Vec<&str> = words.split_whitespace().map(stem).collect();
    let (mut rest, mut terms) = (&stems[..], Vec::new());
    while let [first, ..] = rest {
        let phrase = |length| TERMS.get(rest.get(..length)?).map(|found| (length, found));
        let (length, found) = (1..=5).rev().find_map(phrase).unwrap_or((1, first));
        terms.extend(found.split_whitespace().map(String::from));
        rest = &rest[length..];
    }
    terms
}

/// A negation goes into the terms after it, or else into those before.
fn resolved(mut terms: Vec<String>) -> Vec<String> {
    let opposite = |term: &str| {
        OPPOSITES.split(' ').find_map(|pair| pair.strip_prefix(term)?.strip_prefix('>'))
    };
    let negate = |terms: &mut [String]| {
        terms.iter_mut().filter_map(|term| opposite(term).map(|new| *term = new.into())).count() > 0
    };
    if let Some(at) = terms.iter().position(|term| term == "not")
        && (negate(&mut terms[at..]) || negate(&mut terms[..at]))
    {
        terms.retain(|term| term != "not");
    }
    terms
}
