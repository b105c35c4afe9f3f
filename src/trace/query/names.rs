//! Reads atoms as people type them.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::QueryError;
use crate::domain::{Atom, Var};
use crate::printable::printable;
use crate::trace::Header;

type Comparison = fn(Var, i64) -> Atom;

/// Each comes before any other that it begins with.
const OPERATORS: [(&str, Comparison); 12] = [
    (" is not ", Atom::not_equal),
    (" is ", Atom::equal),
    ("!=", Atom::not_equal),
    ("≠", Atom::not_equal),
    ("<=", Atom::at_most),
    ("≤", Atom::at_most),
    (">=", Atom::at_least),
    ("≥", Atom::at_least),
    ("==", Atom::equal),
    ("=", Atom::equal),
    ("<", |var, value| !Atom::at_least(var, value)),
    (">", |var, value| !Atom::at_most(var, value)),
];

/// How many names an error suggests.
const SUGGESTIONS: usize = 3;

impl Header {
    /// Reads an atom such as `r4c7 != 5`, `q[2] ≥ 3` or `pet = Zebra`, or a sentence as a trace prints it.
    ///
    /// # Errors
    /// If it is no atom, or names a variable or a value that the trace does not have.
    pub fn parse_atom(&self, text: &str) -> Result<Atom, QueryError> {
        let said = self.variables.iter().enumerate().find_map(|(index, variable)| {
            let value = variable.sentences.iter().position(|own| printable(own) == text.trim())?;
            (!variable.is_helper).then(|| Atom::equal(self.var(index), value as i64))
        });
        if let Some(atom) = said {
            return Ok(atom);
        }
        let names = Names::of(self);
        // A name may hold operators, so each one in the text is tried.
        let splits = text.char_indices().filter_map(|(at, _)| {
            let (sign, compare) =
                OPERATORS.iter().find(|(sign, _)| text[at..].starts_with(sign))?;
            Some((&text[..at], compare, &text[at + sign.len()..]))
        });
        let splits: Vec<_> = splits.collect();
        let read = |&(name, compare, value): &(&str, &Comparison, &str)| {
            names.assignment(name, value).map(|(var, value)| compare(var, value))
        };
        let known = || splits.iter().filter(|(name, ..)| names.has(name));
        let atoms: Vec<Atom> = known().flat_map(read).collect();
        let atom = match (&atoms[..], known().next().or(splits.first())) {
            (&[atom], _) => Ok(atom),
            ([], Some(split)) => read(split),
            ([], None) => Err(format!(
                "{text:?} is no atom: expected a name, one of = != < <= > >=, and a value"
            )),
            _ => {
                Err(format!("{text:?} can be read in several ways: put spaces around its operator"))
            }
        };
        atom.map_err(QueryError::Invalid)
    }
}

/// The variables of a trace by their names as they are printed.
pub(super) struct Names<'a> {
    header: &'a Header,
    places: HashMap<String, Vec<usize>>,
}

impl<'a> Names<'a> {
    pub fn of(header: &'a Header) -> Self {
        let mut places = HashMap::<_, Vec<_>>::new();
        for (place, variable) in header.variables.iter().enumerate() {
            places.entry(printable(variable.name.trim())).or_default().push(place);
        }
        Self { header, places }
    }

    pub fn has(&self, name: &str) -> bool {
        self.places.contains_key(&printable(name.trim()))
    }

    pub fn assignment(&self, name: &str, value: &str) -> Result<(Var, i64), String> {
        let var = self.var(name.trim())?;
        Ok((var, self.value(var, value.trim())?))
    }

    fn var(&self, name: &str) -> Result<Var, String> {
        let places = self.places.get(&printable(name)).ok_or_else(|| self.unknown(name))?;
        let declared = places.iter().filter(|&&place| !self.header.variables[place].is_helper);
        match (&places[..], &Vec::from_iter(declared)[..]) {
            (&[place], _) | (_, &[&place]) => Ok(self.header.var(place)),
            _ => Err(format!("{} variables are named {name:?}", places.len())),
        }
    }

    /// A number, or the name of a value in any case.
    pub fn value(&self, var: Var, text: &str) -> Result<i64, String> {
        let variable = &self.header.variables[var.index()];
        let names = &variable.value_names;
        let truths = ["false", "true"].iter().filter(|_| variable.is_boolean);
        let named = (names.iter().position(|name| name == text))
            .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(text)))
            .or_else(|| truths.into_iter().position(|name| name.eq_ignore_ascii_case(text)));
        named.map(|value| value as i64).or_else(|| text.parse().ok()).ok_or_else(|| {
            let expected =
                if names.is_empty() { "a whole number".to_owned() } else { names.join(" or ") };
            format!("{text:?} is no value of {}: expected {expected}", self.header.name(var))
        })
    }

    /// Suggests the names that begin and end most like `name`.
    fn unknown(&self, name: &str) -> String {
        let letters = |text: &str| -> Vec<char> {
            text.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
        };
        let wanted = letters(name);
        let declared = self.header.variables.iter().filter(|variable| !variable.is_helper);
        let mut known: Vec<&str> = declared.map(|variable| &*variable.name).collect();
        known.sort_by_cached_key(|known| {
            let known = letters(known);
            let start = known.iter().zip(&wanted).take_while(|(a, b)| a == b);
            let end = known.iter().rev().zip(wanted.iter().rev()).take_while(|(a, b)| a == b);
            Reverse(start.count() + end.count())
        });
        known.truncate(SUGGESTIONS);
        format!("the trace has no variable {name:?}; the nearest names are {known:?}")
    }
}
