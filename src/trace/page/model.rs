//! The header, as the page's script reads it.

use serde::Serialize;

use crate::trace::words::printable;
use crate::trace::{Header, Layout, Level, RuleInfo, VarInfo};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageModel {
    has_removals: bool,
    options: Vec<[String; 2]>,
    variables: Vec<Variable>,
    rules: Vec<Rule>,
    grid: Option<Grid>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Variable {
    name: String,
    /// In digits, since JavaScript's numbers stop at 2⁵³.
    ranges: Vec<[String; 2]>,
    value_names: Vec<String>,
    is_helper: bool,
}

#[derive(Serialize)]
struct Rule {
    name: String,
    variables: Vec<usize>,
}

#[derive(Serialize)]
struct Grid {
    height: usize,
    width: usize,
    cells: Vec<usize>,
    boxes: Option<(usize, usize)>,
    regions: Vec<Vec<usize>>,
    cages: Vec<Cage>,
}

#[derive(Serialize)]
struct Cage {
    rule: usize,
    cells: Vec<usize>,
}

impl PageModel {
    pub fn new(header: &Header) -> Self {
        let variable = |info: &VarInfo| Variable {
            name: printable(&info.name),
            ranges: (info.domain.ranges())
                .map(|run| [run.start(), run.end()].map(i64::to_string))
                .collect(),
            value_names: info.value_names.iter().map(|name| printable(name)).collect(),
            is_helper: info.is_helper,
        };
        let rule =
            |info: &RuleInfo| Rule { name: printable(&info.name), variables: info.vars.clone() };
        let grid = |Layout { height, width, cells, boxes, regions, cages }| {
            let cages = cages.into_iter().map(|cage| Cage { rule: cage.rule, cells: cage.cells });
            Grid { height, width, cells, boxes, regions, cages: cages.collect() }
        };
        Self {
            has_removals: header.level == Level::Removals,
            options: (header.options.iter())
                .map(|(name, value)| [printable(name), printable(value)])
                .collect(),
            variables: header.variables.iter().map(variable).collect(),
            rules: header.rules.iter().map(rule).collect(),
            grid: header.layout.clone().map(grid),
        }
    }
}
