//! The first line of the format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wire::{Names, WireAtom};
use super::wire_layout::WireLayout;
use crate::domain::Domain;
use crate::model::{BOOLEAN_NAMES, Goal, Picture};
use crate::trace::{Header, Level, RuleInfo, VarInfo};

pub(super) const FORMAT: &str = "backtrail-trace";
pub(super) const VERSION: u64 = 2;

const LEVELS: Names<Level> =
    Names("level", &[(Level::Removals, "removals"), (Level::Decisions, "decisions")]);

/// The part of a header that every version has.
#[derive(Deserialize)]
pub(super) struct Signature {
    pub format: Option<String>,
    pub version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct HeaderLine {
    r#type: String,
    format: String,
    version: u64,
    level: String,
    options: BTreeMap<String, String>,
    variables: Vec<WireVar>,
    rules: Vec<WireRule>,
    layout: Option<WireLayout>,
    #[serde(default)]
    picture: Picture,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    objective: Option<WireGoal>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    givens: Vec<WireAtom>,
}

#[derive(Serialize, Deserialize)]
struct WireGoal {
    var: usize,
    negated: bool,
}

#[derive(Serialize, Deserialize)]
struct WireVar {
    name: String,
    domain: Vec<(i64, i64)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    values: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    helper: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sentences: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule: Option<usize>,
    /// Only where the names of its values do not tell.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    boolean: bool,
}

#[derive(Serialize, Deserialize)]
struct WireRule {
    name: String,
    vars: Vec<usize>,
}

impl HeaderLine {
    pub fn new(header: Header) -> Self {
        let variable = |info: VarInfo| WireVar {
            boolean: info.is_boolean && info.value_names != BOOLEAN_NAMES,
            name: info.name,
            domain: info.domain.ranges().map(|run| run.into_inner()).collect(),
            values: info.value_names,
            helper: info.is_helper,
            sentences: info.sentences,
            rule: info.rule,
        };
        Self {
            r#type: "header".to_owned(),
            format: FORMAT.to_owned(),
            version: VERSION,
            level: LEVELS.name(header.level).unwrap_or_default().into(),
            options: header.options,
            variables: header.variables.into_iter().map(variable).collect(),
            rules: header
                .rules
                .into_iter()
                .map(|RuleInfo { name, vars }| WireRule { name, vars })
                .collect(),
            layout: header.board.map(|board| WireLayout::new(board, &header.picture.marks)),
            picture: header.picture,
            objective: (header.goal)
                .map(|goal| WireGoal { var: goal.cost.index(), negated: goal.maximises }),
            givens: header.givens.into_iter().map(WireAtom::new).collect(),
        }
    }

    pub fn checked(mut self) -> Result<Header, String> {
        let (variables, rules) = (self.variables.len(), self.rules.len());
        let variable = |WireVar { name, domain, values, helper, sentences, rule, boolean }| {
            let domain = Domain::from_ranges(domain.into_iter().map(|(low, high)| low..=high));
            if !domain
                .bounds()
                .is_some_and(|(min, max)| -Domain::LIMIT <= min && max <= Domain::LIMIT)
            {
                return Err(format!("the domain of {name:?} is empty or too wide"));
            }
            if let Some(rule) = rule.filter(|&rule| rule >= rules) {
                return Err(format!("the variable {name:?} names rule {rule}, and there is none"));
            }
            let is_boolean = boolean || values == BOOLEAN_NAMES;
            Ok(VarInfo {
                name,
                domain,
                value_names: values,
                is_helper: helper,
                sentences,
                rule,
                is_boolean,
            })
        };
        let rule = |WireRule { name, vars }| match vars.iter().find(|&&var| var >= variables) {
            Some(var) => Err(format!("the rule {name:?} names variable {var}, and there is none")),
            None => Ok(RuleInfo { name, vars }),
        };
        if self.layout.as_ref().is_some_and(|layout| !layout.fits(variables, rules)) {
            return Err("the layout does not fit the variables and rules".to_owned());
        }
        if !self.picture.fits(variables, rules) {
            return Err("the picture does not fit the variables and rules".to_owned());
        }
        let mut header = Header {
            level: LEVELS.value(Some(&self.level))?,
            variables: self.variables.into_iter().map(variable).collect::<Result<_, _>>()?,
            rules: self.rules.into_iter().map(rule).collect::<Result<_, _>>()?,
            board: self.layout.map(|layout| layout.into_board(&mut self.picture.marks)),
            options: self.options,
            picture: self.picture,
            ..Header::default()
        };
        if let Some(WireGoal { var, negated }) = self.objective {
            if var >= variables {
                return Err(format!("the objective is variable {var}, and there is none"));
            }
            header.goal = Some(Goal { cost: header.var(var), maximises: negated });
        }
        let givens = self.givens.into_iter().map(|atom| atom.checked(&header));
        header.givens = givens.collect::<Result<_, _>>()?;
        Ok(header)
    }
}
