//! Reads FlatZinc into statements, item by item: its text form, and in `json` the other.

mod arguments;
mod builtins;
mod declarations;
mod globals;
mod json;
mod lexer;
mod looks;
mod search;
mod values;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use self::arguments::Arguments;
use self::json::JsonReader;
use self::lexer::{Lexer, Token};
use self::values::{Annotation, Value};
use super::beyond::FAR;
use super::error::{Checked, fault};
use super::names::{self, Source};
use super::program::{Condition, Control, Program, Statement};
use crate::Strength;
use crate::flatzinc::var::Var;

/// The most bytes in a text.
pub const LARGEST_FILE: u64 = 1 << 30;

const DEEPEST_NESTING: usize = 64;

/// A short text can name a long array many times over. It may do so for this many elements in all.
const MOST_ELEMENTS_USED: usize = 1 << 28;

/// After this many, the rest of the text is checked against that limit before more memory is spent.
const MANY_ELEMENTS: usize = 1 << 23;

/// Annotations that say nothing that a solver must know.
const WITHOUT_EFFECT: &[&str] = &[
    "defines_var",
    "is_defined_var",
    "var_is_introduced",
    "is_reverse_map",
    "maybe_partial",
    "add_to_output",
    "doc_comment",
    "no_cse",
    "domain_change_constraint",
    "empty_annotation",
];

struct Reader<'a> {
    lexer: Lexer<'a>,
    symbols: FxHashMap<&'a str, Value<'a>>,
    /// The variables that stand for numbers.
    numbers: FxHashMap<i64, Var>,
    /// The number of each rule by its name and its item's place, if rules are to have names.
    rule_numbers: Option<FxHashMap<(String, Option<&'a str>), u32>>,
    /// Where each rule came from, but for the first.
    sources: Vec<Source<'a>>,
    ignored: FxHashSet<&'a str>,
    elements_used: usize,
    program: Program<'a>,
}

pub(super) fn read(text: &str, names_rules: bool) -> Checked<Program<'_>> {
    let is_json = text.trim_start().starts_with('{');
    let mut reader = Reader {
        lexer: Lexer::new(if is_json { "" } else { text })?,
        symbols: FxHashMap::default(),
        numbers: FxHashMap::default(),
        rule_numbers: names_rules.then(FxHashMap::default),
        sources: Vec::new(),
        ignored: FxHashSet::default(),
        elements_used: 0,
        program: Program {
            rules: vec!["the declarations".to_owned()],
            is_traced: names_rules,
            ..Program::default()
        },
    };
    if is_json {
        JsonReader { reader: &mut reader, text }.read()?;
        return Ok(reader.finish());
    }
    let mut args = Vec::new();
    while !reader.lexer.accept(Token::Name("solve"))? {
        match reader.lexer.token {
            Token::Name("constraint") => reader.constraint_item(&mut args)?,
            Token::Name("predicate") => reader.skip_predicate()?,
            Token::End => return reader.lexer.unexpected("a solve item"),
            _ => reader.declaration()?,
        }
        reader.lexer.expect(Token::Mark(b';'))?;
    }
    reader.solve_item()?;
    reader.lexer.expect(Token::Mark(b';'))?;
    reader.lexer.expect(Token::End)?;
    Ok(reader.finish())
}

fn has_far_number(value: &Value<'_>) -> bool {
    let is_far = |number: &i64| (FAR..i64::MAX).contains(&number.saturating_abs());
    match value {
        Value::Int(number) => number.saturating_abs() >= FAR,
        Value::Set(set) => set.ranges().any(|run| is_far(run.start()) || is_far(run.end())),
        Value::Array(items) => items.iter().any(has_far_number),
        _ => false,
    }
}

impl<'a> Reader<'a> {
    /// MiniZinc gives an item's name only to its outermost constraints. This gives it to their parts too.
    fn finish(mut self) -> Program<'a> {
        let named = self.sources.iter().filter_map(|own| own.item_place().zip(own.item));
        let names: FxHashMap<&str, &str> = named.collect();
        for (name, source) in self.program.rules[1..].iter_mut().zip(self.sources) {
            let item = source.item.or_else(|| names.get(source.item_place()?).copied());
            Source { item, ..source }.rule_name().into_iter().for_each(|better| *name = better);
        }
        self.program
    }

    fn skip_predicate(&mut self) -> Checked<()> {
        self.lexer.take()?;
        self.lexer.name()?;
        self.lexer.expect(Token::Mark(b'('))?;
        while !self.lexer.accept(Token::Mark(b')'))? {
            if let Token::Mark(b';' | b'(') | Token::End = self.lexer.token {
                return self.lexer.unexpected(Token::Mark(b')'));
            }
            self.lexer.take()?;
        }
        Ok(())
    }

    fn constraint_item(&mut self, args: &mut Vec<Value<'a>>) -> Checked<()> {
        self.lexer.take()?;
        let (offset, name) = (self.lexer.offset, self.lexer.name()?);
        self.lexer.expect(Token::Mark(b'('))?;
        args.clear();
        self.arguments(args)?;
        let annotations = std::iter::from_fn(|| self.annotation().transpose());
        let annotations: SmallVec<[_; 2]> = annotations.collect::<Checked<_>>()?;
        self.constraint(name, offset, args, annotations)
    }

    fn constraint(
        &mut self,
        name: &'a str,
        offset: usize,
        args: &[Value<'a>],
        annotations: impl IntoIterator<Item = Annotation<'a>>,
    ) -> Checked<()> {
        let (mut source, mut strength, mut marks) = (Source::default(), None, Vec::new());
        let mut defines = None;
        for annotation in annotations {
            match (annotation.name, &*annotation.args) {
                ("domain" | "domain_propagation", []) => strength = Some(Strength::Full),
                ("bounds" | "bounds_propagation" | "boundsZ" | "boundsR" | "boundsD", []) => {
                    strength = Some(Strength::Bounds);
                }
                ("value_propagation", []) => strength = Some(Strength::Forward),
                ("mzn_path", &[Value::Text(path)]) => source.path = Some(path),
                ("mzn_constraint_name", &[Value::Text(name)]) => source.item = Some(name),
                ("mzn_expression_name", &[Value::Text(name)]) => source.part = Some(name),
                ("defines_var", &[Value::Var(var)]) => defines = Some(var),
                ("backtrail_mark", _) => marks.push(annotation),
                _ => self.ignore(&annotation),
            }
        }
        if name == "backtrail_names" {
            return self.names(args, offset);
        }
        self.program.has_far_numbers |= args.iter().any(has_far_number);
        let rule = self.rule_number(source, name, args);
        marks.iter().for_each(|mark| self.mark(mark, Some(rule)));
        let arguments = Arguments { reader: self, name, args, offset, strength };
        let (condition, control) = arguments.statement()?;
        self.program.statements.push(Statement { condition, control, rule, defines, offset });
        Ok(())
    }

    fn rule_number(&mut self, source: Source<'a>, constraint: &str, args: &[Value<'_>]) -> u32 {
        let Self { rule_numbers: Some(numbers), program, sources, .. } = self else { return 0 };
        let name = source.rule_name().unwrap_or_else(|| {
            let items = args.iter().flat_map(|arg| match arg {
                Value::Array(items) => items,
                single => std::slice::from_ref(single),
            });
            let vars =
                items.filter_map(|item| if let Value::Var(var) = item { Some(var) } else { None });
            names::of_a_call(constraint, vars.map(|var| &*program.variables[var.index()].name))
        });
        *numbers.entry((name, source.item_place())).or_insert_with_key(|(name, _)| {
            sources.push(source);
            program.rules.push(name.clone());
            program.rules.len() as u32 - 1
        })
    }

    /// Adds what a declaration says beyond its variable's domain.
    fn declare_that(&mut self, condition: Condition, offset: usize) {
        self.program.statements.push(Statement {
            condition,
            control: Control::Always,
            rule: 0,
            defines: None,
            offset,
        });
    }

    fn ignore(&mut self, annotation: &Annotation<'a>) {
        let name = annotation.name;
        let is_the_compilers =
            ["mzn_", "ctx_", "promise_"].iter().any(|start| name.starts_with(start));
        if !(WITHOUT_EFFECT.contains(&name) || is_the_compilers) && self.ignored.insert(name) {
            self.program.warnings.push(format!("the annotation {} is ignored", Token::Name(name)));
        }
    }

    fn count_elements(&mut self, count: usize, offset: usize) -> Checked<()> {
        let looks_ahead = (self.elements_used..self.elements_used + count).contains(&MANY_ELEMENTS);
        self.elements_used += count;
        self.expect_elements(if looks_ahead { self.elements_ahead() } else { 0 }, offset)
    }

    fn expect_elements(&self, ahead: usize, offset: usize) -> Checked<()> {
        if self.elements_used + ahead > MOST_ELEMENTS_USED {
            return fault(offset, "the model uses more than 2^28 elements of arrays in all");
        }
        Ok(())
    }

    /// How many elements the known arrays have, each time that the rest of the text names one whole.
    #[cold]
    fn elements_ahead(&self) -> usize {
        let (mut lexer, mut count) = (self.lexer.clone(), 0);
        while let Some(token) = lexer.take().ok().filter(|&token| token != Token::End) {
            if let Token::Name(name) = token
                && lexer.token != Token::Mark(b'[')
                && let Some(Value::Array(items)) = self.symbols.get(name)
            {
                count += items.len();
            }
        }
        count
    }
}
