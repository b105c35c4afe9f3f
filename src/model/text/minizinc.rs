//! A model in MiniZinc, with the same solutions.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;

use super::writer::{Dialect, Level, Symbols, Text, Writer};
use super::{joined, list, minizinc_globals};
use crate::domain::{Domain, Var};
use crate::model::rule::Applied;
use crate::model::{Function, Kind, Model};

/// Definitions for what MiniZinc's library lacks, or cannot negate. An empty line ends each.
const LIBRARY: &str = include_str!("library.mzn");

/// Why a model cannot be written in MiniZinc.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The rule of this name runs your own code, over too many assignments to list.
    #[error(
        "rule {0:?} cannot be exported: it runs Rust code, over too many assignments to list them in a table"
    )]
    Opaque(String),
    /// The model was told to [forget](Model::forget_written_rules) its rules.
    #[error("the model has not kept its rules as they were written")]
    Forgotten,
}

pub(super) struct MiniZinc {
    /// By variable.
    identifiers: Vec<String>,
    /// The shared parts.
    definitions: String,
    /// The names of the definitions in [`LIBRARY`] that it needs.
    pub needs: BTreeSet<&'static str>,
    /// A copy of the model, in which to find the domains of expressions.
    pub scratch: Model,
    pub has_met_opaque: bool,
}

impl Model {
    /// The model in MiniZinc, to try with another solver. It has the same solutions, and outputs the variables of
    /// the [answer](Self::answer) under their names here. Global rules become MiniZinc's global constraints where
    /// they must hold, and plain formulas under other connectives. The [penalty](Self::penalty) is a variable.
    ///
    /// ```
    /// use backtrail::{Model, all_different};
    ///
    /// let mut model = Model::new();
    /// let x = model.ints("x", 2, 1..=3);
    /// model.rule("apart", all_different(&x));
    /// assert!(model.to_minizinc()?.contains(r#"constraint :: "apart" all_different([x_0, x_1]);"#));
    /// # Ok::<(), backtrail::ExportError>(())
    /// ```
    ///
    /// # Errors
    /// If a [`relation`](crate::relation) or a [`Constraint`](crate::Constraint) of your own has more than 65,536
    /// assignments, or an [`automaton`](crate::automaton) more than 2²⁰ pairs of a state and a value.
    pub fn to_minizinc(&self) -> Result<String, ExportError> {
        if self.forgets_rules {
            return Err(ExportError::Forgotten);
        } else if self.stated.is_some() {
            return self.as_stated().to_minizinc();
        }
        let (definitions, needs) = Default::default();
        let dialect = MiniZinc {
            identifiers: self.identifiers(),
            definitions,
            needs,
            scratch: self.clone(),
            has_met_opaque: false,
        };
        let mut writer = Writer::of(self, dialect);
        let (mut rules, mut penalties) = (String::new(), Vec::new());
        for (rule, parts) in self.written_rules() {
            let label = self.label(rule).to_string();
            let texts = match self.soft_rule(rule) {
                None => parts.iter().flat_map(|part| writer.requirements(part)).collect(),
                Some(soft) => {
                    let breach = writer.rule(&!&parts[0]);
                    // Other rules may count it through its helper.
                    let helper = soft.breach.ok().filter(|atom| self.is_helper(atom.var()));
                    let helper = helper.map(|atom| writer.atom(atom));
                    let counted = MiniZinc::counted(helper.as_ref().unwrap_or(&breach));
                    penalties.push(format!("{} * {}", soft.penalty, counted.1));
                    Vec::from_iter(helper.map(|helper| {
                        let sides = [helper, breach].map(|side| side.within(Level::Comparison));
                        Text::whole(sides.join(" <-> "))
                    }))
                }
            };
            if writer.dialect.has_met_opaque {
                return Err(ExportError::Opaque(label));
            }
            texts.iter().for_each(|text| {
                _ = writeln!(rules, "constraint :: \"{}\" {};", escaped(&label), unbracketed(text))
            });
        }
        if !penalties.is_empty() {
            _ = writeln!(rules, "var int: penalty = {};", penalties.join(" + "));
        }
        let MiniZinc { identifiers, definitions, needs, .. } = &writer.dialect;
        let is_needed = |item: &&str| needs.iter().any(|name| defines(item, name));
        let library = String::from_iter(LIBRARY.split_inclusive("\n\n").filter(is_needed));
        let shown = self.vars().filter(|&var| self.is_in_answer(var));
        let output = shown.map(|var| {
            format!("  \"{} = \\({})\\n\",\n", escaped(self.name(var)), identifiers[var.index()])
        });
        let (variables, output) = (self.declarations(identifiers), String::from_iter(output));
        Ok(format!(
            "include \"globals.mzn\";\n\n{library}{variables}\n{definitions}{rules}\nsolve satisfy;\noutput [\n{output}];\n"
        ))
    }

    /// An identifier that is one letter, or ends in a digit or an underscore, is none of MiniZinc's own.
    fn identifiers(&self) -> Vec<String> {
        let mut taken = HashSet::new();
        let identifier = |(index, name): (usize, &str)| {
            let words = name
                .split(|own: char| !own.is_ascii_alphanumeric())
                .filter(|word| !word.is_empty());
            let mut own = joined(words, "_");
            if !own.starts_with(|first: char| first.is_ascii_alphabetic()) {
                own.insert(0, 'v');
            }
            if own.len() > 1 && !own.ends_with(|last: char| last.is_ascii_digit()) {
                own.push('_');
            }
            if taken.insert(own.clone()) {
                own
            } else {
                format!("{}__{index}", own.trim_end_matches('_'))
            }
        };
        let names = (0..self.parts.vars.len()).map(|index| self.parts.names.given(index));
        names.enumerate().map(identifier).collect()
    }

    fn declarations(&self, identifiers: &[String]) -> String {
        let breaches = self.parts.soft_rules.iter().filter_map(|soft| soft.breach.ok());
        let breaches: HashSet<usize> = breaches.map(|atom| atom.var().index()).collect();
        let variables = self.parts.variables.iter().zip(identifiers).enumerate();
        let variables = variables
            .filter(|(index, (own, _))| own.kind != Kind::Helper || breaches.contains(index));
        String::from_iter(variables.map(|(index, (own, identifier))| {
            match self.parts.names.given_words(index).is_boolean {
                true => format!("var bool: {identifier};\n"),
                false => format!("var {}: {identifier};\n", set(&own.domain)),
            }
        }))
    }
}

/// Whether the first line of code in `item` is the head of `name`.
fn defines(item: &str, name: &str) -> bool {
    item.lines()
        .find(|line| !line.starts_with('%'))
        .is_some_and(|head| head.contains(&format!(" {name}(")))
}

/// After an annotation, an opening bracket would be taken for the start of its arguments.
fn unbracketed(text: &Text) -> String {
    if text.1.starts_with(['(', '[', '-']) {
        format!("true /\\ ({})", text.1)
    } else {
        text.1.clone()
    }
}

fn escaped(text: &str) -> String {
    let escaped = |own: char| match own {
        '\\' | '"' => format!("\\{own}"),
        _ if own.is_control() => " ".to_owned(),
        _ => own.to_string(),
    };
    text.chars().map(escaped).collect()
}

pub(super) fn set(values: &Domain) -> String {
    let within = values.intersection(&(-Domain::LIMIT..=Domain::LIMIT).into());
    match within.ranges().count() as u64 {
        runs if 2 * runs >= within.size() => format!("{{{}}}", joined(within.values(), ", ")),
        _ => {
            joined(within.ranges().map(|run| format!("{}..{}", run.start(), run.end())), " union ")
        }
    }
}

impl Dialect for MiniZinc {
    const SYMBOLS: Symbols = Symbols {
        relations: ["=", "!=", "<=", ">="],
        connectives: ["/\\", "\\/", "xor"],
        implies: "->",
        iff: "<->",
        times: "*",
    };

    fn name(&mut self, var: Var) -> String {
        self.identifiers[var.index()].clone()
    }

    fn value(&self, _: Var, _: i64) -> Option<String> {
        None
    }

    fn counted(condition: &Text) -> Text {
        Text::whole(format!("bool2int({})", condition.1))
    }

    fn member(element: &Text, values: &Domain) -> Text {
        Text(Level::Comparison, format!("{} in {}", element.within(Level::Product), set(values)))
    }

    /// MiniZinc too makes the nearest condition false where a part has no value.
    fn call(&mut self, function: Function, args: &[Text]) -> Text {
        let infix = |symbol| args[0].by(symbol, &args[1]);
        let from = |first: usize| list(args[first..].iter().map(|arg| &arg.1));
        match function {
            Function::Product => infix("*"),
            Function::Quotient => infix("div"),
            Function::Remainder => infix("mod"),
            Function::Power if args[1].1.parse::<u32>().is_ok() => {
                Text::whole(format!("pow({}, {})", args[0].1, args[1].1))
            }
            Function::Power => {
                self.needs.insert("power");
                Text::whole(format!("power({}, {})", args[0].1, args[1].1))
            }
            Function::Abs => Text::whole(format!("abs({})", args[0].1)),
            Function::Minimum => Text::whole(format!("min({})", from(0))),
            Function::Maximum => Text::whole(format!("max({})", from(0))),
            Function::Element | Function::Count if args.len() == 1 => Text(
                Level::Product,
                format!(
                    "{} {}",
                    args[0].within(Level::Whole),
                    if function == Function::Count { "* 0" } else { "div 0" }
                ),
            ),
            Function::Element => Text::whole(format!("{}[{} + 1]", from(1), args[0].1)),
            Function::Count => Text::whole(format!("count({}, {})", from(1), args[0].1)),
        }
    }

    fn global(writer: &mut Writer<'_, Self>, applied: &Applied, is_required: bool) -> Text {
        minizinc_globals::write(writer, applied, is_required)
    }

    /// A function, and not a variable, so that it has to have a value only where it is used.
    fn define(&mut self, number: usize, is_rule: bool, text: &Text) -> String {
        let kind = if is_rule { "bool" } else { "int" };
        _ = writeln!(self.definitions, "function var {kind}: part{number}() = {};", text.1);
        format!("part{number}()")
    }
}
