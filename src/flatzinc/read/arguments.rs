//! The arguments of one constraint, taken by their types.

use std::rc::Rc;

use super::Reader;
use super::lexer::Token;
use super::values::Value;
use crate::flatzinc::error::{Checked, fault};
use crate::flatzinc::program::Atoms;
use crate::flatzinc::var::{Atom, Var};
use crate::{Domain, Strength};

pub(super) struct Arguments<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    pub name: &'a str,
    pub args: &'r [Value<'a>],
    pub offset: usize,
    /// What an annotation asks for.
    pub strength: Option<Strength>,
}

impl<'r, 'a> Arguments<'r, 'a> {
    /// A fault of this constraint; `cause` follows its name.
    pub fn refuse<T>(&self, cause: impl std::fmt::Display) -> Checked<T> {
        fault(self.offset, format!("{} {cause}", Token::Name(self.name)))
    }

    /// Checks that there are `count`.
    pub fn are(&mut self, count: usize) -> Checked<&mut Self> {
        if self.args.len() == count {
            Ok(self)
        } else {
            self.refuse("has the wrong number of arguments")
        }
    }

    fn needs<T>(&self, kind: &str, place: usize) -> Checked<T> {
        self.refuse(format_args!("needs {kind} as argument {}", place + 1))
    }

    fn items(&mut self, place: usize) -> Checked<&'r [Value<'a>]> {
        let Value::Array(items) = &self.args[place] else { return self.needs("an array", place) };
        self.reader.count_elements(items.len(), self.offset)?;
        Ok(items)
    }

    pub fn int(&self, place: usize) -> Checked<i64> {
        number(&self.args[place]).map_or_else(|| self.needs("a fixed integer", place), Ok)
    }

    pub fn ints(&mut self, place: usize) -> Checked<Vec<i64>> {
        let numbers = self.items(place)?.iter().map(number).collect::<Option<_>>();
        numbers.map_or_else(|| self.needs("an array of fixed integers", place), Ok)
    }

    pub fn set(&self, place: usize) -> Checked<Rc<Domain>> {
        let Value::Set(set) = &self.args[place] else {
            return self.needs("a fixed set of integers", place);
        };
        Ok(Rc::clone(set))
    }

    pub fn var(&mut self, place: usize) -> Checked<Var> {
        let var = self.reader.variable(&self.args[place], self.offset)?;
        var.map_or_else(|| self.needs("an integer", place), Ok)
    }

    pub fn vars(&mut self, place: usize) -> Checked<Vec<Var>> {
        let items = self.items(place)?;
        let mut vars = Vec::with_capacity(items.len());
        for item in items {
            let Some(var) = self.reader.variable(item, self.offset)? else {
                return self.needs("an array of integers", place);
            };
            vars.push(var);
        }
        Ok(vars)
    }

    /// The arrays at `places`, which must be of one length, end to end.
    pub fn columns(&mut self, places: std::ops::Range<usize>) -> Checked<Vec<Var>> {
        let columns: Vec<_> = places.map(|place| self.vars(place)).collect::<Checked<_>>()?;
        self.are_as_long(columns.iter().map(Vec::len))?;
        Ok(columns.concat())
    }

    pub fn are_as_long(&self, lengths: impl IntoIterator<Item = usize>) -> Checked<()> {
        let mut lengths = lengths.into_iter();
        let first = lengths.next().unwrap_or(0);
        match lengths.find(|&length| length != first) {
            Some(other) => {
                self.refuse(format_args!("needs arrays of one length, not {first} and {other}"))
            }
            None => Ok(()),
        }
    }

    /// That the Boolean at `place` is true.
    pub fn truth(&mut self, place: usize) -> Checked<Atom> {
        if !self.reader.is_boolean(&self.args[place]) {
            return self.needs("a Boolean", place);
        }
        Ok(Atom::is_true(self.var(place)?))
    }

    pub fn truths(&mut self, place: usize) -> Checked<Atoms> {
        if !self.items(place)?.iter().all(|item| self.reader.is_boolean(item)) {
            return self.needs("an array of Booleans", place);
        }
        Ok(self.vars(place)?.into_iter().map(Atom::is_true).collect())
    }
}

fn number(value: &Value<'_>) -> Option<i64> {
    match *value {
        Value::Int(number) => Some(number),
        Value::Bool(truth) => Some(truth.into()),
        _ => None,
    }
}
