//! Reads the declarations of parameters and variables.

use std::borrow::Cow;
use std::rc::Rc;

use super::Reader;
use super::lexer::Token;
use super::values::{Annotation, Value};
use crate::Domain;
use crate::flatzinc::error::{Checked, fault};
use crate::flatzinc::names;
use crate::flatzinc::output::Output;
use crate::flatzinc::program::{Atoms, Condition, LARGEST_VALUE, Role, Variable};
use crate::flatzinc::var::Var;

/// Arrays that do not list their elements may make variables until there are this many.
const MOST_UNLISTED_VARIABLES: usize = 1 << 22;

pub(super) const NO_FLOATS: &str =
    "floats are not supported: backtrail solves integer and Boolean models";

pub(super) const NO_SETS: &str = "set variables must be translated to Booleans: \
    compile the model with `minizinc --solver backtrail`";

#[derive(Clone)]
pub(super) enum Type {
    Bool,
    Int(Option<Rc<Domain>>),
    Float,
    /// Only annotations use one.
    Text,
    /// And the values that it may hold.
    Set(Option<Rc<Domain>>),
}

pub(super) struct Declaration<'a> {
    name: &'a str,
    pub offset: usize,
    kind: Type,
    /// Of an array.
    length: Option<usize>,
    pub role: Role,
    pub is_defined: bool,
    path: Option<&'a str>,
    /// Of an array that is output.
    pub index_sets: Option<Vec<(i64, i64)>>,
}

impl<'a> Declaration<'a> {
    pub fn new(name: &'a str, offset: usize, kind: Type, length: Option<usize>) -> Self {
        Self {
            name,
            offset,
            kind,
            length,
            role: Role::Declared,
            is_defined: false,
            path: None,
            index_sets: None,
        }
    }

    /// For one of variables, whose type is at `offset`.
    pub fn check_is_supported(&self, has_a_value: bool, offset: usize) -> Checked<()> {
        match self.kind {
            Type::Float if !has_a_value || self.length != Some(0) => fault(offset, NO_FLOATS),
            // MiniZinc leaves arrays of set variables that turned out to be fixed.
            Type::Set(_) if !has_a_value => fault(offset, NO_SETS),
            _ => Ok(()),
        }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn declaration(&mut self) -> Checked<()> {
        let length = self.array_length()?;
        let (type_offset, is_var) = (self.lexer.offset, self.lexer.accept(Token::Name("var"))?);
        let kind = self.kind(is_var)?;
        self.lexer.expect(Token::Mark(b':'))?;
        let (offset, name) = (self.lexer.offset, self.lexer.name()?);
        let mut declared = Declaration::new(name, offset, kind, length);
        while let Some(annotation) = self.annotation()? {
            self.annotate(&mut declared, &annotation)?;
        }
        let has_a_value = self.lexer.accept(Token::Mark(b'='))?;
        if is_var {
            declared.check_is_supported(has_a_value, type_offset)?;
        } else if !has_a_value {
            return self.lexer.unexpected("`=` and the parameter's value");
        }
        let value = has_a_value.then(|| self.value()).transpose()?;
        self.declare(declared, value)
    }

    /// Without a value, it makes new variables.
    pub(super) fn declare(
        &mut self,
        declared: Declaration<'a>,
        value: Option<Value<'a>>,
    ) -> Checked<()> {
        let Declaration { name, offset, .. } = declared;
        let value = match value {
            Some(value) => self.assign(&declared, &value).map(|()| value)?,
            None => self.new_variables(&declared)?,
        };
        if declared.role == Role::Output {
            self.add_output(declared, &value)?;
        }
        match self.symbols.insert(name, value) {
            Some(_) => fault(offset, format!("{} is declared twice", Token::Name(name))),
            None => Ok(()),
        }
    }

    fn array_length(&mut self) -> Checked<Option<usize>> {
        if !self.lexer.accept(Token::Name("array"))? {
            return Ok(None);
        }
        [Token::Mark(b'['), Token::Int(1), Token::Through]
            .into_iter()
            .try_for_each(|t| self.lexer.expect(t))?;
        let length = self.lexer.int()?;
        [Token::Mark(b']'), Token::Name("of")]
            .into_iter()
            .try_for_each(|t| self.lexer.expect(t))?;
        Ok(Some(usize::try_from(length.max(0)).unwrap_or(usize::MAX)))
    }

    fn kind(&mut self, is_var: bool) -> Checked<Type> {
        let is_set = self.lexer.accept(Token::Name("set"))?;
        if is_set {
            self.lexer.expect(Token::Name("of"))?;
        }
        let offset = self.lexer.offset;
        let kind = match self.lexer.token {
            Token::Name("bool") => self.lexer.take().map(|_| Type::Bool)?,
            Token::Name("int") => self.lexer.take().map(|_| Type::Int(None))?,
            Token::Name("string") if !is_var => self.lexer.take().map(|_| Type::Text)?,
            Token::Name("float") => self.lexer.take().map(|_| Type::Float)?,
            Token::Int(_) | Token::Float(_) | Token::Mark(b'{') => match self.value()? {
                Value::Set(domain) => Type::Int(Some(domain)),
                Value::Float(_) => Type::Float,
                _ => return fault(offset, "expected a range or a set of values"),
            },
            _ => return self.lexer.unexpected("a type, `constraint` or `solve`"),
        };
        Ok(match kind {
            Type::Int(values) if is_set => Type::Set(values),
            _ if is_set => Type::Set(None),
            _ => kind,
        })
    }

    pub(super) fn annotate(
        &mut self,
        declared: &mut Declaration<'a>,
        annotation: &Annotation<'a>,
    ) -> Checked<()> {
        match (annotation.name, &*annotation.args, declared.length) {
            ("output_var", [], None) => declared.role = Role::Output,
            ("output_array", [Value::Array(sets)], Some(length)) => {
                let Some(index_sets) = index_sets(sets, length) else {
                    return fault(
                        annotation.offset,
                        format!("these are not index sets for {length} elements"),
                    );
                };
                (declared.role, declared.index_sets) = (Role::Output, Some(index_sets));
            }
            ("output_var" | "output_array", ..) => {
                return fault(
                    annotation.offset,
                    "this output annotation does not fit its declaration",
                );
            }
            ("var_is_introduced", ..) if declared.role != Role::Output => {
                declared.role = Role::Introduced
            }
            ("is_defined_var", ..) => declared.is_defined = true,
            ("mzn_path", &[Value::Text(path)], _) => declared.path = Some(path),
            _ => self.ignore(annotation),
        }
        Ok(())
    }

    /// Checks `value` against its declaration, whose domain applies to it too.
    fn assign(&mut self, declared: &Declaration<'a>, value: &Value<'a>) -> Checked<()> {
        let (name, offset) = (Token::Name(declared.name), declared.offset);
        let items = match (declared.length, value) {
            (None, single) => std::slice::from_ref(single),
            (Some(length), Value::Array(items)) if items.len() == length => items,
            (Some(length), _) => {
                return fault(offset, format!("{name} needs an array of {length} elements"));
            }
        };
        self.count_elements(items.len(), offset)?;
        for item in items {
            match (&declared.kind, item) {
                (Type::Bool, _) if self.is_boolean(item) => {}
                (Type::Int(None), Value::Int(_) | Value::Var(_))
                | (Type::Float, Value::Float(_) | Value::Int(_))
                | (Type::Text, Value::Text(_))
                | (Type::Set(None), Value::Set(_) | Value::Float(_)) => {}
                (Type::Set(Some(values)), Value::Set(set)) if set.intersection(values) == **set => {
                }
                (Type::Int(Some(domain)), &Value::Var(var)) => {
                    self.declare_that(Condition::Member(var, Rc::clone(domain)), offset);
                }
                (Type::Int(Some(domain)), &Value::Int(value)) if domain.contains(value) => {}
                (Type::Int(_), Value::Int(_)) | (Type::Set(_), Value::Set(_)) => {
                    self.declare_that(Condition::Any(Atoms::new()), offset)
                }
                _ => return fault(offset, format!("{name} is given a value of another type")),
            }
        }
        Ok(())
    }

    fn new_variables(&mut self, declared: &Declaration<'a>) -> Checked<Value<'a>> {
        let Some(length) = declared.length else {
            let is_anonymous = names::is_makeshift(declared.name) && self.rule_numbers.is_some();
            let name = declared.path.filter(|_| is_anonymous).and_then(names::of_a_variable);
            return self.new_variable(declared, name.map_or(declared.name.into(), Cow::from));
        };
        if length.saturating_add(self.program.variables.len()) > MOST_UNLISTED_VARIABLES {
            return fault(
                declared.offset,
                "an array that does not list its elements may not make more than 2^22 variables",
            );
        }
        let element =
            |index| self.new_variable(declared, format!("{}[{index}]", declared.name).into());
        (1..=length).map(element).collect::<Checked<_>>().map(Value::Array)
    }

    fn new_variable(
        &mut self,
        declared: &Declaration<'a>,
        name: Cow<'a, str>,
    ) -> Checked<Value<'a>> {
        let within_reach = Domain::from(-LARGEST_VALUE..=LARGEST_VALUE);
        let (mut domain, reaches_beyond) = match &declared.kind {
            Type::Int(None) => (within_reach, [true; 2]),
            Type::Int(Some(domain)) => {
                let kept = domain.intersection(&within_reach);
                // The compiler's own bounds may be far wider than need be.
                let is_finite =
                    |bound: i64| (LARGEST_VALUE + 1..i64::MAX).contains(&bound.saturating_abs());
                let (min, max) = domain.bounds().unwrap_or_default();
                if declared.role > Role::Introduced
                    && !declared.is_defined
                    && (is_finite(min) || is_finite(max))
                {
                    return fault(declared.offset, "its values reach beyond ±2^60");
                }
                (kept, [min < -LARGEST_VALUE, max > LARGEST_VALUE])
            }
            _ => ((0..=1).into(), [false; 2]),
        };
        if domain.is_empty() && reaches_beyond.contains(&true) {
            return fault(declared.offset, "its values reach beyond ±2^60");
        } else if domain.is_empty() {
            self.declare_that(Condition::Any(Atoms::new()), declared.offset);
            domain = [0].into();
        }
        let (role, is_defined) = (declared.role.min(Role::Declared), declared.is_defined);
        let is_bool = matches!(declared.kind, Type::Bool);
        Ok(Value::Var(self.add_variable(Variable {
            name,
            domain,
            role,
            is_bool,
            is_defined,
            reaches_beyond,
        })))
    }

    fn add_variable(&mut self, variable: Variable<'a>) -> Var {
        self.program.variables.push(variable);
        Var::at(self.program.variables.len() - 1)
    }

    fn add_number(&mut self, value: i64, is_bool: bool, offset: usize) -> Checked<Var> {
        if value.abs() > LARGEST_VALUE {
            return fault(offset, format!("{value} is beyond ±2^60"));
        }
        let (name, domain, role) = (value.to_string().into(), (value..=value).into(), Role::Number);
        Ok(self.add_variable(Variable {
            name,
            domain,
            role,
            is_bool,
            is_defined: true,
            reaches_beyond: [false; 2],
        }))
    }

    /// The variable that `value` is or stands for, if it is an integer or a Boolean.
    #[inline]
    pub(super) fn variable(&mut self, value: &Value<'_>, offset: usize) -> Checked<Option<Var>> {
        let number = match *value {
            Value::Var(var) => return Ok(Some(var)),
            Value::Int(number) => number,
            Value::Bool(truth) => truth.into(),
            _ => return Ok(None),
        };
        if !self.numbers.contains_key(&number) {
            let var = self.add_number(number, false, offset)?;
            self.numbers.insert(number, var);
        }
        Ok(Some(self.numbers[&number]))
    }

    pub(super) fn is_boolean(&self, value: &Value<'_>) -> bool {
        match value {
            Value::Var(var) => self.program.variables[var.index()].is_bool,
            other => matches!(other, Value::Bool(_)),
        }
    }

    fn add_output(&mut self, declared: Declaration<'a>, value: &Value<'a>) -> Checked<()> {
        let Declaration { name, offset, index_sets, .. } = declared;
        let is_bool = matches!(declared.kind, Type::Bool);
        let mut output = Output {
            name: name.to_owned(),
            index_sets,
            index_names: Vec::new(),
            vars: Vec::new(),
            sets: Vec::new(),
            is_bool,
        };
        for item in
            if let Value::Array(items) = value { items } else { std::slice::from_ref(value) }
        {
            // A number gets a variable of its own, so that a board can draw it.
            let var = match *item {
                Value::Var(var) => var,
                Value::Int(number) if !matches!(declared.kind, Type::Float) => {
                    self.add_number(number, false, offset)?
                }
                Value::Bool(truth) => self.add_number(truth.into(), true, offset)?,
                Value::Set(ref set) => {
                    output.sets.push(Domain::clone(set));
                    continue;
                }
                _ => return fault(offset, NO_FLOATS),
            };
            let variable = &mut self.program.variables[var.index()];
            let was_output = std::mem::replace(&mut variable.role, Role::Output) == Role::Output;
            if !names::is_makeshift(name) && (!was_output || names::is_makeshift(&variable.name)) {
                variable.name = output.name_at(output.vars.len()).into();
            }
            output.vars.push(var);
        }
        self.program.outputs.push(output);
        Ok(())
    }
}

/// The bounds of each of `sets`, if they are ranges with `length` combinations.
fn index_sets(sets: &[Value<'_>], length: usize) -> Option<Vec<(i64, i64)>> {
    let mut combinations = 1_u64;
    let range = |set: &Value<'_>| match set {
        Value::Set(set) if set.ranges().nth(1).is_none() => {
            combinations = combinations.saturating_mul(set.size());
            Some(set.bounds().unwrap_or((1, 0)))
        }
        _ => None,
    };
    let ranges = sets.iter().map(range).collect::<Option<Vec<_>>>()?;
    (!ranges.is_empty() && combinations == length as u64).then_some(ranges)
}
