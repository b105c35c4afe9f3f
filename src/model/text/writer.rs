//! Writes rules and expressions in any dialect. A deep part that is used more than once gets a name, so the
//! text is no longer than the model is large.

use std::collections::{HashMap, HashSet};

use super::joined;
use crate::constraints::linear::Comparison;
use crate::domain::{Atom, Domain, Relation, Var};
use crate::model::evaluate::repeated_nodes;
use crate::model::expr::Operand;
use crate::model::names::Names;
use crate::model::rule::{Applied, Connective, Identity, Shape, identity};
use crate::model::{Expr, Function, Model, Rule};

/// A part no deeper than this is written out wherever it is used.
const SHALLOW: u16 = 2;

/// How loosely a text holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Whole,
    Product,
    Sum,
    Comparison,
    Logic,
}

pub(super) struct Text(pub Level, pub String);

impl Text {
    pub fn whole(text: impl Into<String>) -> Self {
        Self(Level::Whole, text.into())
    }

    /// A product, a quotient or the like.
    pub fn by(&self, symbol: &str, other: &Self) -> Self {
        let [left, right] = [self, other].map(|side| side.within(Level::Whole));
        Self(Level::Product, format!("{left} {symbol} {right}"))
    }

    /// With brackets, if it is looser than `level`.
    pub fn within(&self, level: Level) -> String {
        if self.0 > level { format!("({})", self.1) } else { self.1.clone() }
    }
}

pub(super) struct Symbols {
    /// For `=`, `≠`, `≤` and `≥`.
    pub relations: [&'static str; 4],
    /// For all, any and an odd number.
    pub connectives: [&'static str; 3],
    pub implies: &'static str,
    pub iff: &'static str,
    pub times: &'static str,
}

pub(super) trait Dialect: Sized {
    const SYMBOLS: Symbols;

    /// A variable, as a Boolean if it is one.
    fn name(&mut self, var: Var) -> String;

    /// The name of one of its values, if the dialect has one.
    fn value(&self, var: Var, value: i64) -> Option<String>;

    /// The words for `atom`, where the dialect has better ones than a comparison.
    fn sentence(&self, _atom: Atom) -> Option<Text> {
        None
    }

    /// A condition as 0 or 1.
    fn counted(condition: &Text) -> Text;

    fn member(element: &Text, values: &Domain) -> Text;

    fn call(&mut self, function: Function, args: &[Text]) -> Text;

    /// `is_required` says that it holds in every solution.
    fn global(writer: &mut Writer<'_, Self>, applied: &Applied, is_required: bool) -> Text;

    /// Takes down the shared part numbered `number`, and gives the way to refer to it.
    fn define(&mut self, number: usize, is_rule: bool, text: &Text) -> String;
}

pub(super) struct Writer<'a, D> {
    variables: &'a Names,
    pub dialect: D,
    repeated: HashSet<Identity>,
    names: HashMap<Identity, String>,
    /// The shared rules that have been written as required.
    required: HashSet<Identity>,
}

impl<'a, D: Dialect> Writer<'a, D> {
    pub fn new(variables: &'a Names, repeated: HashSet<Identity>, dialect: D) -> Self {
        Self { variables, dialect, repeated, names: HashMap::new(), required: HashSet::new() }
    }

    /// A writer for the rules of `model`, which is as it was stated.
    pub fn of(model: &'a Model, dialect: D) -> Self {
        let repeated = repeated_nodes(model.written.iter().map(|(_, rule)| rule));
        Self::new(&model.parts.names, repeated, dialect)
    }

    fn is_boolean(&self, var: Var) -> bool {
        self.variables.given_words(var.index()).is_boolean
    }

    /// The parts of a rule that must hold, none of them a conjunction.
    pub fn requirements(&mut self, rule: &Rule) -> Vec<Text> {
        let is_again = rule
            .identity()
            .is_some_and(|node| self.repeated.contains(&node) && !self.required.insert(node));
        match &rule.shape {
            _ if is_again => vec![self.rule(rule)],
            Shape::Joined(Connective::All, rules) => {
                rules.iter().flat_map(|rule| self.requirements(rule)).collect()
            }
            Shape::Argued(argued) => self.requirements(&argued.0),
            Shape::Global(applied) => vec![D::global(self, applied, true)],
            _ => vec![self.rule(rule)],
        }
    }

    pub fn rule(&mut self, rule: &Rule) -> Text {
        self.shared(rule.identity(), true, |own| own.shape(&rule.shape))
    }

    fn shared(
        &mut self,
        node: Option<Identity>,
        is_rule: bool,
        write: impl FnOnce(&mut Self) -> Text,
    ) -> Text {
        let Some(node) = node.filter(|node| self.repeated.contains(node)) else {
            return write(self);
        };
        if !self.names.contains_key(&node) {
            let text = write(self);
            let name = self.dialect.define(self.names.len() + 1, is_rule, &text);
            self.names.insert(node, name);
        }
        Text::whole(&self.names[&node])
    }

    fn shape(&mut self, shape: &Shape) -> Text {
        match shape {
            Shape::Atom(atom) => self.atom(*atom),
            Shape::Compare(expr, comparison) => self.comparison(expr, *comparison),
            Shape::Member(member) => D::member(&self.expr(&member.0), &member.1),
            Shape::Not(rule) => {
                Text(Level::Comparison, format!("not {}", self.rule(rule).within(Level::Whole)))
            }
            Shape::Joined(connective, rules) => match (connective, &rules[..]) {
                (Connective::Any, [first, second]) if self.is_negation(first) => {
                    self.infix(&[!first, second.clone()], D::SYMBOLS.implies)
                }
                (Connective::Xor, [first, second]) => {
                    self.infix(&[!first, second.clone()], D::SYMBOLS.iff)
                }
                (_, []) => Text::whole((*connective == Connective::All).to_string()),
                (_, rules) => self.infix(rules, D::SYMBOLS.connectives[*connective as usize]),
            },
            Shape::Global(applied) => D::global(self, applied, false),
            Shape::Argued(argued) => self.rule(&argued.0),
            Shape::Misuse(_) => unreachable!("a model refuses it"),
        }
    }

    fn is_negation(&self, rule: &Rule) -> bool {
        match rule.shape {
            Shape::Atom(atom) => {
                atom.relation() == Relation::NotEqual && self.dialect.sentence(atom).is_none()
            }
            _ => matches!(rule.shape, Shape::Not(_)),
        }
    }

    fn infix(&mut self, rules: &[Rule], symbol: &str) -> Text {
        Self::join(rules.iter().map(|rule| self.rule(rule)).collect(), symbol)
    }

    pub fn conjunction(parts: Vec<Text>) -> Text {
        Self::join(parts, D::SYMBOLS.connectives[Connective::All as usize])
    }

    pub fn join(mut parts: Vec<Text>, symbol: &str) -> Text {
        match parts.len() {
            0 => Text::whole("true"),
            1 => parts.remove(0),
            _ => Text(
                Level::Logic,
                joined(
                    parts.iter().map(|part| part.within(Level::Comparison)),
                    &format!(" {symbol} "),
                ),
            ),
        }
    }

    pub fn atom(&mut self, atom: Atom) -> Text {
        if let Some(sentence) = self.dialect.sentence(atom) {
            return sentence;
        }
        let (var, name) = (atom.var(), self.dialect.name(atom.var()));
        if self.is_boolean(var) {
            return match (atom.accepts(0), atom.accepts(1)) {
                (false, true) => Text::whole(name),
                (true, false) => Text(Level::Comparison, format!("not {name}")),
                (always, _) => Text::whole(always.to_string()),
            };
        }
        let value =
            self.dialect.value(var, atom.value()).unwrap_or_else(|| atom.value().to_string());
        Text(
            Level::Comparison,
            format!("{name} {} {value}", D::SYMBOLS.relations[atom.relation() as usize]),
        )
    }

    /// What is added goes on the left, and what is taken away on the right.
    fn comparison(&mut self, expr: &Expr, comparison: Comparison) -> Text {
        let side = |sign: i128| {
            let terms =
                expr.terms.iter().map(|(factor, operand)| (sign * i128::from(*factor), operand));
            Vec::from_iter(terms.filter(|term| term.0 > 0 || term.0 == 0 && sign > 0))
        };
        let (mut left, mut right, mut constant) = (side(1), side(-1), -expr.constant);
        let [equal, not_equal, at_most, at_least] = D::SYMBOLS.relations;
        let mut symbol = match comparison {
            Comparison::Equal => equal,
            Comparison::NotEqual => not_equal,
            Comparison::AtMost if left.is_empty() => at_least,
            Comparison::AtMost => at_most,
        };
        if left.is_empty() {
            (left, right, constant) = (right, left, -constant);
        } else if symbol == at_most && constant == -1 && !right.is_empty() {
            (symbol, constant) = ("<", 0);
        }
        let (before, after) =
            if constant < 0 && !right.is_empty() { (-constant, 0) } else { (0, constant) };
        Text(
            Level::Comparison,
            format!("{} {symbol} {}", self.sum(&left, before).1, self.sum(&right, after).1),
        )
    }

    pub fn expr(&mut self, expr: &Expr) -> Text {
        let terms = expr.terms.iter().map(|(factor, operand)| (i128::from(*factor), operand));
        self.sum(&Vec::from_iter(terms), expr.constant)
    }

    pub fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<String> {
        exprs.into_iter().map(|expr| self.expr(expr).1).collect()
    }

    pub fn rules(&mut self, rules: &[Rule]) -> Vec<String> {
        rules.iter().map(|rule| self.rule(rule).1).collect()
    }

    fn sum(&mut self, terms: &[(i128, &Operand)], constant: i128) -> Text {
        if let ([(1, operand)], 0) = (terms, constant) {
            return self.operand(operand);
        }
        let mut text = String::new();
        let mut add = |is_negative: bool, term: String| {
            let sign = [["", "-"], [" + ", " - "]][usize::from(!text.is_empty())]
                [usize::from(is_negative)];
            text.extend([sign, &term]);
        };
        for &(factor, operand) in terms {
            let operand = self.operand(operand);
            add(
                factor < 0,
                match factor {
                    1 => operand.within(Level::Product),
                    -1 => operand.within(Level::Whole),
                    _ => format!(
                        "{} {} {}",
                        factor.unsigned_abs(),
                        D::SYMBOLS.times,
                        operand.within(Level::Whole)
                    ),
                },
            );
        }
        if constant != 0 || terms.is_empty() {
            add(constant < 0, constant.unsigned_abs().to_string());
        }
        Text(if terms.is_empty() && constant >= 0 { Level::Whole } else { Level::Sum }, text)
    }

    fn operand(&mut self, operand: &Operand) -> Text {
        match operand {
            Operand::Var(var) if self.is_boolean(*var) => {
                D::counted(&Text::whole(self.dialect.name(*var)))
            }
            Operand::Var(var) => Text::whole(self.dialect.name(*var)),
            Operand::Call(call) => {
                self.shared(identity(call).filter(|_| call.depth > SHALLOW), false, |own| {
                    let args = Vec::from_iter(call.args.iter().map(|arg| own.expr(arg)));
                    own.dialect.call(call.function, &args)
                })
            }
            Operand::Truth(rule) => {
                self.shared(identity(rule).filter(|_| rule.depth > SHALLOW), false, |own| {
                    D::counted(&own.rule(rule))
                })
            }
            Operand::Misuse(_) => unreachable!("a model refuses it"),
        }
    }
}
