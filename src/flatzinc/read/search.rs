//! Reads the solve item: the goal, and the annotations that say how to search.

use super::Reader;
use super::lexer::Token;
use super::values::{Annotation, Value};
use crate::flatzinc::error::{Checked, fault};
use crate::flatzinc::program::{Goal, Phase};
use crate::flatzinc::var::Var;
use crate::{Order, Restarts, ValueOrder};

/// A budget that never grew could restart for ever, so a constant one grows by this factor.
const SLOWEST_GROWTH: f64 = 1.01;

impl<'a> Reader<'a> {
    pub(super) fn solve_item(&mut self) -> Checked<()> {
        while let Some(annotation) = self.annotation()? {
            self.search(&annotation)?;
        }
        let Token::Name(method @ ("satisfy" | "minimize" | "maximize")) = self.lexer.token else {
            return self.lexer.unexpected("`satisfy`, `minimize` or `maximize`");
        };
        self.lexer.take()?;
        let (offset, objective) = (self.lexer.offset, (method != "satisfy").then(|| self.value()));
        self.goal(method, objective.transpose()?, offset)
    }

    pub(super) fn goal(
        &mut self,
        method: &str,
        objective: Option<Value<'a>>,
        offset: usize,
    ) -> Checked<()> {
        let objective = objective.map(|own| self.variable(&own, offset)).transpose()?.flatten();
        self.program.goal = match (method, objective) {
            ("satisfy", _) => Goal::Satisfy,
            ("minimize", Some(objective)) => Goal::Minimise(objective),
            ("maximize", Some(objective)) => Goal::Maximise(objective),
            ("minimize" | "maximize", None) => {
                return fault(offset, "the objective must be an integer");
            }
            _ => return fault(offset, "expected `satisfy`, `minimize` or `maximize`"),
        };
        Ok(())
    }

    pub(super) fn search(&mut self, annotation: &Annotation<'a>) -> Checked<()> {
        let budget = |scale: i64| scale.max(1) as u64;
        let restarts =
            match (annotation.name, &*annotation.args) {
                ("backtrail_view", _) => return self.view(annotation),
                ("backtrail_mark", _) => {
                    self.mark(annotation, None);
                    return Ok(());
                }
                ("seq_search" | "warm_start_array" | "draw", [Value::Array(searches)]) => {
                    return searches.iter().try_for_each(|search| match search {
                        Value::Annotation(search) => self.search(search),
                        _ => fault(
                            annotation.offset,
                            format!("`{}` needs an array of search annotations", annotation.name),
                        ),
                    });
                }
                (
                    "int_search" | "bool_search",
                    [vars, Value::Annotation(order), Value::Annotation(values), ..],
                ) => {
                    return self.phase(vars, order, values, annotation.offset);
                }
                ("warm_start", [Value::Array(vars), Value::Array(values)]) => {
                    self.count_elements(vars.len(), annotation.offset)?;
                    self.program.advice.warm_start.extend(hints(vars, values));
                    return Ok(());
                }
                ("relax_and_reconstruct", [Value::Array(vars), Value::Int(_), rest @ ..]) => {
                    self.count_elements(vars.len(), annotation.offset)?;
                    let advice = &mut self.program.advice;
                    advice.relaxed.extend(vars.iter().filter_map(|item| {
                        if let Value::Var(var) = item { Some(*var) } else { None }
                    }));
                    if let [Value::Array(start)] = rest {
                        advice.warm_start.extend(hints(vars, start));
                    }
                    return Ok(());
                }
                ("seq_search" | "int_search" | "bool_search", _) => {
                    return fault(
                        annotation.offset,
                        format!("`{}` has the wrong arguments", annotation.name),
                    );
                }
                ("restart_none", []) => None,
                ("restart_luby", &[Value::Int(scale)]) => Some(Restarts::luby(budget(scale))),
                ("restart_linear", &[Value::Int(scale)]) => Some(Restarts::linear(budget(scale))),
                ("restart_constant", &[Value::Int(scale)]) => {
                    Some(Restarts::geometric(budget(scale), SLOWEST_GROWTH))
                }
                ("restart_geometric", &[Value::Float(base), Value::Int(scale)]) => {
                    Some(Restarts::geometric(budget(scale), base.max(SLOWEST_GROWTH)))
                }
                _ => {
                    self.ignore(annotation);
                    return Ok(());
                }
            };
        self.program.advice.restarts = restarts;
        Ok(())
    }

    fn phase(
        &mut self,
        vars: &Value<'a>,
        order: &Annotation<'a>,
        values: &Annotation<'a>,
        offset: usize,
    ) -> Checked<()> {
        let items = if let Value::Array(items) = vars { items } else { std::slice::from_ref(vars) };
        self.count_elements(items.len(), offset)?;
        let mut vars = Vec::with_capacity(items.len());
        for item in items {
            match item {
                Value::Var(var) => vars.push(*var),
                Value::Int(_) | Value::Bool(_) => {}
                _ => {
                    return fault(
                        offset,
                        "a search annotation needs an array of integers or Booleans",
                    );
                }
            }
        }
        let order = variable_order(order.name).unwrap_or_else(|| {
            self.ignore(order);
            Order::ConflictWeighted
        });
        let values = value_order(values.name).unwrap_or_else(|| {
            self.ignore(values);
            ValueOrder::Min
        });
        self.program.advice.phases.push(Phase { vars, order, values });
        Ok(())
    }
}

/// Each variable of `vars` with its number in `values`.
fn hints<'v>(vars: &'v [Value<'_>], values: &'v [Value<'_>]) -> Vec<(Var, i64)> {
    let hint = |pair| match pair {
        (&Value::Var(var), &Value::Int(value)) => Some((var, value)),
        (&Value::Var(var), &Value::Bool(value)) => Some((var, value.into())),
        _ => None,
    };
    vars.iter().zip(values).filter_map(hint).collect()
}

fn variable_order(name: &str) -> Option<Order> {
    Some(match name {
        "input_order" => Order::Input,
        "first_fail" => Order::FewestValues,
        "anti_first_fail" => Order::MostValues,
        "smallest" => Order::Smallest,
        "largest" => Order::Largest,
        "occurrence" => Order::MostConstraints,
        "most_constrained" => Order::MostConstrained,
        "max_regret" => Order::MaxRegret,
        "dom_w_deg" => Order::ConflictWeighted,
        "impact" => Order::Impact,
        "random" | "random_order" => Order::Random,
        _ => return None,
    })
}

fn value_order(name: &str) -> Option<ValueOrder> {
    Some(match name {
        "indomain" | "indomain_min" => ValueOrder::Min,
        "indomain_max" => ValueOrder::Max,
        "indomain_median" => ValueOrder::Median,
        "indomain_middle" => ValueOrder::Middle,
        "indomain_random" => ValueOrder::Random,
        "indomain_split" => ValueOrder::LowerHalf,
        "indomain_reverse_split" => ValueOrder::UpperHalf,
        "indomain_interval" => ValueOrder::FirstRun,
        "outdomain_min" => ValueOrder::NotMin,
        "outdomain_max" => ValueOrder::NotMax,
        "outdomain_median" => ValueOrder::NotMedian,
        "outdomain_random" => ValueOrder::NotRandom,
        "indomain_split_random" => ValueOrder::RandomHalf,
        _ => return None,
    })
}
