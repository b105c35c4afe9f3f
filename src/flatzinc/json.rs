//! FlatZinc's JSON form, which is put into the text form and read as that.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Write};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
struct Program {
    variables: InOrder<Variable>,
    arrays: InOrder<Array>,
    constraints: Vec<Call>,
    output: Vec<String>,
    solve: Solve,
}

#[derive(Deserialize)]
struct Variable {
    r#type: String,
    domain: Option<Vec<[serde_json::Number; 2]>>,
    rhs: Option<Term>,
    #[serde(default)]
    introduced: bool,
    #[serde(default)]
    defined: bool,
    #[serde(default)]
    ann: Vec<Term>,
}

#[derive(Deserialize)]
struct Array {
    a: Vec<Term>,
}

#[derive(Deserialize)]
struct Call {
    id: String,
    args: Vec<Term>,
    #[serde(default)]
    ann: Vec<Term>,
}

#[derive(Deserialize)]
struct Solve {
    method: String,
    objective: Option<Term>,
    #[serde(default)]
    ann: Vec<Term>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a number, a Boolean, a name, an array, a set, a string or a call"
)]
enum Term {
    Name(String),
    Number(serde_json::Number),
    Bool(bool),
    Array(Vec<Term>),
    Set { set: Vec<[i64; 2]> },
    Text { string: String },
    Call(Call),
}

/// The text form of a program in JSON, with an item on each line.
pub fn as_text(json: &str) -> Result<String, String> {
    let program: Program = serde_json::from_str(json.trim_start_matches('\u{feff}'))
        .map_err(|error| error.to_string())?;
    let mut text = String::new();
    write_program(&program, &mut text).map_err(|error| error.to_string())?;
    Ok(text)
}

fn write_program(program: &Program, text: &mut String) -> fmt::Result {
    let shown: HashSet<&String> = program.output.iter().collect();
    let types: HashMap<_, _> =
        program.variables.0.iter().map(|(name, own)| (name, &*own.r#type)).collect();
    for (name, Variable { r#type, domain, rhs, introduced, defined, ann }) in &program.variables.0 {
        let whole = |[low, high]: &[serde_json::Number; 2]| Some([low.as_i64()?, high.as_i64()?]);
        match domain.as_ref().and_then(|ranges| ranges.iter().map(whole).collect()) {
            Some(set) if r#type == "int" => write!(text, "var {}: {name}", Term::Set { set })?,
            _ => write!(text, "var {type}: {name}")?,
        }
        let flags = [
            (shown.contains(name), "output_var"),
            (*introduced, "var_is_introduced"),
            (*defined, "is_defined_var"),
        ];
        flags.iter().filter(|flag| flag.0).try_for_each(|(_, flag)| write!(text, " :: {flag}"))?;
        annotate(text, ann)?;
        rhs.iter().try_for_each(|value| write!(text, " = {value}"))?;
        text.push_str(";\n");
    }
    for (name, Array { a: items }) in &program.arrays.0 {
        let kind = match items.first() {
            Some(Term::Name(first)) => format!("var {}", types.get(first).unwrap_or(&"int")),
            Some(Term::Bool(_)) => "var bool".to_owned(),
            Some(Term::Number(first)) if first.is_f64() => "float".to_owned(),
            Some(Term::Set { .. }) => "set of int".to_owned(),
            Some(Term::Text { .. }) => "string".to_owned(),
            _ => "var int".to_owned(),
        };
        write!(text, "array [1..{}] of {kind}: {name}", items.len())?;
        if shown.contains(name) {
            write!(text, " :: output_array([1..{}])", items.len())?;
        }
        writeln!(text, " = [{}];", Listed(items))?;
    }
    for Call { id, args, ann } in &program.constraints {
        write!(text, "constraint {id}({})", Listed(args))?;
        annotate(text, ann)?;
        text.push_str(";\n");
    }
    text.push_str("solve");
    annotate(text, &program.solve.ann)?;
    writeln!(text, " {} {};", program.solve.method, Listed(program.solve.objective.as_slice()))
}

fn annotate(text: &mut String, annotations: &[Term]) -> fmt::Result {
    annotations.iter().try_for_each(|annotation| write!(text, " :: {annotation}"))
}

struct Listed<'a>(&'a [Term]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .enumerate()
            .try_for_each(|(place, term)| write!(f, "{}{term}", if place == 0 { "" } else { "," }))
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Number(number) => number.fmt(f),
            Self::Bool(truth) => truth.fmt(f),
            Self::Array(items) => write!(f, "[{}]", Listed(items)),
            Self::Text { string } => write!(f, "{string:?}"),
            Self::Call(Call { id, args, .. }) => write!(f, "{id}({})", Listed(args)),
            Self::Set { set } if set.len() == 1 => write!(f, "{}..{}", set[0][0], set[0][1]),
            Self::Set { set } => {
                f.write_char('{')?;
                set.iter().try_for_each(|[low, high]| write!(f, "{low}..{high},"))?;
                f.write_char('}')
            }
        }
    }
}

/// The entries of an object in the order in which they are written, which is the order of declaration.
struct InOrder<T>(Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for InOrder<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for InOrder<T> {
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
