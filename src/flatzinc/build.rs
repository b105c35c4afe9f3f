//! From a program to a model, through the library's public API.

use std::collections::HashMap;

use super::error::{Checked, fault};
use super::program::{
    Comparison, Condition, Control, Drawing, Global, Program, Role, Statement, Sum, Tasks, Variable,
};
use super::{Problem, var};
use crate::{Atom, Expr, Grid, Model, Relation, Rule, Var, View, all, any, equation, sum, xor};

struct Builder<'a> {
    model: Model,
    variables: Vec<Variable<'a>>,
    /// The model's variable for each of the program's that needs one.
    vars: Vec<Option<Var>>,
}

pub(super) fn build(program: Program<'_>) -> Checked<Problem> {
    let is_read = read_variables(&program);
    let Program { variables, statements, rules, outputs, goal, advice, warnings, .. } = program;
    let Program { is_traced, drawings, marks, enums, .. } = program;
    let mut builder = Builder { model: Model::new(), vars: vec![None; variables.len()], variables };
    builder.model.title("FlatZinc");
    builder.model.forget_written_rules();
    let decisions = builder.declare_variables(&is_read);
    let boards = outputs.iter().filter_map(|output| Some((output.shape()?, &output.vars)));
    if let Some(((height, width), cells)) = boards.rev().max_by_key(|(_, cells)| cells.len()) {
        let cells = Vec::from_iter(cells.iter().map(|&cell| builder.declared(cell)));
        builder.model.lay_out(Grid::new(height, width, cells));
    }

    let draws_tasks = is_traced && drawings.is_empty();
    for Drawing { vars, view } in drawings {
        let vars: Vec<Var> = vars.into_iter().map(|var| builder.declared(var)).collect();
        builder.model.show(view(&vars));
    }

    // A rule without statements gets no index, and those of one name get one.
    let (mut indices, mut by_name) = (vec![None; rules.len()], HashMap::new());
    for Statement { condition, control, rule, defines, offset } in statements {
        let name = &rules[rule as usize];
        let index = *indices[rule as usize].get_or_insert_with(|| {
            *by_name.entry(name).or_insert_with(|| {
                builder.model.rule(name, true);
                builder.model.rules().len() - 1
            })
        });
        if let (true, Condition::Global(global)) = (draws_tasks, &condition) {
            builder.draw_tasks(name, global);
        }
        let part = builder.rule(condition, control);
        if let Err(misuse) = builder.model.extend_rule(index, &part) {
            return fault(offset, format!("this constraint cannot be used: {}", misuse.why()));
        }
        if let Some(var) = defines.filter(|_| is_traced).and_then(|var| builder.vars[var.index()]) {
            builder.model.describe_auxiliary(var, index, &part);
        }
    }
    for (rule, mark) in marks {
        match rule.and_then(|rule| indices[rule as usize]) {
            Some(index) => builder.model.mark_rule(index, mark),
            None => builder.model.show(mark),
        }
    }
    for (vars, names) in enums {
        let vars = vars.iter().filter_map(|var| builder.vars[var.index()]);
        builder.model.words::<i64>(vars, (1..=i64::from(u16::MAX)).zip(names));
    }
    drop(builder.variables);
    Ok(Problem {
        model: builder.model,
        vars: builder.vars,
        outputs,
        goal,
        advice,
        decisions,
        unbounded: None,
        warnings,
    })
}

/// For each variable, whether anything but a constraint refers to it. Tasks are drawn only in a trace, but
/// a trace must not change the search.
fn read_variables(program: &Program<'_>) -> Vec<bool> {
    let mut is_read = vec![false; program.variables.len()];
    let globals = program.statements.iter().filter_map(|statement| match &statement.condition {
        Condition::Global(global) if global.tasks.is_some() => Some(global),
        _ => None,
    });
    let is_open = |var: &&var::Var| program.variables[var.index()].value().is_none();
    let tasks = globals.flat_map(|own| own.args.iter().filter(is_open).chain(own.flags()));
    let shown = program.outputs.iter().flat_map(|output| &output.vars);
    let shown = shown.chain(program.drawings.iter().flat_map(|drawing| &drawing.vars));
    let searched = program.advice.vars();
    for var in tasks.chain(shown).chain(searched).copied().chain(program.goal.objective()) {
        is_read[var.index()] = true;
    }
    is_read
}

impl Builder<'_> {
    /// Gives the variables that nothing defines. The auxiliary ones are declared last, so that presolve can close
    /// the gaps that they leave.
    fn declare_variables(&mut self, is_read: &[bool]) -> Vec<Var> {
        let mut decisions = Vec::new();
        for are_auxiliary in [false, true] {
            for (index, variable) in self.variables.iter().enumerate() {
                let Variable { name, domain, role, is_bool, is_defined, .. } = variable;
                let (is_open, is_auxiliary) =
                    (domain.size() > 1, *role <= Role::Introduced && !is_read[index]);
                let var = match (is_auxiliary, is_bool) {
                    _ if is_auxiliary != are_auxiliary || is_auxiliary && !is_open => continue,
                    (true, true) => self.model.auxiliary_bool(&**name).as_int(),
                    (true, false) => self.model.auxiliary_int(&**name, domain),
                    (false, true) if is_open => self.model.bool(&**name).as_int(),
                    (false, _) => self.model.int(&**name, domain),
                };
                self.vars[index] = Some(var);
                decisions
                    .extend((is_open && *role > Role::Introduced && !is_defined).then_some(var));
            }
        }
        decisions
    }

    fn declared(&self, var: var::Var) -> Var {
        self.vars[var.index()].expect("it is open, or is read")
    }

    fn expr(&self, var: var::Var) -> Expr {
        self.variables[var.index()].value().map_or_else(|| self.declared(var).into(), Expr::from)
    }

    fn draw_tasks(&mut self, name: &str, global: &Global) {
        let Some(Tasks { columns, is_exclusive, are_optional }) = global.tasks else { return };
        let (starts, rest) = global.args.split_at(global.args.len() / columns);
        let tasks = starts.iter().zip(rest).map(|(&start, &duration)| {
            (self.variables[start.index()].name.to_string(), self.expr(start), self.expr(duration))
        });
        let view = if is_exclusive { View::machine(name, tasks) } else { View::tasks(name, tasks) };
        let flags = global.flags().iter();
        let view = if are_optional {
            view.only_if::<i64>(flags.map(|&flag| self.declared(flag)))
        } else {
            view
        };
        self.model.show(view);
    }

    /// The model's atom, or else the truth of one about a fixed variable.
    fn atom(&self, var::Atom { var, is_floor, value }: var::Atom) -> Result<Atom, bool> {
        match self.variables[var.index()].bounds() {
            (min, max) if min == max => Err(if is_floor { min >= value } else { min <= value }),
            // One way to say that a Boolean is true, so that clauses and helpers find their twins.
            (0, 1) if value == i64::from(is_floor) => Ok(Atom::new(
                self.declared(var),
                if is_floor { Relation::Equal } else { Relation::NotEqual },
                1,
            )),
            _ => {
                Ok(if is_floor { Atom::at_least } else { Atom::at_most }(self.declared(var), value))
            }
        }
    }

    fn literal(&self, atom: var::Atom) -> Rule {
        self.atom(atom).map_or_else(Rule::from, Rule::from)
    }

    fn rule(&self, condition: Condition, control: Control) -> Rule {
        let rule = match condition {
            Condition::Any(atoms) => any(atoms.into_iter().map(|atom| self.literal(atom))),
            Condition::All(atoms) => all(atoms.into_iter().map(|atom| self.literal(atom))),
            Condition::Odd(atoms) => xor(atoms.into_iter().map(|atom| self.literal(atom))),
            Condition::Sum(sum) => self.comparison(sum, matches!(control, Control::Always)),
            Condition::Member(var, values) => self.expr(var).is_in(&*values),
            Condition::Global(global) => {
                (global.rule)(global.args.iter().map(|&arg| self.expr(arg)).collect())
            }
        };
        match control {
            Control::Always => rule,
            Control::If(atom) | Control::Iff(atom) => match (self.atom(atom), control) {
                (Err(true), _) => rule,
                (Err(false), Control::If(_)) => true.into(),
                (Err(false), _) => !rule,
                (Ok(atom), Control::If(_)) => any([(!atom).into(), rule]),
                (Ok(atom), _) => xor([(!atom).into(), rule]),
            },
        }
    }

    fn comparison(&self, given: Sum, is_required: bool) -> Rule {
        let Sum { terms, comparison, constant, on_domains } = given;
        let terms =
            terms.into_iter().map(|(coefficient, var)| (coefficient as i64, self.expr(var)));
        if let (true, Ok(total)) = (on_domains && is_required, i64::try_from(constant)) {
            let terms: Vec<(i64, Expr)> = terms.collect();
            return match *terms {
                // A link is followed value by value as it is.
                [(a @ (1 | -1), ref x), (b @ (1 | -1), ref y)] => (x * a + y * b).eq(total),
                _ => equation(terms, total),
            };
        }
        // The constant may be just beyond 64 bits.
        let right = Expr::from((constant / 2) as i64) + (constant - constant / 2) as i64;
        let left = sum(terms.map(|(coefficient, x)| x * coefficient));
        match comparison {
            Comparison::AtMost => left.le(right),
            Comparison::Equal => left.eq(right),
            Comparison::NotEqual => left.ne(right),
        }
    }
}
