//! The meaning of FlatZinc's own constraints. Any of them may end in `_reif` or `_imp`.

use super::arguments::Arguments;
use super::declarations::{NO_FLOATS, NO_SETS};
use crate::flatzinc::error::{Checked, fault};
use crate::flatzinc::program::{
    Atoms, Comparison, Condition, Control, Global, Magnitudes, Role, Sum,
};
use crate::flatzinc::var::Var;
use crate::{Domain, Expr, Rule, Strength, element, max, min};

/// The Boolean operators that take their result as one more argument, with how many they have besides.
const WITH_A_RESULT: &[(&str, usize)] = &[
    ("bool_and", 2),
    ("bool_or", 2),
    ("bool_xor", 2),
    ("array_bool_and", 1),
    ("array_bool_or", 1),
    ("array_bool_xor", 1),
];

const MOST_LEFT_TO_PROPAGATORS: u64 = 1 << 10;

impl Arguments<'_, '_> {
    pub fn statement(mut self) -> Checked<(Condition, Control)> {
        let has_a_result = WITH_A_RESULT.contains(&(self.name, self.args.len().wrapping_sub(1)));
        let (name, control): (_, Option<fn(_) -> _>) = match self.name.rsplit_once('_') {
            Some((name, "reif")) => (name, Some(Control::Iff)),
            Some((name, "imp")) => (name, Some(Control::If)),
            _ => (self.name, has_a_result.then_some(Control::Iff)),
        };
        let (Some(control), Some((last, args))) = (control, self.args.split_last()) else {
            let condition = self.condition(name)?;
            self.note_listed_values()?;
            return Ok((condition, Control::Always));
        };
        let all = std::mem::replace(&mut self.args, args);
        let condition = self.condition(name)?;
        self.args = all;
        let control = control(self.truth(args.len())?);
        Ok((condition, if let super::Value::Bool(true) = last { Control::Always } else { control }))
    }

    /// A propagator would take a wide domain's unlisted values out one by one, and on each branch. The relaxation would give
    /// each of a lookup's a column. A user's own narrow variable is left alone, so that a trace can say why it loses them.
    fn note_listed_values(&mut self) -> Checked<()> {
        let columns = match self.name {
            "array_int_element" => vec![self.var(2)?],
            "backtrail_table" => self.vars(0)?,
            _ => return Ok(()),
        };
        for (column, &var) in columns.iter().enumerate() {
            let variable = &self.reader.program.variables[var.index()];
            let is_helper = self.name == "array_int_element" && variable.role == Role::Introduced;
            if variable.domain.size() > if is_helper { 2 } else { MOST_LEFT_TO_PROPAGATORS }
                && let Ok(cells) = self.ints(1)
            {
                let listed: Domain =
                    cells.into_iter().skip(column).step_by(columns.len()).collect();
                self.reader.program.listed_values.push((var, listed));
            }
        }
        Ok(())
    }

    fn condition(&mut self, name: &str) -> Checked<Condition> {
        let (family, last_word) = name.rsplit_once('_').unwrap_or((name, ""));
        Ok(match (family, relation(last_word)) {
            ("int", Some(relation)) => self.are(2)?.difference(relation)?,
            ("int_lin" | "bool_lin", Some(relation)) => self.are(3)?.linear(relation)?,
            ("bool", Some(_)) => self.are(2)?.booleans(last_word)?,
            _ => match name {
                "bool_and" | "bool_or" | "bool_xor" | "bool_not" => {
                    self.are(2)?.booleans(last_word)?
                }
                "array_bool_and" => Condition::All(self.are(1)?.truths(0)?),
                "array_bool_or" => Condition::Any(self.are(1)?.truths(0)?),
                "array_bool_xor" => Condition::Odd(self.are(1)?.truths(0)?),
                "bool_clause" => {
                    let mut atoms = self.are(2)?.truths(0)?;
                    atoms.extend(self.truths(1)?.into_iter().map(|atom| !atom));
                    Condition::Any(atoms)
                }
                "bool2int" => self.are(2)?.truth(0).and_then(|_| self.difference(EQUAL))?,
                "set_in" => Condition::Member(self.are(2)?.var(0)?, self.set(1)?),
                "int_plus" => self.are(3)?.signed(&[1, 1, -1], EQUAL)?,
                "int_minus" => self.are(3)?.signed(&[1, -1, -1], EQUAL)?,
                "int_negate" => self.are(2)?.signed(&[1, 1], EQUAL)?,
                _ => Condition::Global(self.function(name)?),
            },
        })
    }

    fn function(&mut self, name: &str) -> Checked<Global> {
        let (magnitudes, binary): (_, fn(&Expr, &Expr) -> Expr) = match name {
            "int_times" => (Magnitudes::Multiplied, |x, y| x * y),
            "int_div" => (Magnitudes::Divided, |x, y| x / y),
            "int_mod" => (Magnitudes::Divided, |x, y| x % y),
            "int_pow" | "int_pow_fixed" => (Magnitudes::Raised, |x, y| x.pow(y)),
            "int_max" | "int_min" => {
                let args = vec![self.are(3)?.var(2)?, self.var(0)?, self.var(1)?];
                return Ok(extremum(args, name == "int_max"));
            }
            "array_int_maximum" | "array_int_minimum" => {
                let args = [vec![self.are(2)?.var(0)?], self.vars(1)?].concat();
                return Ok(extremum(args, name == "array_int_maximum"));
            }
            "int_abs" => {
                let args = vec![self.are(2)?.var(1)?, self.var(0)?];
                return Ok(global(args, |x| x[1].abs().eq(&x[0])));
            }
            "array_int_element"
            | "array_bool_element"
            | "array_var_int_element"
            | "array_var_bool_element" => {
                let args = [vec![self.are(3)?.var(0)?, self.var(2)?], self.vars(1)?].concat();
                let rule = |x: Vec<Expr>| element(&x[2..], &x[0] - 1).eq(&x[1]);
                return Ok(global(args, rule));
            }
            _ if name.contains("float") => return fault(self.offset, NO_FLOATS),
            _ if name.starts_with("set_") || name.contains("_set_") => {
                return fault(self.offset, NO_SETS);
            }
            _ => return self.global(name),
        };
        let args = vec![self.are(3)?.var(0)?, self.var(1)?, self.var(2)?];
        Ok(Global { magnitudes, ..global(args, move |x| binary(&x[0], &x[1]).eq(&x[2])) })
    }

    fn booleans(&mut self, operator: &str) -> Checked<Condition> {
        let (a, b) = (self.truth(0)?, self.truth(1)?);
        Ok(match operator {
            "and" => Condition::All(Atoms::from([a, b])),
            "or" => Condition::Any(Atoms::from([a, b])),
            "le" => Condition::Any(Atoms::from([!a, b])),
            "ge" => Condition::Any(Atoms::from([a, !b])),
            "lt" => Condition::All(Atoms::from([!a, b])),
            "gt" => Condition::All(Atoms::from([a, !b])),
            "eq" => Condition::Odd(Atoms::from([a, !b])),
            _ => Condition::Odd(Atoms::from([a, b])),
        })
    }

    fn difference(&mut self, relation: Relation) -> Checked<Condition> {
        self.signed(&[1, -1], relation)
    }

    /// The arguments, with these signs, compared with 0.
    fn signed(&mut self, signs: &[i128], relation: Relation) -> Checked<Condition> {
        let terms = signs.iter().enumerate().map(|(place, &sign)| Ok((sign, self.var(place)?)));
        let terms = terms.collect::<Checked<_>>()?;
        Ok(self.sum(terms, relation, 0))
    }

    fn linear(&mut self, relation: Relation) -> Checked<Condition> {
        let (coefficients, vars) = (self.ints(0)?, self.vars(1)?);
        self.are_as_long([coefficients.len(), vars.len()])?;
        let mut terms: Vec<_> = coefficients.into_iter().map(i128::from).zip(vars).collect();
        let constant = match self.args[2] {
            super::Value::Int(constant) => constant,
            _ => self.var(2).map(|total| terms.push((-1, total))).map(|()| 0)?,
        };
        // This keeps every sum within 128 bits, whatever aliases add to it.
        if terms.iter().map(|(coefficient, _)| coefficient.abs()).sum::<i128>() > 1 << 62 {
            return self.refuse("has coefficients that add up to more than 2^62");
        }
        Ok(self.sum(terms, relation, constant.into()))
    }

    fn sum(&self, mut terms: Vec<(i128, Var)>, relation: Relation, constant: i128) -> Condition {
        let Relation { comparison, sign, gap } = relation;
        terms.iter_mut().for_each(|(coefficient, _)| *coefficient *= sign);
        let on_domains = comparison == Comparison::Equal && self.strength == Some(Strength::Full);
        Condition::Sum(Sum { terms, comparison, constant: sign * constant - gap, on_domains })
    }
}

/// `left` stands so to `right` when `sign · left` compares with `sign · right − gap`.
#[derive(Clone, Copy)]
struct Relation {
    comparison: Comparison,
    sign: i128,
    gap: i128,
}

const EQUAL: Relation = Relation { comparison: Comparison::Equal, sign: 1, gap: 0 };

fn relation(word: &str) -> Option<Relation> {
    let at_most = |sign, gap| Relation { comparison: Comparison::AtMost, sign, gap };
    Some(match word {
        "eq" => EQUAL,
        "ne" => Relation { comparison: Comparison::NotEqual, ..EQUAL },
        "le" => at_most(1, 0),
        "lt" => at_most(1, 1),
        "ge" => at_most(-1, 0),
        "gt" => at_most(-1, 1),
        _ => return None,
    })
}

pub(super) fn global(args: Vec<Var>, rule: impl FnOnce(Vec<Expr>) -> Rule + 'static) -> Global {
    let magnitudes = Magnitudes::Compared;
    Global { args, tasks: None, magnitudes, rule: Box::new(rule) }
}

/// The first argument is the greatest of the others, or else the least.
fn extremum(args: Vec<Var>, is_max: bool) -> Global {
    let rule = move |x: Vec<Expr>| match x.len() {
        1 => false.into(),
        _ => if is_max { max(&x[1..]) } else { min(&x[1..]) }.eq(&x[0]),
    };
    global(args, rule)
}
