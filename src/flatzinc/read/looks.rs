//! Reads what only a trace shows: the annotations of `backtrail_page.mzn`, and the names of enums.

use super::Reader;
use super::values::{Annotation, Value};
use crate::flatzinc::error::{Checked, fault};
use crate::flatzinc::names::unescaped;
use crate::flatzinc::program::{Draw, Drawing};
use crate::flatzinc::var::Var;
use crate::{Graph, Grid, Mark, View};

/// A constraint's mark comes again on each of its parts. This many marks back are checked for that.
const RECENT_MARKS: usize = 16;

type Cell = (usize, usize);

impl<'a> Reader<'a> {
    pub(super) fn view(&mut self, annotation: &Annotation<'a>) -> Checked<()> {
        let offset = annotation.offset;
        let [Value::Text(kind), Value::Array(items), numbers, texts] = &*annotation.args else {
            return fault(offset, "`backtrail_view` has the wrong arguments");
        };
        self.count_elements(items.len(), offset)?;
        let vars = items.iter().map(|item| self.variable(item, offset));
        let vars: Option<Vec<Var>> = vars.collect::<Checked<_>>()?;
        let drawing = || {
            let vars = vars?;
            let view = drawer(kind, vars.len(), &integers(numbers)?, strings(texts)?)?;
            Some(Drawing { vars, view })
        };
        match drawing() {
            Some(drawing) => self.program.drawings.push(drawing),
            None => {
                self.program.warnings.push(format!("the view of {kind} does not fit its arguments"))
            }
        }
        Ok(())
    }

    pub(super) fn mark(&mut self, annotation: &Annotation<'a>, rule: Option<u32>) {
        let mark = match &*annotation.args {
            [Value::Text(kind), numbers, Value::Text(text)] => {
                integers(numbers).and_then(|numbers| mark(kind, &cells(&numbers)?, unescaped(text)))
            }
            _ => None,
        };
        let marks = &mut self.program.marks;
        match mark.map(|mark| (rule, mark)) {
            Some(own) if marks.iter().rev().take(RECENT_MARKS).any(|known| *known == own) => {}
            Some(own) => marks.push(own),
            None if self.ignored.insert(annotation.name) => {
                self.program
                    .warnings
                    .push("a mark is ignored: its cells must count from 1".to_owned());
            }
            None => {}
        }
    }

    /// `backtrail_names(variable, dimension, names)`: of its indices, or for dimension 0, of its values.
    pub(super) fn names(&mut self, args: &[Value<'a>], offset: usize) -> Checked<()> {
        let ([Value::Text(name), Value::Int(dimension), _], Some(names)) =
            (args, args.last().and_then(strings))
        else {
            return fault(offset, "`backtrail_names` has the wrong arguments");
        };
        let program = &mut self.program;
        // MiniZinc writes the values of an anonymous enum as calls.
        if names.iter().any(|name| name.starts_with("to_enum(")) {
            return Ok(());
        }
        if *dimension == 0 {
            let items = match self.symbols.get(name) {
                Some(Value::Array(items)) => &items[..],
                other => other.map(std::slice::from_ref).unwrap_or_default(),
            };
            let listed = items.iter().filter_map(|item| match item {
                Value::Var(var) => Some(var),
                _ => None,
            });
            let shown = program.outputs.iter().filter(|output| output.name == *name);
            let vars = listed.chain(shown.flat_map(|output| &output.vars)).copied().collect();
            program.enums.push((vars, names));
        } else if let Some(output) = program.outputs.iter_mut().find(|output| output.name == *name)
        {
            let before: Vec<String> =
                (0..output.vars.len()).map(|place| output.name_at(place)).collect();
            output.index_names.push((*dimension, names));
            for (place, (var, before)) in output.vars.iter().zip(before).enumerate() {
                let own = &mut program.variables[var.index()].name;
                if *own == before {
                    *own = output.name_at(place).into();
                }
            }
        }
        Ok(())
    }
}

fn integers(value: &Value<'_>) -> Option<Vec<i64>> {
    let Value::Array(items) = value else { return None };
    items
        .iter()
        .map(|item| if let Value::Int(number) = item { Some(*number) } else { None })
        .collect()
}

fn strings(value: &Value<'_>) -> Option<Vec<String>> {
    let Value::Array(items) = value else { return None };
    items
        .iter()
        .map(|item| if let Value::Text(text) = item { Some(unescaped(text)) } else { None })
        .collect()
}

fn from_one(numbers: &[i64]) -> Option<Vec<usize>> {
    numbers.iter().map(|&number| usize::try_from(number).ok()?.checked_sub(1)).collect()
}

fn cells(numbers: &[i64]) -> Option<Vec<Cell>> {
    let numbers = from_one(numbers)?;
    let (pairs, []) = numbers.as_chunks() else { return None };
    Some(pairs.iter().map(|&[row, col]| (row, col)).collect())
}

fn mark(kind: &str, cells: &[Cell], text: String) -> Option<Mark> {
    let mark = match (kind, cells) {
        ("region", _) => Mark::region(cells),
        ("wall", &[one, other]) => Mark::wall(one, other),
        ("area", _) => Mark::area(cells),
        ("block", _) => Mark::block(cells),
        ("cage", _) => Mark::cage(cells),
        ("line", _) => Mark::line(cells),
        ("thermometer", _) => Mark::thermometer(cells),
        ("arrow", _) => Mark::arrow(cells),
        ("white_dot", _) => Mark::white_dot(cells),
        ("black_dot", _) => Mark::black_dot(cells),
        ("less", &[smaller, larger]) => Mark::less(smaller, larger),
        ("clue", _) => Mark::clue(cells, ""),
        ("outside", _) => Mark::outside(cells, ""),
        _ => return None,
    };
    Some(mark.text(text))
}

/// How to draw `count` variables, if the `numbers` and `texts` fit that `kind` of view.
fn drawer(kind: &str, count: usize, numbers: &[i64], texts: Vec<String>) -> Option<Draw> {
    let text = texts.first().cloned().unwrap_or_default();
    let grid = |width: i64| {
        let width =
            usize::try_from(width).ok().filter(|&width| count.checked_rem(width) == Some(0))?;
        Some(move |vars: &[crate::Var]| Grid::new(count / width, width, vars.to_vec()))
    };
    let ends = || {
        let cells = cells(numbers).filter(|cells| cells.len() == 2 * count)?;
        Some(cells.chunks(2).map(|pair| (pair[0], pair[1])).collect::<Vec<_>>())
    };
    Some(match (kind, numbers) {
        ("cells", &[width, first]) => {
            let (grid, symbols) = (grid(width)?, (first..=i64::MAX).zip(texts));
            Box::new(move |vars| View::symbols(&grid(vars), symbols))
        }
        ("colours", &[width]) => {
            let grid = grid(width)?;
            Box::new(move |vars| View::colours::<i64>(grid(vars).positions().zip(vars)))
        }
        ("columns", _) => Box::new(move |vars| View::columns::<i64>(vars, &text)),
        ("rows", _) => Box::new(move |vars| View::rows::<i64>(vars, &text)),
        ("lines", _) => {
            let ends = ends()?;
            Box::new(move |vars| View::lines::<i64>(ends.into_iter().zip(vars)))
        }
        ("sides", _) => {
            let ends = ends()?;
            Box::new(move |vars| View::sides::<i64>(ends.into_iter().zip(vars)))
        }
        ("nodes" | "edges", _) => {
            let (ends, are_nodes) = (from_one(numbers)?, kind == "nodes");
            let named = ends.iter().map(|end| end + 1).max().unwrap_or(0);
            let nodes = if are_nodes { named.max(count) } else { named };
            let (from, to) = ends.split_at(ends.len() / 2);
            let edges = from.iter().zip(to).map(|(a, b)| (a + 1, b + 1));
            let graph =
                (nodes <= 2 * (count + ends.len())).then(|| Graph::new(1..=nodes, edges))?;
            Box::new(move |vars| match are_nodes {
                true => View::nodes::<_, i64>(&graph, vars),
                false => View::edges::<_, i64>(&graph, vars),
            })
        }
        ("tasks", _) => Box::new(move |vars| {
            let (starts, durations) = vars.split_at(count / 2);
            View::tasks(
                text,
                (1..).zip(starts).zip(durations).map(|((n, start), time)| (n, start, time)),
            )
        }),
        _ => return None,
    })
}
