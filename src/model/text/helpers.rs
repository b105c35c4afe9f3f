//! Helpers in words: each reads as the part of a rule that it stands for.

use std::collections::{HashMap, HashSet};

use super::plain::Plain;
use super::writer::{Dialect, Level, Text, Writer};
use crate::constraints::linear::Comparison;
use crate::domain::{Atom, Var};
use crate::model::evaluate::repeated_nodes;
use crate::model::expr::Operand;
use crate::model::names::{Definition, Helper, Names};
use crate::model::rule::{Connective, Shape};
use crate::model::{Expr, Form, Rule, Words, all, any};

/// A part of a part is left out if its text has more bytes than this. A text could otherwise double with each
/// level of a rule that reuses its parts.
const LONGEST_INNER_PART: usize = 400;

/// An error quotes this many characters of an expression.
const LONGEST_QUOTE: usize = 80;

#[derive(Clone)]
pub(in crate::model) struct Spelling {
    pub name: String,
    pub words: Words,
    pub rule: u32,
    /// The variables that its definition mentions.
    pub operands: Vec<usize>,
}

impl Spelling {
    /// Its name, as a part of another text.
    pub(super) fn inner_name(&self) -> String {
        abridged(&self.name).unwrap_or("(…)").to_owned()
    }

    /// An atom about it, as a part of another text.
    pub(super) fn inner_sentence(&self, atom: Atom) -> Option<Text> {
        let sentence = self.words.sentences.get(usize::from(atom.accepts(1)))?;
        Some(
            abridged(sentence)
                .map_or(Text::whole("(…)"), |own| Text(Level::Comparison, own.to_owned())),
        )
    }
}

fn abridged(text: &str) -> Option<&str> {
    (text.len() <= LONGEST_INNER_PART).then_some(text)
}

/// By index.
pub(in crate::model) fn spell_helpers(names: &Names) -> HashMap<usize, Spelling> {
    let mut writer = Writer::new(names, HashSet::new(), Plain::in_sentences(names));
    for Helper { index, rule, definition } in in_order(&names.helpers) {
        let (index, rule) = (*index as usize, *rule);
        let mut words = names.given_words(index).clone();
        let text = match spell(&mut writer, Var::stamped(index as u32, 0), definition) {
            Ok([no, yes]) => {
                words.sentences = [&no, &yes].map(|text| text.within(Level::Comparison)).into();
                yes
            }
            Err(value) => value,
        };
        let operands = definition.vars().into_iter().map(Var::index).collect();
        let spelling = Spelling { name: text.within(Level::Whole), words, rule, operands };
        writer.dialect.spellings.get_or_insert_default().insert(index, spelling);
    }
    writer.dialect.spellings.unwrap_or_default()
}

/// Each after those that it mentions, unless they mention each other.
fn in_order(helpers: &[Helper]) -> Vec<&Helper> {
    let mut unseen: HashMap<usize, &Helper> =
        helpers.iter().map(|own| (own.index as usize, own)).collect();
    // A helper comes a second time once its operands are done.
    let mut waiting = Vec::from_iter(helpers.iter().rev().map(|own| (own.index as usize, None)));
    let mut order = Vec::new();
    while let Some((index, done)) = waiting.pop() {
        order.extend(done);
        if let Some(helper) = unseen.remove(&index) {
            waiting.push((index, Some(helper)));
            waiting.extend(helper.definition.vars().into_iter().map(|var| (var.index(), None)));
        }
    }
    order
}

/// That a Boolean helper is false and that it is true, or else the value of an integer.
fn spell(
    writer: &mut Writer<'_, Plain<'_>>,
    helper: Var,
    definition: &Definition,
) -> Result<[Text; 2], Text> {
    let mut joined = |atoms: &[Atom], is_negated: bool, word: &str| {
        let others = atoms[..atoms.len() - 1].iter();
        let texts = others.map(|&atom| writer.atom(if is_negated { !atom } else { atom }));
        Writer::<Plain<'_>>::join(texts.collect(), word)
    };
    match definition {
        Definition::Result(Form::Clause(atoms)) => {
            Ok([joined(atoms, false, "or"), joined(atoms, true, "and")])
        }
        Definition::Result(Form::Parity(atoms)) => {
            let odd = joined(atoms, false, "xor");
            Ok([Text(Level::Logic, format!("not ({})", odd.1)), odd])
        }
        Definition::Result(form) => Err(writer.expr(&form.value(helper))),
        Definition::Truth(form) => Ok([&form.negated(), form].map(|own| writer.rule(&own.rule()))),
        Definition::Written(expr) => match (&*expr.terms, expr.constant) {
            ([(1, Operand::Truth(rule))], 0) => {
                Ok([&opposite(rule), rule].map(|own| writer.rule(own)))
            }
            _ => Err(writer.expr(expr)),
        },
        Definition::Before(a, b) => {
            let [a, b] = [a, b].map(|&start| writer.dialect.name(start));
            Ok([(&b, &a), (&a, &b)]
                .map(|(a, b)| Text(Level::Comparison, format!("{a} is before {b}"))))
        }
        Definition::StateAfter(var) => {
            Err(Text::whole(format!("the state after {}", writer.dialect.name(*var))))
        }
    }
}

/// `!rule`, with the negation moved inside where that reads better.
fn opposite(rule: &Rule) -> Rule {
    match &rule.shape {
        Shape::Joined(Connective::All, parts) => any(parts.iter().map(|part| !part)),
        Shape::Joined(Connective::Any, parts) => all(parts.iter().map(|part| !part)),
        Shape::Compare(expr, Comparison::AtMost) => Expr::clone(expr).ge(1),
        Shape::Compare(expr, Comparison::Equal) => Expr::clone(expr).ne(0),
        Shape::Compare(expr, Comparison::NotEqual) => Expr::clone(expr).eq(0),
        _ => !rule,
    }
}

/// The start of the text of `expr`.
pub(in crate::model) fn spell_briefly(names: &Names, expr: &Expr) -> String {
    let repeated = repeated_nodes([&expr.clone().is_in(0..=0)].into_iter());
    let mut text = Writer::new(names, repeated, Plain::new(names)).expr(expr).within(Level::Whole);
    if let Some((end, _)) = text.char_indices().nth(LONGEST_QUOTE) {
        text.replace_range(end.., "…");
    }
    text
}
