//! Random nested rules, each built both for the library and for a plain evaluator.

use std::rc::Rc;

use backtrail::{
    Domain, Expr, Model, Rule, Var, all, all_different, any, count, element, max, min, xor,
};
use fastrand::Rng;

/// `None` where it has no value.
pub type Number = Rc<dyn Fn(&[i64]) -> Option<i64>>;
pub type Truth = Rc<dyn Fn(&[i64]) -> bool>;

pub struct Maker {
    pub rng: Rng,
    pub vars: Vec<Var>,
}

impl Maker {
    pub fn with_model(seed: u64) -> (Self, Model) {
        let (mut rng, mut model) = (Rng::with_seed(seed), Model::new());
        let domain = |rng: &mut Rng| match rng.u8(0..5) {
            0 => Domain::from(0..=1),
            1 => Domain::from([rng.i64(-3..0), rng.i64(0..3), 70]),
            _ => (0..4).map(|_| rng.i64(-3..=4)).collect(),
        };
        let vars = (0..4).map(|index| model.int(format!("x{index}"), domain(&mut rng))).collect();
        (Self { rng, vars }, model)
    }

    fn numbers(
        &mut self,
        least: usize,
        depth: u32,
    ) -> (Vec<Expr>, impl Fn(&[i64]) -> Option<Vec<i64>> + use<>) {
        let (exprs, numbers): (Vec<_>, Vec<_>) =
            (0..self.rng.usize(least..4)).map(|_| self.expr(depth)).unzip();
        (exprs, move |at: &[i64]| numbers.iter().map(|number| number(at)).collect())
    }

    pub fn expr(&mut self, depth: u32) -> (Expr, Number) {
        let (index, constant) = (self.rng.usize(..self.vars.len()), self.rng.i64(-3..=3));
        if depth == 0 || self.rng.u8(0..4) == 0 {
            return match self.rng.u8(0..4) {
                0 => (constant.into(), Rc::new(move |_| Some(constant))),
                _ => (self.vars[index].into(), Rc::new(move |at| Some(at[index]))),
            };
        }
        let ((x, a), (y, b)) = (self.expr(depth - 1), self.expr(depth - 1));
        let (list, values) = self.numbers(0, depth - 1);
        match self.rng.u8(0..14) {
            0 | 1 => (x + y, Rc::new(move |at| Some(a(at)? + b(at)?))),
            2 => (x - y, Rc::new(move |at| Some(a(at)? - b(at)?))),
            3 => (constant * x - y, Rc::new(move |at| Some(constant * a(at)? - b(at)?))),
            4 => (x * y, Rc::new(move |at| Some(a(at)? * b(at)?))),
            5 => (x / y, Rc::new(move |at| a(at)?.checked_div(b(at)?))),
            6 => (x % y, Rc::new(move |at| a(at)?.checked_rem(b(at)?))),
            7 => (-x.abs() + &x, Rc::new(move |at| Some(a(at)? - a(at)?.abs()))),
            8 => (
                min(list.into_iter().chain([x])),
                Rc::new(move |at| values(at)?.into_iter().chain([a(at)?]).min()),
            ),
            9 => (
                max(list.into_iter().chain([x])),
                Rc::new(move |at| values(at)?.into_iter().chain([a(at)?]).max()),
            ),
            10 => (
                element(list, x),
                Rc::new(move |at| values(at)?.get(usize::try_from(a(at)?).ok()?).copied()),
            ),
            11 => {
                let counted = move |at: &[i64]| {
                    let wanted = a(at)?;
                    Some(values(at)?.into_iter().filter(|&value| value == wanted).count() as i64)
                };
                (count(list, x), Rc::new(counted))
            }
            12 => {
                let power = move |at: &[i64]| match (a(at)? % 5, b(at)? % 3) {
                    (base, exponent @ 0..) => Some(base.pow(exponent as u32)),
                    (base, exponent) => 1_i64.checked_div(base.pow(-exponent as u32)),
                };
                ((x % 5).pow(y % 3), Rc::new(power))
            }
            _ => {
                let (rule, truth) = self.rule(depth - 1);
                (rule.into(), Rc::new(move |at| Some(truth(at).into())))
            }
        }
    }

    pub fn rule(&mut self, depth: u32) -> (Rule, Truth) {
        if depth == 0 || self.rng.bool() {
            return self.comparison(depth);
        }
        let ((p, a), (q, b)) = (self.rule(depth - 1), self.rule(depth - 1));
        let (list, truths): (Vec<_>, Vec<_>) =
            (0..self.rng.usize(..4)).map(|_| self.rule(depth - 1)).unzip();
        match self.rng.u8(0..9) {
            0 => (p & q, Rc::new(move |at| a(at) && b(at))),
            1 => (p | q, Rc::new(move |at| a(at) || b(at))),
            2 => (p ^ q, Rc::new(move |at| a(at) != b(at))),
            3 => (!p, Rc::new(move |at| !a(at))),
            4 => (p.implies(q), Rc::new(move |at| !a(at) || b(at))),
            5 => (p.iff(q), Rc::new(move |at| a(at) == b(at))),
            6 => (all(list), Rc::new(move |at| truths.iter().all(|truth| truth(at)))),
            7 => (any(list), Rc::new(move |at| truths.iter().any(|truth| truth(at)))),
            _ => (
                xor(list),
                Rc::new(move |at| truths.iter().filter(|truth| truth(at)).count() % 2 == 1),
            ),
        }
    }

    fn comparison(&mut self, depth: u32) -> (Rule, Truth) {
        let ((x, a), (y, b)) = (self.expr(depth), self.expr(depth));
        let (rule, holds): (Rule, fn(&i64, &i64) -> bool) = match self.rng.u8(0..10) {
            0..=2 => (x.eq(y), i64::eq),
            3 => (x.ne(y), i64::ne),
            4 => (x.lt(y), i64::lt),
            5 => (x.le(y), i64::le),
            6 => (x.gt(y), i64::gt),
            7 => (x.ge(y), i64::ge),
            8 => {
                let set: Vec<i64> =
                    (0..self.rng.usize(..5)).map(|_| self.rng.i64(-4..=4)).collect();
                return (
                    x.is_in(&set[..]),
                    Rc::new(move |at| a(at).is_some_and(|value| set.contains(&value))),
                );
            }
            _ => {
                let (list, values) = self.numbers(0, depth.min(1));
                let distinct = |values: Vec<i64>| {
                    (0..values.len()).all(|at| !values[..at].contains(&values[at]))
                };
                return (all_different(list), Rc::new(move |at| values(at).is_some_and(distinct)));
            }
        };
        (rule, Rc::new(move |at| a(at).zip(b(at)).is_some_and(|(a, b)| holds(&a, &b))))
    }
}

/// The assignments of the model's variables that `holds` accepts, in dictionary order.
pub fn brute_force(model: &Model, holds: impl Fn(&[i64]) -> bool) -> Vec<Vec<i64>> {
    let mut all = vec![vec![]];
    for var in model.vars() {
        let longer = |prefix: &Vec<i64>| {
            model.domain(var).values().map(|v| [prefix, &[v][..]].concat()).collect::<Vec<_>>()
        };
        all = all.iter().flat_map(longer).collect();
    }
    all.retain(|values| holds(values));
    all
}
