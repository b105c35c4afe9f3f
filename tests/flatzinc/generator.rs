//! Random small FlatZinc, and its solutions by brute force.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;

use crate::catalogue::{Entry, Kind};

/// Where a model goes out of its way to be awkward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Twist {
    Plain,
    AcrossZero,
    RepeatedVariables,
    EmptyArrays,
    Constants,
    SparseWideDomains,
    LargeNumbers,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Plain,
    Reified,
    HalfReified,
}

#[derive(Clone, Copy)]
enum Item {
    Number(i64),
    Var(usize),
}

struct Call<'a> {
    entry: &'a Entry,
    args: Vec<Vec<Item>>,
    control: Option<(Form, Item)>,
}

pub struct Sample<'a> {
    pub rng: Rng,
    twist: Twist,
    /// The integers come first.
    domains: Vec<Vec<i64>>,
    integers: usize,
    pub shown: Vec<usize>,
    calls: Vec<Call<'a>>,
    pub text: String,
}

impl<'a> Sample<'a> {
    pub fn new(seed: u64, twist: Twist) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (integers, booleans) = if twist == Twist::RepeatedVariables { (2, 2) } else { (4, 4) };
        let mut sample = Self {
            rng: rng.fork(),
            twist,
            domains: Vec::new(),
            integers,
            shown: Vec::new(),
            calls: Vec::new(),
            text: String::new(),
        };
        let hides = rng.bool();
        for var in 0..integers + booleans {
            let domain: BTreeSet<i64> = if var < integers {
                (0..rng.usize(2..=5)).map(|_| sample.number()).collect()
            } else {
                [0, 1].into()
            };
            let kind = if var < integers { format!("{domain:?}") } else { "bool".to_owned() };
            let is_shown = !hides || rng.bool();
            let annotation = if is_shown {
                " :: output_var"
            } else {
                [" :: var_is_introduced", ""][rng.usize(..2)]
            };
            writeln!(sample.text, "var {kind}: v{var}{annotation};").unwrap();
            sample.domains.push(domain.into_iter().collect());
            sample.shown.extend(is_shown.then_some(var));
        }
        sample
    }

    fn number(&mut self) -> i64 {
        let far: &[i64] = match self.twist {
            Twist::SparseWideDomains => &[-70, 64, 648, 6640, 100_000],
            Twist::LargeNumbers => &[-(1 << 31), (1 << 31) - 1, 1 << 32, -(1 << 40), 1 << 55],
            _ => &[],
        };
        let near = if self.twist == Twist::AcrossZero { -4..=4 } else { 0..=3 };
        self.rng
            .choice(far)
            .copied()
            .filter(|_| self.rng.bool())
            .unwrap_or_else(|| self.rng.i64(near))
    }

    fn item(&mut self, is_bool: bool) -> Item {
        let is_constant = self.rng.u8(..10) < if self.twist == Twist::Constants { 6 } else { 1 };
        match (is_constant, is_bool) {
            (true, true) => Item::Number(self.rng.i64(0..=1)),
            (true, false) => Item::Number(self.number()),
            (false, true) => Item::Var(self.rng.usize(self.integers..self.domains.len())),
            // As after `bool2int`.
            (false, false) if self.rng.u8(..5) == 0 => {
                Item::Var(self.rng.usize(..self.domains.len()))
            }
            (false, false) => Item::Var(self.rng.usize(..self.integers)),
        }
    }

    fn length(&mut self) -> usize {
        self.rng.usize(if self.twist == Twist::EmptyArrays { 0..=1 } else { 1..=5 })
    }

    fn argument(&mut self, kind: Kind, length: usize) -> (Vec<Item>, String) {
        let count = match kind {
            Kind::Int | Kind::Bool | Kind::Number | Kind::Exactly(_) => 1,
            Kind::OtherInts | Kind::OtherBools | Kind::Set => self.length(),
            Kind::Rows => length * 3 * self.length(),
            Kind::Steps => 4,
            _ => length,
        };
        let is_bool = matches!(kind, Kind::Bool | Kind::Bools | Kind::OtherBools | Kind::Truths);
        let item = |_| match kind {
            Kind::Exactly(number) => Item::Number(number),
            Kind::Steps => Item::Number(self.rng.i64(0..=2)),
            Kind::Truths => Item::Number(self.rng.i64(0..=1)),
            Kind::Numbers if self.rng.bool() => Item::Number([1, -1][self.rng.usize(..2)]),
            Kind::Number | Kind::Numbers | Kind::Set | Kind::Rows => Item::Number(self.number()),
            _ => self.item(is_bool),
        };
        let items: Vec<Item> = (0..count).map(item).collect();
        let list = items.iter().map(|&item| spelled(item, is_bool)).collect::<Vec<_>>().join(",");
        let text = match kind {
            Kind::Int | Kind::Bool | Kind::Number | Kind::Exactly(_) => list,
            Kind::Set => format!("{{{list}}}"),
            _ => format!("[{list}]"),
        };
        (items, text)
    }

    pub fn add(&mut self, entry: &'a Entry, form: Form) {
        let length = self.length().max(entry.kinds.contains(&Kind::Rows).into());
        let (args, mut texts): (Vec<_>, Vec<_>) =
            entry.kinds.iter().map(|&kind| self.argument(kind, length)).unzip();
        let control = (form != Form::Plain).then(|| (form, self.item(true)));
        texts.extend(control.map(|(_, item)| spelled(item, true)));
        let suffix = ["", "_reif", "_imp"][form as usize];
        let strength = ["", "", " :: domain", " :: bounds"][self.rng.usize(..4)];
        writeln!(self.text, "constraint {}{suffix}({}){strength};", entry.name, texts.join(","))
            .unwrap();
        self.calls.push(Call { entry, args, control });
    }

    /// An annotation or none, over variables and constants that may or may not be shown.
    pub fn annotation(&mut self) -> String {
        const ORDERS: &str = "input_order first_fail anti_first_fail smallest largest occurrence most_constrained max_regret dom_w_deg";
        const VALUES: &str = "indomain_min indomain_max indomain_median indomain_middle indomain_random indomain_split indomain_reverse_split indomain_interval outdomain_min outdomain_max";
        let mut phase = |kind, name| {
            let [order, values] = [ORDERS, VALUES]
                .map(|words| self.rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap());
            format!("{name}_search({}, {order}, {values}, complete)", self.argument(kind, 0).1)
        };
        let search = format!(
            ":: seq_search([{}, {}])",
            phase(Kind::OtherBools, "bool"),
            phase(Kind::OtherInts, "int")
        );
        let restarts = [
            "",
            "",
            " :: restart_luby(1)",
            " :: restart_geometric(1.5, 1)",
            " :: restart_linear(1)",
            " :: restart_constant(1)",
        ];
        (if self.rng.bool() { search } else { String::new() })
            + restarts[self.rng.usize(..restarts.len())]
    }

    /// The values of all variables, for each solution.
    pub fn brute_force(&self) -> Vec<Vec<i64>> {
        let mut assignments = vec![Vec::new()];
        for domain in &self.domains {
            assignments = assignments
                .iter()
                .flat_map(|start| domain.iter().map(move |&value| [&start[..], &[value]].concat()))
                .collect();
        }
        assignments.retain(|values| self.calls.iter().all(|call| call.holds(values)));
        assignments
    }
}

impl Call<'_> {
    fn holds(&self, values: &[i64]) -> bool {
        let value = |item: &Item| match *item {
            Item::Number(number) => i128::from(number),
            Item::Var(var) => values[var].into(),
        };
        let args: Vec<Vec<i128>> =
            self.args.iter().map(|items| items.iter().map(value).collect()).collect();
        let holds = (self.entry.holds)(&args);
        match &self.control {
            None => holds,
            Some((Form::Reified, item)) => holds == (value(item) == 1),
            Some((_, item)) => holds || value(item) == 0,
        }
    }
}

fn spelled(item: Item, is_bool: bool) -> String {
    match item {
        Item::Number(number) if is_bool => (number == 1).to_string(),
        Item::Number(number) => number.to_string(),
        Item::Var(var) => format!("v{var}"),
    }
}
