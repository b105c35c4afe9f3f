//! Reads FlatZinc's JSON form. Each term stays a slice of the text until it is needed, so that an error has its place.

use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::declarations::{Declaration, Type};
use super::lexer::Token;
use super::values::{Annotation, Value};
use super::{DEEPEST_NESTING, Reader};
use crate::Domain;
use crate::flatzinc::error::{Checked, fault};
use crate::flatzinc::program::Role;

type Term<'a> = &'a RawValue;

/// As in the text form, a number that can be negated.
#[derive(Deserialize)]
#[serde(try_from = "i64")]
struct Whole(i64);

impl TryFrom<i64> for Whole {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        number.checked_neg().map(|_| Self(number)).ok_or("this number does not fit in 64 bits")
    }
}

#[derive(Deserialize)]
struct Document<'a> {
    #[serde(borrow)]
    variables: InOrder<'a, Variable<'a>>,
    arrays: InOrder<'a, Array<'a>>,
    constraints: Vec<Call<'a>>,
    output: HashSet<&'a str>,
    solve: Solve<'a>,
}

#[derive(Deserialize)]
struct Variable<'a> {
    r#type: &'a str,
    domain: Option<Term<'a>>,
    rhs: Option<Term<'a>>,
    #[serde(default)]
    introduced: bool,
    #[serde(default)]
    defined: bool,
    #[serde(default)]
    ann: Vec<Term<'a>>,
}

#[derive(Deserialize)]
struct Array<'a> {
    #[serde(borrow)]
    a: Vec<Term<'a>>,
}

#[derive(Deserialize)]
struct Call<'a> {
    id: &'a str,
    args: Vec<Term<'a>>,
    #[serde(default)]
    ann: Vec<Term<'a>>,
    defines: Option<Term<'a>>,
}

#[derive(Deserialize)]
struct Solve<'a> {
    method: &'a str,
    objective: Option<Term<'a>>,
    #[serde(default)]
    ann: Vec<Term<'a>>,
}

/// A set, a string or a call.
#[derive(Deserialize)]
struct Object<'a> {
    set: Option<Term<'a>>,
    string: Option<Term<'a>>,
    id: Option<&'a str>,
    #[serde(default)]
    args: Vec<Term<'a>>,
}

pub(super) struct JsonReader<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    pub text: &'a str,
}

impl<'a> JsonReader<'_, 'a> {
    pub fn read(&mut self) -> Checked<()> {
        let Document { variables, arrays, constraints, output, solve } = self.parse(self.text)?;
        for (name, variable) in variables.0 {
            self.variable(name, variable, output.contains(name))?;
        }
        for (name, Array { a: items }) in arrays.0 {
            self.array(name, &items, output.contains(name))?;
        }
        let named = constraints
            .iter()
            .flat_map(|call| &call.args)
            .filter_map(|arg| self.reader.symbols.get(unquoted(arg)));
        let ahead =
            named.map(|value| if let Value::Array(items) = value { items.len() } else { 0 }).sum();
        self.reader
            .expect_elements(ahead, constraints.first().map_or(0, |call| self.offset(call.id)))?;
        for Call { id, args, ann, defines } in &constraints {
            let (args, annotations) = (self.values(args, 0, false)?, self.annotations(ann)?);
            let (defined, offset) = (self.values(defines.as_slice(), 0, true)?, self.offset(id));
            let defines = Annotation { name: "defines_var", args: defined.into(), offset };
            self.reader.constraint(id, offset, &args, annotations.into_iter().chain([defines]))?;
        }
        self.annotations(&solve.ann)?.iter().try_for_each(|own| self.reader.search(own))?;
        let objective = solve.objective.map(|term| self.value(term, 0, false)).transpose()?;
        self.reader.goal(solve.method, objective, self.offset(solve.method))
    }

    fn variable(&mut self, name: &'a str, variable: Variable<'a>, is_output: bool) -> Checked<()> {
        let kind = match (variable.r#type, variable.domain) {
            ("int", Some(ranges)) => Type::Int(Some(Rc::new(self.set(ranges)?))),
            ("int", None) => Type::Int(None),
            ("bool", _) => Type::Bool,
            ("float", _) => Type::Float,
            ("set of int", _) => Type::Set(None),
            (other, _) => {
                return fault(self.offset(other), format!("{} is no type", Token::Name(other)));
            }
        };
        let mut declared = Declaration::new(name, self.offset(name), kind, None);
        declared.is_defined = variable.defined;
        declared.role = match (is_output, variable.introduced) {
            (true, _) => Role::Output,
            (_, true) => Role::Introduced,
            _ => Role::Declared,
        };
        self.annotations(&variable.ann)?
            .iter()
            .try_for_each(|own| self.reader.annotate(&mut declared, own))?;
        declared.check_is_supported(variable.rhs.is_some(), declared.offset)?;
        let value = variable.rhs.map(|term| self.value(term, 0, false)).transpose()?;
        self.reader.declare(declared, value)
    }

    /// An array has no type of its own, so it takes that of its first element.
    fn array(&mut self, name: &'a str, items: &[Term<'a>], is_output: bool) -> Checked<()> {
        let items = self.values(items, 1, false)?;
        let kind = match items.first() {
            Some(first) if self.reader.is_boolean(first) => Type::Bool,
            Some(Value::Float(_)) => Type::Float,
            Some(Value::Set(_)) => Type::Set(None),
            Some(Value::Text(_)) => Type::Text,
            _ => Type::Int(None),
        };
        let mut declared = Declaration::new(name, self.offset(name), kind, Some(items.len()));
        if is_output {
            (declared.role, declared.index_sets) =
                (Role::Output, Some(vec![(1, items.len() as i64)]));
        }
        self.reader.declare(declared, Some(Value::Array(items.into())))
    }

    fn annotations(&self, terms: &[Term<'a>]) -> Checked<Vec<Annotation<'a>>> {
        let annotation = |term: &Term<'a>| {
            let offset = self.offset(term.get());
            match self.value(term, 0, true)? {
                Value::Annotation(annotation) => Ok(Rc::unwrap_or_clone(annotation)),
                text @ Value::Text(_) => {
                    Ok(Annotation { name: "mzn_constraint_name", args: [text].into(), offset })
                }
                _ => fault(offset, "expected an annotation"),
            }
        };
        terms.iter().map(annotation).collect()
    }

    fn values(
        &self,
        terms: &[Term<'a>],
        depth: usize,
        in_annotation: bool,
    ) -> Checked<Vec<Value<'a>>> {
        terms.iter().map(|term| self.value(term, depth, in_annotation)).collect()
    }

    fn value(&self, term: Term<'a>, depth: usize, in_annotation: bool) -> Checked<Value<'a>> {
        let (text, offset) = (term.get(), self.offset(term.get()));
        let annotation = |name, args: Vec<_>| {
            Value::Annotation(Rc::new(Annotation { name, args: args.into(), offset }))
        };
        Ok(match text.as_bytes()[0] {
            _ if depth >= DEEPEST_NESTING => {
                return fault(offset, format!("this is nested more than {DEEPEST_NESTING} deep"));
            }
            b'"' => match self.reader.symbols.get(unquoted(term)) {
                Some(value) => value.clone(),
                None if in_annotation => annotation(unquoted(term), Vec::new()),
                None => {
                    return fault(
                        offset,
                        format!("{} has not been declared", Token::Name(unquoted(term))),
                    );
                }
            },
            b'[' => Value::Array(
                self.values(&self.parse::<Vec<_>>(text)?, depth + 1, in_annotation)?.into(),
            ),
            b'{' => match self.parse(text)? {
                Object { set: Some(ranges), .. } if ranges.get().contains('.') => Value::Float(0.0),
                Object { set: Some(ranges), .. } => Value::Set(Rc::new(self.set(ranges)?)),
                Object { string: Some(string), .. } if string.get().starts_with('"') => {
                    Value::Text(unquoted(string))
                }
                Object { id: Some(name), args, .. } if in_annotation => {
                    annotation(name, self.values(&args, depth + 1, true)?)
                }
                _ => return fault(offset, "expected a set or a string"),
            },
            b't' | b'f' => Value::Bool(text == "true"),
            _ if text.contains(['.', 'e', 'E']) => Value::Float(self.parse(text)?),
            _ => Value::Int(self.parse::<Whole>(text)?.0),
        })
    }

    fn set(&self, ranges: Term<'a>) -> Checked<Domain> {
        let ranges: Vec<[Whole; 2]> = self.parse(ranges.get())?;
        Ok(Domain::from_ranges(ranges.into_iter().map(|[first, last]| first.0..=last.0)))
    }

    fn parse<T: Deserialize<'a>>(&self, part: &'a str) -> Checked<T> {
        serde_json::from_str(part).or_else(|error| {
            let lines: usize =
                part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let within = (0..=lines + error.column().saturating_sub(1))
                .rfind(|&at| part.is_char_boundary(at));
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            fault(self.offset(part) + within.unwrap_or(0), cause)
        })
    }

    /// Where a slice of the text begins.
    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

/// A string keeps its escapes, as in the text form.
fn unquoted(term: &RawValue) -> &str {
    let text = term.get();
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// The entries of an object in the order in which they are written, which is the order of declaration.
struct InOrder<'a, T>(Vec<(&'a str, T)>);

impl<'de: 'a, 'a, T: Deserialize<'de>> Deserialize<'de> for InOrder<'a, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de: 'a, 'a, T: Deserialize<'de>> Visitor<'de> for InOrder<'a, T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
