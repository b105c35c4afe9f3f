//! The header, as the page's script reads it.

use serde::Serialize;
use serde_json::Value;

use crate::printable::printable;
use crate::trace::{Header, Level, RuleInfo, VarInfo};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageModel {
    has_removals: bool,
    options: Vec<[String; 2]>,
    variables: Vec<Variable>,
    rules: Vec<Rule>,
    picture: Value,
    /// Whether the model chose its figures.
    has_views: bool,
    maximises: Option<bool>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Variable {
    name: String,
    /// In digits, since JavaScript's numbers stop at 2⁵³.
    ranges: Vec<[String; 2]>,
    value_names: Vec<String>,
    sentences: Vec<String>,
    is_boolean: bool,
    is_helper: bool,
}

#[derive(Serialize)]
struct Rule {
    name: String,
    variables: Vec<usize>,
}

impl PageModel {
    pub fn new(header: &Header) -> Self {
        let variable = |info: &VarInfo| Variable {
            name: printable(&info.name),
            ranges: (info.domain.ranges())
                .map(|run| [run.start(), run.end()].map(i64::to_string))
                .collect(),
            value_names: info.value_names.iter().map(|name| printable(name)).collect(),
            sentences: info.sentences.iter().map(|sentence| printable(sentence)).collect(),
            is_boolean: info.is_boolean,
            is_helper: info.is_helper,
        };
        let rule =
            |info: &RuleInfo| Rule { name: printable(&info.name), variables: info.vars.clone() };
        let mut picture =
            serde_json::to_value(super::picture::of(header)).expect("it is plain data");
        make_printable(&mut picture);
        Self {
            has_removals: header.level == Level::Removals,
            options: (header.options.iter())
                .map(|(name, value)| [printable(name), printable(value)])
                .collect(),
            variables: header.variables.iter().map(variable).collect(),
            rules: header.rules.iter().map(rule).collect(),
            picture,
            has_views: !header.picture.figures.is_empty(),
            maximises: header.goal.map(|goal| goal.maximises),
        }
    }
}

fn make_printable(value: &mut Value) {
    match value {
        Value::String(text) => *text = printable(text),
        Value::Array(items) => items.iter_mut().for_each(make_printable),
        Value::Object(fields) => fields.values_mut().for_each(make_printable),
        _ => {}
    }
}
