//! A model as a person reads it: its variables, and then its rules under their names.

use std::collections::HashMap;
use std::fmt;

use super::writer::{Dialect, Level, Symbols, Text, Writer};
use super::{Spelling, joined, list, value_sets};
use crate::domain::{Atom, Domain, Var};
use crate::model::global::EdgeShape;
use crate::model::names::Names;
use crate::model::rule::Applied;
use crate::model::{Function, Global, Kind, Model, Words, describe_atom};

/// A table with more rows than this gives only their number.
const MOST_ROWS_SHOWN: usize = 12;

pub(super) struct Plain<'a> {
    names: &'a Names,
    /// The shared parts that the current rule is the first to use.
    definitions: Vec<String>,
    /// The helpers so far, if it is putting them into words. It then speaks in the model's sentences.
    pub spellings: Option<HashMap<usize, Spelling>>,
}

impl<'a> Plain<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self { names, definitions: Vec::new(), spellings: None }
    }

    pub fn in_sentences(names: &'a Names) -> Self {
        Self { spellings: Some(HashMap::new()), ..Self::new(names) }
    }
}

/// Prints its variables and then its rules as they were written, a line for each.
///
/// ```
/// use backtrail::{Model, all_different};
///
/// let mut model = Model::new();
/// let [x, y] = ["x", "y"].map(|name| model.int(name, 1..=3));
/// model.rule("apart", all_different([x, y]));
/// model.rule("small", (2 * x).lt(y + 4));
/// assert_eq!(model.to_string(), "x, y ∈ {1..3}\n\napart: all_different([x, y])\nsmall: 2 × x ≤ y + 3\n");
/// ```
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let model = self.as_stated();
        let declared = |var: &Var| model.parts.variables[var.index()].kind != Kind::Helper;
        let vars: Vec<Var> = model.all_vars().iter().copied().filter(declared).collect();
        let values = |&var: &Var| (model.domain(var), &model.words_of(var).names);
        for alike in vars.chunk_by(|a, b| values(a) == values(b)) {
            let names = joined(alike.iter().map(|&var| one_line(model.name(var))), ", ");
            let (domain, value_names) = values(&alike[0]);
            match domain.values().map(|value| value_name(value_names, value)).collect() {
                Some::<Vec<_>>(values) => writeln!(f, "{names} ∈ {{{}}}", values.join(", "))?,
                None => writeln!(f, "{names} ∈ {domain}")?,
            }
        }
        let rules = model.written_rules();
        if !rules.is_empty() {
            writeln!(f)?;
        }
        let mut writer = Writer::of(&model, Plain::new(&model.parts.names));
        for (rule, parts) in rules {
            let text = Writer::<Plain<'_>>::conjunction(
                parts.iter().flat_map(|part| writer.requirements(part)).collect(),
            );
            let price = self
                .soft_rule(rule)
                .map(|soft| format!(" (soft, {})", soft.penalty))
                .unwrap_or_default();
            writeln!(f, "{}{price}: {}", one_line(&self.label(rule).to_string()), text.1)?;
            writer
                .dialect
                .definitions
                .drain(..)
                .rev()
                .try_for_each(|part| writeln!(f, "    where {part}"))?;
        }
        Ok(())
    }
}

fn one_line(text: &str) -> String {
    let escaped = |own: char| {
        if own.is_control() { own.escape_default().to_string() } else { own.to_string() }
    };
    text.chars().map(escaped).collect()
}

fn value_name(names: &[String], value: i64) -> Option<String> {
    Some(one_line(names.get(usize::try_from(value).ok()?)?))
}

impl Dialect for Plain<'_> {
    const SYMBOLS: Symbols = Symbols {
        relations: ["=", "≠", "≤", "≥"],
        connectives: ["and", "or", "xor"],
        implies: "→",
        iff: "↔",
        times: "×",
    };

    fn name(&mut self, var: Var) -> String {
        match &self.spellings {
            None => one_line(self.names.name(var.index())),
            Some(spellings) => (spellings.get(&var.index()))
                .map_or_else(|| self.names.given(var.index()).to_owned(), Spelling::inner_name),
        }
    }

    fn value(&self, var: Var, value: i64) -> Option<String> {
        let words = self.names.given_words(var.index());
        value_name(&words.names, value).filter(|_| !words.is_boolean)
    }

    fn sentence(&self, atom: Atom) -> Option<Text> {
        let index = atom.var().index();
        if let Some(helper) = self.spellings.as_ref()?.get(&index) {
            return helper.inner_sentence(atom);
        }
        let Words { names, sentences, is_boolean } = self.names.given_words(index);
        let domain = if *is_boolean { (0..=1).into() } else { Domain::default() };
        let words = describe_atom(self.names.given(index), &domain, (names, sentences), atom);
        Some(Text(Level::Comparison, words))
    }

    fn counted(condition: &Text) -> Text {
        Text::whole(condition.within(Level::Whole))
    }

    fn member(element: &Text, values: &Domain) -> Text {
        let is_endless = values.contains(-Domain::LIMIT) && values.contains(Domain::LIMIT);
        let (sign, values) =
            if is_endless { ('∉', &values.complement()) } else { ('∈', values) };
        Text(Level::Comparison, format!("{} {sign} {values}", element.1))
    }

    fn call(&mut self, function: Function, args: &[Text]) -> Text {
        let infix = |symbol| args[0].by(symbol, &args[1]);
        let from = |first: usize| list(args[first..].iter().map(|arg| &arg.1));
        match function {
            Function::Product => infix("×"),
            Function::Quotient => infix("/"),
            Function::Remainder => infix("%"),
            Function::Power => infix("^"),
            Function::Abs => {
                let Text(level, words) = &args[0];
                let bare = words.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
                Text::whole(format!(
                    "|{}|",
                    bare.filter(|_| *level == Level::Whole).unwrap_or(words)
                ))
            }
            Function::Minimum => Text::whole(format!("min({})", from(0))),
            Function::Maximum => Text::whole(format!("max({})", from(0))),
            Function::Element => Text::whole(format!("{}[{}]", from(1), args[0].1)),
            Function::Count => Text::whole(format!("count({}, {})", from(1), args[0].1)),
        }
    }

    fn global(writer: &mut Writer<'_, Self>, applied: &Applied, _: bool) -> Text {
        let (flags, args) = (writer.rules(&applied.flags), writer.exprs(&applied.args));
        let (last, all) = (args.len().saturating_sub(1), list(&args));
        let split = |at: usize| format!("{}, {}", list(&args[..at]), list(&args[at..]));
        let tuples = |items: &[String], size| {
            list(items.chunks(size).enumerate().map(|(place, tuple)| {
                let flag = flags.get(place).filter(|&flag| flag != "true");
                let condition = flag.map_or_else(String::new, |flag| format!(" if {flag}"));
                format!("({}){condition}", tuple.join(", "))
            }))
        };
        let pairs =
            |a: &[String], b: &[String]| list(a.iter().zip(b).map(|(a, b)| format!("({a}, {b})")));
        let numbers = |numbers: &[i64]| Vec::from_iter(numbers.iter().map(i64::to_string));
        let (name, args) = match &applied.global {
            Global::AllDifferent(_) => ("all_different", all),
            Global::AllDifferentExceptZero => ("all_different_except_zero", all),
            Global::DistinctSum => {
                ("distinct_sum", format!("{}, {}", list(&args[..last]), args[last]))
            }
            Global::PermutationOf { origin, sets } => {
                ("permutation_of", format!("{all}, {}", list(value_sets(*origin, sets))))
            }
            Global::Cardinality(values) => {
                let (xs, counts) = args.split_at(args.len() - values.len());
                ("global_cardinality", format!("{}, {}", list(xs), pairs(&numbers(values), counts)))
            }
            Global::BinPacking(weights) => {
                let (loads, bins) = args.split_at(args.len() - weights.len());
                ("bin_packing", format!("{}, {}", list(loads), pairs(bins, &numbers(weights))))
            }
            Global::Equation { coefficients, total } => {
                ("equation", format!("{}, {total}", pairs(&numbers(coefficients), &args)))
            }
            Global::Inverse { .. } => ("inverse", split(args.len() / 2)),
            Global::Lex { length, is_strict: true } => ("lex_less", split(*length)),
            Global::Lex { length, .. } => ("lex_less_eq", split(*length)),
            Global::Table(rows) if rows.iter().len() > MOST_ROWS_SHOWN => {
                ("table", format!("{all}, {} rows", rows.iter().len()))
            }
            Global::Table(rows) => ("table", format!("{all}, {}", list(rows.iter().map(list)))),
            Global::Disjunctive => ("disjunctive", tuples(&args, 2)),
            Global::Cumulative => {
                ("cumulative", format!("{}, {}", tuples(&args[..last], 3), args[last]))
            }
            Global::NoOverlap | Global::Shadow { .. } => ("no_overlap", tuples(&args, 4)),
            Global::Circuit { .. } | Global::Stages { .. } => ("circuit", all),
            Global::Routes { .. } => ("routes", all),
            Global::Subcircuit { .. } => ("subcircuit", all),
            Global::Connected { .. } => ("connected", list(flags)),
            Global::Region(_) => ("region", format!("{}, {}", list(flags), args[0])),
            Global::Regions(_) => ("regions", format!("{}, {all}", list(flags))),
            Global::Edges { shape: EdgeShape::Forest, .. } => ("acyclic", list(flags)),
            Global::Edges { shape: EdgeShape::Loop, .. } => ("single_loop", list(flags)),
            Global::Edges { shape: EdgeShape::Path([from, to]), .. } => {
                ("path", format!("{}, from node {from} to node {to}", list(flags)))
            }
            Global::Automaton(_) => ("automaton", all),
            Global::Predicate(_) => ("relation", all),
            Global::Custom(_) => ("constraint", all),
        };
        Text::whole(format!("{name}({args})"))
    }

    fn define(&mut self, number: usize, _: bool, text: &Text) -> String {
        self.definitions.push(format!("#{number} is {}", text.1));
        format!("#{number}")
    }
}
