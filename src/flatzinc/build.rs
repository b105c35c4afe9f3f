//! From a presolved program to a model.

use super::Problem;
use super::error::{Checked, fault};
use super::presolve::{Aliases, Presolved, Truths};
use super::program::{
    Condition, Control, Drawing, Global, Program, Role, Statement, Sum, Tasks, Variable, var_at,
};
use crate::constraints::linear::Comparison;
use crate::{Atom, Expr, Grid, Model, Rule, Var, View, all, any, equation, sum, xor};

struct Builder<'a> {
    model: Model,
    variables: Vec<Variable<'a>>,
    aliases: Aliases,
    truths: Truths,
    /// The model's variable for each of the program's that needs one.
    vars: Vec<Option<Var>>,
}

pub(super) fn build(program: Program<'_>, presolved: Presolved) -> Checked<Problem> {
    let Program { variables, statements, rules, mut outputs, goal, mut advice, warnings, .. } =
        program;
    let Program { is_traced, drawings, marks, enums, .. } = program;
    let Presolved { aliases, truths } = presolved;
    let mut builder = Builder {
        model: Model::new(),
        vars: vec![None; variables.len()],
        variables,
        aliases,
        truths,
    };
    builder.model.title("FlatZinc");
    let decisions = builder.declare_variables();
    for var in outputs.iter_mut().flat_map(|output| &mut output.vars).chain(advice.vars()) {
        *var = builder.pinned(*var);
    }
    let goal = goal.map(|objective| builder.pinned(objective));
    let boards = outputs.iter().filter_map(|output| Some((output.shape()?, &output.vars)));
    if let Some(((height, width), cells)) = boards.rev().max_by_key(|(_, cells)| cells.len()) {
        builder.model.lay_out(Grid::new(height, width, cells.clone()));
    }

    let draws_tasks = is_traced && drawings.is_empty();
    for Drawing { vars, view } in drawings {
        let vars: Vec<Var> = vars.into_iter().map(|var| builder.pinned(var)).collect();
        builder.model.show(view(&vars));
    }

    // A rule that presolving has used up gets no number.
    let mut numbers = vec![None; rules.len()];
    for Statement { condition, control, rule, offset } in statements {
        let number = *numbers[rule as usize]
            .get_or_insert_with(|| builder.model.begin_rule(rules[rule as usize].clone()));
        if let (true, Condition::Global(global)) = (draws_tasks, &condition) {
            builder.draw_tasks(&rules[rule as usize], global);
        }
        let part = builder.rule(condition, control);
        if let Err(why) = builder.model.extend_rule(number, &part) {
            return fault(offset, format!("this constraint cannot be used: {why}"));
        }
    }
    for (rule, mark) in marks {
        let rule = rule.and_then(|rule| numbers[rule as usize]);
        builder.model.mark_rule(rule.map(|rule| rule as usize), mark);
    }
    for (vars, names) in enums {
        let vars = vars.iter().filter_map(|var| builder.vars[var.index()]);
        builder.model.name_values(vars, names);
    }
    Ok(Problem {
        model: builder.model,
        outputs,
        goal,
        advice,
        decisions,
        unbounded: None,
        warnings,
    })
}

impl Builder<'_> {
    /// Declares the variables that are left, in order, and gives those that nothing defines.
    fn declare_variables(&mut self) -> Vec<Var> {
        let mut decisions = Vec::new();
        for var in (0..self.variables.len()).map(var_at) {
            let variable = &self.variables[var.index()];
            let (is_fixed, is_decision) = (
                variable.value().is_some(),
                variable.role > Role::Introduced && !variable.is_defined,
            );
            if self.aliases.is_root(var)
                && !self.truths.is_gone(var)
                && (!is_fixed || variable.role > Role::Introduced)
            {
                let declared = self.declared(var);
                decisions.extend((is_decision && !is_fixed).then_some(declared));
            }
        }
        decisions
    }

    fn declared(&mut self, root: Var) -> Var {
        let Variable { name, domain, role, is_bool, .. } = &self.variables[root.index()];
        *self.vars[root.index()].get_or_insert_with(|| {
            self.model.declare_as(name, domain.clone(), *is_bool, *role <= Role::Introduced)
        })
    }

    fn pinned(&mut self, var: Var) -> Var {
        let root = self.aliases.view(var).root;
        self.declared(root)
    }

    fn expr(&mut self, var: Var) -> Expr {
        let view = self.aliases.view(var);
        let root = match self.variables[view.root.index()].value() {
            Some(value) => value.into(),
            None if self.truths.is_gone(view.root) => self
                .atom(Atom::equal(view.root, 1))
                .map_or_else(|truth| i64::from(truth).into(), |atom| Rule::from(atom).into()),
            None => Expr::from(self.declared(view.root)),
        };
        if (view.sign, view.offset) == (1, 0) { root } else { root * view.sign + view.offset }
    }

    fn draw_tasks(&mut self, name: &str, global: &Global) {
        let (args, columns) = match global.tasks {
            None => return,
            Some(Tasks::OfAMachine) => (&global.args[..], 2),
            Some(Tasks::OfAResource) => (&global.args[1..], 3),
        };
        let (starts, rest) = args.split_at(args.len() / columns);
        let tasks = starts.iter().zip(rest).map(|(&start, &duration)| {
            (self.variables[start.index()].name.to_string(), self.expr(start), self.expr(duration))
        });
        let view = if columns == 2 { View::machine(name, tasks) } else { View::tasks(name, tasks) };
        self.model.show(view);
    }

    /// The model's atom, or else the truth of one about a fixed variable.
    fn atom(&mut self, atom: Atom) -> Result<Atom, bool> {
        let atom = self.truths.resolve(atom);
        match self.variables[atom.var().index()].value() {
            Some(value) => Err(atom.accepts(value)),
            None => Ok(Atom::new(self.declared(atom.var()), atom.relation(), atom.value())),
        }
    }

    fn literal(&mut self, atom: Atom) -> Rule {
        self.atom(atom).map_or_else(Rule::from, Rule::from)
    }

    fn rule(&mut self, condition: Condition, control: Control) -> Rule {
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

    fn comparison(&mut self, given: Sum, is_required: bool) -> Rule {
        let Sum { terms, comparison, constant, on_domains } = given;
        let terms =
            terms.into_iter().map(|(coefficient, var)| (coefficient as i64, self.expr(var)));
        let terms: Vec<(i64, Expr)> = terms.collect();
        let is_link = matches!(*terms, [(1 | -1, _), (1 | -1, _)]);
        if let (true, Ok(total)) = (on_domains && is_required && !is_link, i64::try_from(constant))
        {
            return equation(terms, total);
        }
        let (left, right) =
            (sum(terms.into_iter().map(|(coefficient, x)| x * coefficient)), Expr::wide(constant));
        match comparison {
            Comparison::AtMost => left.le(right),
            Comparison::Equal => left.eq(right),
            Comparison::NotEqual => left.ne(right),
        }
    }
}
