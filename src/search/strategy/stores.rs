//! From a model and options to the stores that search it, each built when it is first needed.

use std::cell::OnceCell;
use std::sync::Arc;

use super::{Nodes, StoreKind, Terms};
use crate::constraints::all_different::{AllDifferent, Strength};
use crate::constraints::linear::Inbox;
use crate::domain::Var;
use crate::model::{Form, Model};
use crate::packed::{Network, PackedOrder};
use crate::relaxation::Turn;
use crate::search::branching::{Branchers, BusiestPair, Permutation, TwoPlaces};
use crate::search::learning::Learner;
use crate::search::options::Options;
use crate::search::walk::{Batched, General, Items, Joint, PackedStore};
use crate::search::{Brancher, Branching, Learning, Order, Strategy};

/// The values in all the domains of a model whose plain nodes are far cheaper than those that learn.
const MOST_VALUES_OF_A_SMALL_MODEL: u64 = 1024;

/// The reasons of a matching over more terms than this are too long to learn from.
const MOST_MATCHED_WHILE_LEARNING: usize = 64;

pub(super) struct Stores {
    model: Arc<Model>,
    /// The model that the learning store searches.
    decomposed: OnceCell<Arc<Model>>,
    pub options: Options,
    is_observed: bool,
    /// The model as a network of singles, with the order for it, if it is one and nothing asks for more.
    network: Option<(Arc<Network>, PackedOrder)>,
    pub packed: Option<PackedStore>,
    /// By kind.
    general: [Option<Box<General>>; 4],
    /// Whether the strong store would differ from the quick one.
    has_strong: bool,
}

impl Stores {
    pub fn new(model: &Arc<Model>, options: &Options, is_observed: bool) -> Self {
        let network = packed_order(options)
            .and_then(|order| Some((Arc::new(network(model, options)?), order)));
        let packed = network.as_ref().filter(|_| !is_observed).and_then(|(network, order)| {
            Some(PackedStore { state: options.kernel.pack(network)?, order: *order })
        });
        Self {
            has_strong: network.is_some()
                || all_different_rules(model).any(|rule| rule.strength.is_none())
                || Batched::has_groups(model),
            model: Arc::clone(model),
            decomposed: OnceCell::new(),
            options: options.clone(),
            is_observed,
            network,
            packed,
            general: [None, None, None, None],
        }
    }

    /// Whether its quick store is packed, or would be if nobody watched.
    pub fn is_network(&self) -> bool {
        self.network.is_some()
    }

    pub fn terms(&self) -> Terms {
        let sizes = || self.model.vars().map(|var| self.model.domain(var).size());
        let is_small = sizes().fold(0, u64::saturating_add) <= MOST_VALUES_OF_A_SMALL_MODEL;
        Terms {
            is_free: self.options.is_free(),
            learning: self.options.learning(),
            restarts: self.options.restarts,
            has_suggestions: !self.options.suggestions.is_empty(),
            seat: None,
            budgets: self.options.budgets,
            seed: self.options.seed,
            without: self.options.without,
            nodes: match (is_small, self.is_network()) {
                (true, true) => Nodes::SmallPacked,
                (false, true) => Nodes::Packed,
                (true, false) if interlocked_rules(&self.model).is_some() => Nodes::Batched,
                _ => Nodes::Ordinary,
            },
        }
    }

    /// The general store of this kind, if it has been built.
    #[inline]
    pub fn built(&self, kind: StoreKind) -> Option<&General> {
        self.general[self.distinct(kind) as usize].as_deref()
    }

    #[inline]
    pub fn general(&mut self, kind: StoreKind) -> &mut General {
        let kind = self.distinct(kind);
        if self.general[kind as usize].is_none() {
            self.general[kind as usize] = Some(self.build(kind));
        }
        self.general[kind as usize].as_mut().expect("it has been built")
    }

    /// Gives the learning store's relaxation a turn, or has it rest. It is made for its first.
    pub fn give_turn(&mut self, turn: Option<Turn>) {
        if turn.is_some() {
            let (model, is_observed) = (Arc::clone(&self.model), self.is_observed);
            self.general(StoreKind::Learning).relax(&model, is_observed);
        }
        self.general(StoreKind::Learning).give_turn(turn);
    }

    #[inline]
    fn distinct(&self, kind: StoreKind) -> StoreKind {
        if kind == StoreKind::Strong && !self.has_strong { StoreKind::Quick } else { kind }
    }

    /// Forgets what earlier questions have taught, so that the next is searched as if it were the
    /// first. The learning store stays if it was asked to, and its clauses `still_hold`.
    #[inline]
    pub fn start_over(&mut self, still_hold: bool) {
        let [quick, strong, learning, roaming] = &mut self.general;
        quick.iter_mut().for_each(|quick| quick.start_over());
        (*strong, *roaming) = (None, None);
        learning.take_if(|_| !(still_hold && self.options.keeps_learnt));
    }

    #[cold]
    fn build(&self, kind: StoreKind) -> Box<General> {
        let (options, learns) =
            (&self.options, matches!(kind, StoreKind::Learning | StoreKind::Roaming));
        let decomposed = || self.decomposed.get_or_init(|| Arc::new(self.model.decomposed()));
        let model = if learns { decomposed() } else { &self.model };
        // Beside the other rules of a model with cheap nodes, matching removes too little to pay.
        let filters_as =
            if !learns && self.terms().nodes == Nodes::Batched { StoreKind::Quick } else { kind };
        let strength = |rule: &AllDifferent| strength(rule, model, options, filters_as);
        let learner = learns.then(|| Box::new(Learner::new(options.budgets, options.seed)));
        let joint = match kind {
            StoreKind::Quick if options.is_free() && options.suggestions.is_empty() => {
                Items::of(model).map(Joint::Cover)
            }
            StoreKind::Strong if options.strategy == Strategy::Default => {
                Batched::of(model, options.kernel).map(Box::new).map(Joint::Batches)
            }
            StoreKind::Learning => model.cost().map(|_| Joint::Sums(Inbox::default())),
            _ => None,
        };
        let mut branchers = self.branchers(model, kind);
        if let Some(Joint::Batches(batched)) = &joint {
            (branchers.blames_chains, branchers.memberships) = (true, batched.memberships());
        }
        let mut general = General::new(model, &strength, branchers, learner, options, joint);
        // A trace names its variables once, at the start.
        if self.is_observed && options.learning() != Learning::Off {
            general.show_as(decomposed());
        }
        Box::new(general)
    }

    fn branchers(&self, model: &Model, kind: StoreKind) -> Branchers {
        let options = &self.options;
        let mut branchers = Branchers { given: options.branchers.clone(), ..Branchers::default() };
        if let (Some((network, PackedOrder::BusiestPair)), StoreKind::Quick) = (&self.network, kind)
        {
            branchers.given.push(Box::new(BusiestPair::new(Arc::clone(network))));
            return branchers;
        }
        let order = options.order().unwrap_or(Order::ConflictWeighted);
        let interlocked =
            (order == Order::ConflictWeighted).then(|| interlocked_rules(model)).flatten();
        branchers.blames_chains = interlocked.is_some();
        if let (Some(rules), StoreKind::Strong, None) = (interlocked, kind, &options.key) {
            branchers.given.push(Box::new(TwoPlaces::new(rules)));
        }
        branchers.given.extend(everything(model, options.key.as_deref(), order));
        branchers.suggested.clone_from(&options.suggestions);
        branchers
    }
}

fn strength(rule: &AllDifferent, model: &Model, options: &Options, kind: StoreKind) -> Strength {
    let matches = match kind {
        StoreKind::Quick => false,
        StoreKind::Strong => true,
        StoreKind::Learning | StoreKind::Roaming => {
            options.is_free() && rule.terms.len() <= MOST_MATCHED_WHILE_LEARNING
        }
    };
    match (options.strategy, rule.strength) {
        (Strategy::Naive, _) => Strength::Check,
        (Strategy::Forward, _) => Strength::Forward,
        (Strategy::Default, Some(given)) => given,
        _ if matches => Strength::Full,
        _ if is_narrowed_from_the_ends(rule, model) => Strength::Bounds,
        _ => Strength::Singles,
    }
}

/// Whether it is mostly over wide results of arithmetic, with values to spare. Those lose their bounds
/// long before they are fixed.
fn is_narrowed_from_the_ends(rule: &AllDifferent, model: &Model) -> bool {
    let narrow = rule.terms.len().max(64) as u64;
    let is_wide_result = |var| model.is_helper(var) && model.domain(var).size() > narrow;
    2 * rule.terms.iter().filter(|term| is_wide_result(term.var)).count() > rule.terms.len()
}

fn all_different_rules(model: &Model) -> impl Iterator<Item = &AllDifferent> {
    model.constraints().iter().filter_map(|posted| match posted.required()? {
        Form::AllDifferent(rule) => Some(rule),
        _ => None,
    })
}

fn network(model: &Model, options: &Options) -> Option<Network> {
    let (mut rules, mut facts) = (Vec::new(), Vec::new());
    let finds_singles =
        |rule| strength(rule, model, options, StoreKind::Quick) == Strength::Singles;
    for posted in model.constraints().iter().filter(|posted| !posted.is_in_clique) {
        match posted.required()? {
            Form::AllDifferent(rule) if finds_singles(rule) => rules.push(rule),
            Form::Clause(atoms) if atoms.len() == 1 => facts.push(atoms[0]),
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

/// The all-different rules that use up their values, if each variable is in several. Fixing one then
/// sets off a chain of singles from rule to rule.
fn interlocked_rules(model: &Model) -> Option<Vec<Permutation>> {
    all_different_rules(model).next()?;
    let (declared, mut counts) = (model.declared_domains(), vec![0_u32; model.all_vars().len()]);
    let permutation = |rule: &AllDifferent| {
        let (origin, last) = rule.tight_values(&declared).filter(|_| rule.is_plain())?.bounds()?;
        rule.terms.iter().for_each(|term| counts[term.var.index()] += 1);
        (last - origin < 64).then(|| Permutation { vars: rule.scope(), origin })
    };
    let rules = all_different_rules(model).filter_map(permutation).collect();
    model.vars().all(|var| counts[var.index()] >= 2).then_some(rules)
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
