//! Words for the values of variables, and atoms in those words.

use super::{Model, Value};
use crate::domain::{Atom, Domain, Relation, Var};

/// Only the values from 0 up to this can have words.
const MOST_WORDS: i64 = 1 << 16;

/// An atom is put as a list of at most this many values.
const MOST_LISTED: usize = 5;

/// How to speak of a variable's values, from 0 on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words {
    pub names: Vec<String>,
    /// That the variable has the value. Without these, an atom reads as `name = value`.
    pub sentences: Vec<String>,
    pub is_boolean: bool,
}

impl Words {
    pub const NONE: &Self = &Self { names: Vec::new(), sentences: Vec::new(), is_boolean: false };
}

impl Model {
    /// Gives words to values of `vars`, which traces, the page and errors then use.
    ///
    /// ```
    /// use backtrail::{Atom, Model};
    ///
    /// let mut model = Model::new();
    /// let sea = model.bool_grid(5, 5);
    /// model.words(sea.cells(), [(true, "shaded"), (false, "white")]);
    /// assert_eq!(model.describe(Atom::not_equal(sea[(0, 1)], true)), "r1c2 is white");
    /// ```
    ///
    /// # Panics
    /// If a variable is of another model, or a value is not within `0..65536`.
    #[track_caller]
    pub fn words<T: Value>(
        &mut self,
        vars: impl IntoIterator<Item: Into<Var<T>>>,
        words: impl IntoIterator<Item = (T, impl Into<String>)>,
    ) {
        let words = by_value(words);
        for var in vars {
            self.reword(var.into().cast(), &words, |own, name, value, word| {
                own.sentences[value] = [name, " is ", word].concat();
                own.names[value] = word.to_owned();
            });
        }
    }

    /// Gives whole sentences for `var` having these values, where `… is …` would not read well. A sentence
    /// with one `is` is denied by `is not`, and any other by listing the rest.
    ///
    /// ```
    /// use backtrail::{Atom, Model};
    ///
    /// let mut model = Model::new();
    /// let works = model.bool("Ann, Monday");
    /// model.sentences(works, [(true, "Ann works on Monday"), (false, "Ann is off on Monday")]);
    /// assert_eq!(model.describe(Atom::equal(works, false)), "Ann is off on Monday");
    /// ```
    ///
    /// # Panics
    /// As [`words`](Self::words).
    #[track_caller]
    pub fn sentences<T: Value>(
        &mut self,
        var: Var<T>,
        sentences: impl IntoIterator<Item = (T, impl Into<String>)>,
    ) {
        self.reword(var.cast(), &by_value(sentences), |own, _, value, sentence| {
            own.sentences[value] = sentence.to_owned();
        });
    }

    #[track_caller]
    fn reword(
        &mut self,
        var: Var,
        texts: &[(usize, String)],
        set: impl Fn(&mut Words, &str, usize, &str),
    ) {
        let (name, mut words) = (self.name(var), self.words_of(var).clone());
        let count = texts.iter().map(|text| text.0 + 1).max().unwrap_or(0);
        words.names.extend((words.names.len()..count).map(|value| value.to_string()));
        let said = words.sentences.len();
        words.sentences.resize(words.names.len(), String::new());
        texts.iter().for_each(|(value, text)| set(&mut words, name, *value, text));
        for (sentence, value) in words.sentences.iter_mut().zip(&words.names).skip(said) {
            if sentence.is_empty() {
                *sentence = format!("{name} = {value}");
            }
        }
        let entry = self.parts.entry(var);
        self.parts_mut().names_mut().set_words(entry, words);
    }
}

#[track_caller]
fn by_value<T: Value>(
    texts: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> Vec<(usize, String)> {
    let texts = Vec::from_iter(texts.into_iter().map(|(value, text)| (value.to_int(), text)));
    if let Some((value, _)) = texts.iter().find(|text| !(0..MOST_WORDS).contains(&text.0)) {
        panic!("the value {value} cannot have words: only those within 0..{MOST_WORDS} can");
    }
    texts.into_iter().map(|(value, text)| (value as usize, text.into())).collect()
}

/// `atom` in words, for a variable that was declared with `domain`. The lists are as in [`Words`].
pub(crate) fn describe_atom<'a>(
    name: &str,
    domain: &Domain,
    (names, sentences): (&'a [String], &'a [String]),
    atom: Atom,
) -> String {
    let at = |list: &'a [String], value: i64| list.get(usize::try_from(value).ok()?);
    let all_named = domain.bounds().is_some_and(|(min, max)| 0 <= min && max < names.len() as i64);
    // The values that it accepts and those that it does not, where they are few.
    let [accepted, excluded] = [true, false].map(|wanted| {
        if !all_named {
            let relation = if wanted { Relation::Equal } else { Relation::NotEqual };
            return (atom.relation() == relation).then(|| vec![atom.value()]);
        }
        let values = domain.values().filter(|&value| atom.accepts(value) == wanted);
        Some(Vec::from_iter(values.take(MOST_LISTED + 1)))
            .filter(|values| (1..=MOST_LISTED).contains(&values.len()))
    });
    let said = |values: &Option<Vec<i64>>| {
        let own = values.as_ref()?.iter().map(|&value| Some(&**at(sentences, value)?));
        Some(either(&own.collect::<Option<Vec<_>>>()?))
    };
    let count = |values: &Option<Vec<i64>>| values.as_ref().map_or(usize::MAX, Vec::len);
    let denial = said(&excluded).filter(|_| count(&excluded) < count(&accepted));
    if let Some(sentence) = denial.and_then(|own| denied(&own, name)).or_else(|| said(&accepted)) {
        return sentence;
    }
    let (relation, value) = match (accepted.as_deref(), excluded.as_deref()) {
        (Some(&[value]), _) => (Relation::Equal, value),
        (_, Some(&[value])) => (Relation::NotEqual, value),
        _ => (atom.relation(), atom.value()),
    };
    match at(names, value) {
        Some(word) => format!("{name} {relation} {word}"),
        None => format!("{name} {relation} {value}"),
    }
}

/// That one of `sentences` is true, with the words that they all begin with said once.
pub(crate) fn either(sentences: &[&str]) -> String {
    let (last, others) = sentences.split_last().expect("there is one");
    let mut starts = last.rmatch_indices(' ').map(|(at, _)| &last[..=at]);
    let start = starts.find(|start| others.iter().all(|own| own.starts_with(start))).unwrap_or("");
    let ends = Vec::from_iter(others.iter().map(|own| &own[start.len()..]));
    match ends.join(", ") {
        _ if others.is_empty() => (*last).to_owned(),
        ends => format!("{start}{ends} or {}", &last[start.len()..]),
    }
}

/// The opposite of `sentence`, if it has one `is` after any `name` that it begins with.
fn denied(sentence: &str, name: &str) -> Option<String> {
    let start = if sentence.starts_with(name) { name } else { "" };
    let (subject, rest) = sentence[start.len()..].split_once(" is ")?;
    (!rest.contains(" is ")).then(|| format!("{start}{subject} is not {rest}"))
}
