//! From a model and options to the stores that search it, each built when it is first needed.

use std::sync::Arc;

use super::{Filtering, Terms};
use crate::constraints::all_different::{AllDifferent, Strength};
use crate::domain::Var;
use crate::model::{Form, Model};
use crate::packed::{Network, PackedOrder};
use crate::search::branching::{Branchers, BusiestPair};
use crate::search::options::Options;
use crate::search::walk::{General, PackedStore};
use crate::search::{Brancher, Branching, Learning, Order, Strategy};

pub(super) struct Stores {
    pub model: Arc<Model>,
    options: Options,
    /// The model as a network of singles, with the order for it, if it is one and nothing asks for more.
    network: Option<(Arc<Network>, PackedOrder)>,
    pub packed: Option<PackedStore>,
    /// By filtering.
    general: [Option<Box<General>>; 2],
    /// Whether strong filtering would differ from quick.
    has_strong: bool,
}

impl Stores {
    pub fn new(model: &Arc<Model>, options: &Options, is_observed: bool) -> Self {
        let network = packed_order(options)
            .and_then(|order| Some((Arc::new(network(model, options)?), order)));
        let packed = network.as_ref().filter(|_| !is_observed).and_then(|(network, order)| {
            Some(PackedStore { state: options.kernel.pack(network)?, order: *order })
        });
        let has_strong = network.is_some()
            || crate::knob("STRONG", 1) == 1
                && all_different_rules(model).any(|rule| rule.strength.is_none());
        let (model, options) = (Arc::clone(model), options.clone());
        Self { model, options, network, packed, general: [None, None], has_strong }
    }

    pub fn terms(&self) -> Terms {
        let values = |_| self.model.vars().map(|var| self.model.domain(var).size()).sum();
        Terms {
            is_free: self.options.is_free(),
            learning: self.options.learning(),
            restarts: self.options.restarts,
            has_suggestions: !self.options.suggestions.is_empty(),
            seat: self.options.seat,
            restart_unit: if self.options.is_forgetful {
                1
            } else {
                crate::knob("LUBY", 100) as u64
            },
            network_values: self.network.as_ref().map(values),
        }
    }

    /// The general store with this filtering, if it has been built.
    #[inline]
    pub fn built(&self, filtering: Filtering) -> Option<&General> {
        self.general[self.place(filtering)].as_deref()
    }

    #[inline]
    pub fn general(&mut self, filtering: Filtering) -> &mut General {
        let place = self.place(filtering);
        if self.general[place].is_none() {
            self.general[place] =
                Some(self.build(if place == 0 { Filtering::Quick } else { filtering }));
        }
        self.general[place].as_mut().expect("it has been built")
    }

    #[inline]
    fn place(&self, filtering: Filtering) -> usize {
        usize::from(filtering == Filtering::Strong && self.has_strong)
    }

    /// Forgets all that earlier questions have taught, so that the next is searched as if it were the
    /// first; or with `keeps_clauses` only as much as rested on their assumptions.
    #[inline]
    pub fn start_over(&mut self, keeps_clauses: bool) {
        if keeps_clauses && self.options.keeps_learnt {
            return;
        }
        self.general[1] = None;
        self.general[0].take_if(|general| general.has_learnt());
        self.general[0].iter_mut().for_each(|general| general.start_over());
    }

    #[cold]
    fn build(&self, filtering: Filtering) -> Box<General> {
        let Self { model, options, .. } = self;
        let mut branchers = Branchers { given: options.branchers.clone(), ..Branchers::default() };
        match (&self.network, filtering) {
            (Some((network, PackedOrder::BusiestPair)), Filtering::Quick) => {
                branchers.given.push(Box::new(BusiestPair::new(Arc::clone(network))));
            }
            _ => {
                let order = options.order().unwrap_or(Order::ConflictWeighted);
                branchers.given.extend(everything(model, options.key.as_deref(), order));
                branchers.blames_chains = order == Order::ConflictWeighted && is_interlocked(model);
            }
        }
        // A decision outside the key, before that is fixed, would list one key twice.
        if options.key.is_none() {
            branchers.suggested.clone_from(&options.suggestions);
        }
        let filtering = if crate::knob("STRONG", 1) == 1 { filtering } else { Filtering::Quick };
        let strength = |rule: &AllDifferent| strength(rule, options.strategy, filtering);
        let mut general = Box::new(General::new(model, &strength, branchers, options.keeps_learnt));
        if options.is_forgetful {
            general.learner().is_forgetful = true;
        }
        general
    }
}

fn strength(rule: &AllDifferent, strategy: Strategy, filtering: Filtering) -> Strength {
    match (strategy, filtering) {
        (Strategy::Naive, _) => Strength::Check,
        (Strategy::Forward, _) => Strength::Forward,
        (Strategy::Default, Filtering::Quick) => rule.strength.unwrap_or(Strength::Singles),
        (Strategy::Default, Filtering::Strong) => rule.strength.unwrap_or(Strength::Full),
    }
}

fn all_different_rules(model: &Model) -> impl Iterator<Item = &AllDifferent> {
    model.constraints().iter().filter_map(|posted| match &posted.form {
        Form::AllDifferent(rule) => Some(rule),
        _ => None,
    })
}

fn network(model: &Model, options: &Options) -> Option<Network> {
    let (mut rules, mut facts) = (Vec::new(), Vec::new());
    let finds_singles =
        |rule| strength(rule, options.strategy, Filtering::Quick) == Strength::Singles;
    for posted in model.constraints() {
        match &posted.form {
            Form::AllDifferent(rule) if finds_singles(rule) => rules.push(rule),
            Form::Atom(atom) => facts.push(*atom),
            _ => return None,
        }
    }
    // A helper that stands for a number is fixed, so it makes no difference to any order.
    Network::new(&model.declared_domains(), &rules, &facts)
}

/// The order of the packed store, unless the options ask for something that it cannot do.
fn packed_order(options: &Options) -> Option<PackedOrder> {
    let is_plain = options.branchers.is_empty() && options.key.is_none();
    match options.order() {
        _ if !is_plain || options.learning() == Learning::On => None,
        None if options.restarts.is_none() => Some(PackedOrder::BusiestPair),
        Some(Order::Input) => Some(PackedOrder::Input),
        Some(Order::FewestValues) => Some(PackedOrder::FewestValues),
        _ => None,
    }
}

/// Whether each variable is in several all-different rules that use up their values. Fixing one then
/// sets off a chain of singles from rule to rule.
fn is_interlocked(model: &Model) -> bool {
    let mut rules = all_different_rules(model).peekable();
    rules.peek().is_some() && {
        let (declared, mut counts) =
            (model.declared_domains(), vec![0_u32; model.all_vars().len()]);
        for rule in rules.filter(|rule| rule.is_plain() && rule.tight_values(&declared).is_some()) {
            rule.terms.iter().for_each(|term| counts[term.var.index()] += 1);
        }
        model.vars().all(|var| counts[var.index()] >= 2)
    }
}

/// Branches on all of a model's variables, those of the `key` first. Helpers take part only in the
/// order that can tell whether they matter; otherwise they are left to propagation.
fn everything(model: &Model, key: Option<&[Var]>, order: Order) -> Vec<Box<dyn Brancher>> {
    let is_free = order == Order::ConflictWeighted;
    let all = Branching::on(model.vars().chain(model.helpers().filter(|_| is_free)));
    let boxed = |branching: Branching| -> Box<dyn Brancher> {
        Box::new(branching.order(order).toward_zero(is_free))
    };
    key.map(Branching::on).into_iter().chain([all]).map(boxed).collect()
}
