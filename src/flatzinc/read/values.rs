//! Reads expressions and annotations.

use std::rc::Rc;

use super::lexer::Token;
use super::{DEEPEST_NESTING, Reader};
use crate::Domain;
use crate::flatzinc::error::{Checked, fault};
use crate::flatzinc::var::Var;

#[derive(Clone)]
pub(super) enum Value<'a> {
    Bool(bool),
    Int(i64),
    /// Or the first of a set of floats. An annotation or an unused parameter may hold one.
    Float(f64),
    Set(Rc<Domain>),
    Var(Var),
    Array(Rc<[Value<'a>]>),
    Text(&'a str),
    Annotation(Rc<Annotation<'a>>),
}

#[derive(Clone)]
pub(super) struct Annotation<'a> {
    pub name: &'a str,
    pub args: smallvec::SmallVec<[Value<'a>; 1]>,
    pub offset: usize,
}

/// Where an expression stands.
#[derive(Clone, Copy, Default)]
struct Context {
    depth: usize,
    in_annotation: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn value(&mut self) -> Checked<Value<'a>> {
        self.value_in(Context::default())
    }

    /// The arguments after an opening parenthesis.
    pub(super) fn arguments(&mut self, args: &mut Vec<Value<'a>>) -> Checked<()> {
        self.list(b')', Context::default(), args)
    }

    /// The next annotation of an item, if there is one.
    pub(super) fn annotation(&mut self) -> Checked<Option<Annotation<'a>>> {
        if !self.lexer.accept(Token::Annotated)? {
            return Ok(None);
        }
        let offset = self.lexer.offset;
        let (name, args) = match self.lexer.token {
            Token::Text(text) => {
                (self.lexer.take().map(|_| "mzn_constraint_name")?, Some(Value::Text(text)))
            }
            _ => (self.lexer.name()?, None),
        };
        self.call(Annotation { name, args: args.into_iter().collect(), offset }, 0).map(Some)
    }

    fn call(&mut self, mut annotation: Annotation<'a>, depth: usize) -> Checked<Annotation<'a>> {
        if self.lexer.accept(Token::Mark(b'('))? {
            self.list(b')', Context { depth, in_annotation: true }, &mut annotation.args)?;
        }
        Ok(annotation)
    }

    fn list(
        &mut self,
        closer: u8,
        context: Context,
        items: &mut impl Extend<Value<'a>>,
    ) -> Checked<()> {
        if context.depth >= DEEPEST_NESTING {
            return fault(
                self.lexer.offset,
                format!("this is nested more than {DEEPEST_NESTING} deep"),
            );
        }
        while !self.lexer.accept(Token::Mark(closer))? {
            items.extend([self.value_in(Context { depth: context.depth + 1, ..context })?]);
            if !self.lexer.accept(Token::Mark(b','))? && self.lexer.token != Token::Mark(closer) {
                return self.lexer.unexpected(format_args!("`,` or {}", Token::Mark(closer)));
            }
        }
        Ok(())
    }

    fn value_in(&mut self, context: Context) -> Checked<Value<'a>> {
        let offset = self.lexer.offset;
        if let Token::Mark(b',' | b')' | b']' | b'}' | b';') | Token::End = self.lexer.token {
            return self.lexer.unexpected("a value");
        }
        Ok(match self.lexer.take()? {
            Token::Name("true") => Value::Bool(true),
            Token::Name("false") => Value::Bool(false),
            Token::Name(name) => self.named(name, offset, context)?,
            Token::Int(first) if self.lexer.accept(Token::Through)? => {
                Value::Set(Rc::new((first..=self.lexer.int()?).into()))
            }
            Token::Int(value) => Value::Int(value),
            Token::Float(first) => {
                if self.lexer.accept(Token::Through)?
                    && !matches!(self.lexer.take()?, Token::Float(_))
                {
                    return fault(offset, "this range of floats has no end");
                }
                Value::Float(first)
            }
            Token::Text(text) => Value::Text(text),
            Token::Mark(b'[') => {
                let mut items = Vec::new();
                self.list(b']', context, &mut items)?;
                Value::Array(items.into())
            }
            Token::Mark(b'{') => self.set(offset, context)?,
            other => return fault(offset, format!("expected a value, but found {other}")),
        })
    }

    fn named(&mut self, name: &'a str, offset: usize, context: Context) -> Checked<Value<'a>> {
        match self.symbols.get(name).cloned().filter(|_| self.lexer.token != Token::Mark(b'(')) {
            Some(Value::Array(items)) if self.lexer.accept(Token::Mark(b'['))? => {
                let index = self.lexer.int()?;
                self.lexer.expect(Token::Mark(b']'))?;
                match usize::try_from(index - 1).ok().and_then(|place| items.get(place)) {
                    Some(item) => Ok(item.clone()),
                    None => fault(offset, format!("{} has no element {index}", Token::Name(name))),
                }
            }
            Some(value) => Ok(value),
            None if context.in_annotation => {
                let annotation = Annotation { name, args: Default::default(), offset };
                Ok(Value::Annotation(Rc::new(self.call(annotation, context.depth)?)))
            }
            None => fault(offset, format!("{} has not been declared", Token::Name(name))),
        }
    }

    fn set(&mut self, offset: usize, context: Context) -> Checked<Value<'a>> {
        let (mut items, mut ranges) = (Vec::new(), Vec::new());
        self.list(b'}', context, &mut items)?;
        for item in items {
            match item {
                Value::Int(value) => ranges.push(value..=value),
                Value::Float(_) => return Ok(item),
                _ => return fault(offset, "a set may hold only integers"),
            }
        }
        Ok(Value::Set(Rc::new(Domain::from_ranges(ranges))))
    }
}
